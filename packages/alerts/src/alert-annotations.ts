/** What to show beside an alert's name: the first of its texts that says more than the name does. */
export function getAlertSummary({ name, annotations }: { name: string; annotations: Record<string, string> }): string {
  return (
    [annotations.summary, annotations.description, annotations.message].find((text) => text && text !== name) ?? ''
  );
}

/** What an alert says beyond its summary, such as the mount point of a full disk. */
export function getAlertDescription(alert: { name: string; annotations: Record<string, string> }): string {
  const { description, message } = alert.annotations;
  const summary = getAlertSummary(alert);
  const texts = [description, message].filter((text) => text && text !== alert.name && !summary.includes(text));
  return [...new Set(texts)].join(' ');
}

/** The measured value, under the names that rules and Grafana give it. */
export function getAlertValue({ annotations }: { annotations: Record<string, string> }): string {
  return annotations.value ?? annotations.current_value ?? annotations.values ?? '';
}
