/** What to show beside an alert's name: the first of its texts that says more than the name does. */
export function getAlertSummary({ name, annotations }: { name: string; annotations: Record<string, string> }): string {
  return (
    [annotations.summary, annotations.description, annotations.message].find((text) => text && text !== name) ?? ''
  );
}
