import * as z from 'zod';

/** Urgency, lowest first: info goes into a digest, a warning gets a card, critical pages. */
export const SEVERITIES = ['info', 'warning', 'critical'] as const;
export const severitySchema = z.enum(SEVERITIES);
export type Severity = z.infer<typeof severitySchema>;

export function isMoreSevere(one: Severity, other: Severity): boolean {
  return SEVERITIES.indexOf(one) > SEVERITIES.indexOf(other);
}

export function higherSeverity(one: Severity, other: Severity): Severity {
  return isMoreSevere(one, other) ? one : other;
}
