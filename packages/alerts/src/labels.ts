export type Labels = Record<string, string>;

/** A label's value, or '' when it is absent. Senders choose the names, so `constructor` must not find a function. */
export function getLabelValue(labels: Labels, name: string): string {
  return Object.hasOwn(labels, name) ? (labels[name] ?? '') : '';
}
