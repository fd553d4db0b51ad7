import * as z from 'zod';

/** Urgency, lowest first: info goes into a digest, a warning gets a card, critical pages. */
export const SEVERITIES = ['info', 'warning', 'critical'] as const;
export const severity = z.enum(SEVERITIES);
export type Severity = z.infer<typeof severity>;

export function outranks(one: Severity, other: Severity): boolean {
  return SEVERITIES.indexOf(one) > SEVERITIES.indexOf(other);
}

export function higherSeverity(one: Severity, other: Severity): Severity {
  return outranks(one, other) ? one : other;
}
