import type { FixTrackRecord } from './fix-records.ts';

export interface IncidentPatternHistory {
  /** How many of the pattern's incidents have ended. */
  ended: number;
  /** How many ended with no change by dod-agent and no action by a person. */
  endedAlone: number;
  fixes: FixTrackRecord[];
  /** What a person last said that they did. */
  manualFix: string | undefined;
}

export type FixRecommendation =
  { kind: 'plan'; record: FixTrackRecord } | { kind: 'manual'; text: string } | { kind: 'tune_alert' };

export function usuallySelfResolves({
  ended,
  endedAlone,
}: Pick<IncidentPatternHistory, 'ended' | 'endedAlone'>): boolean {
  return ended >= 3 && endedAlone >= 0.8 * ended;
}

/** Laplace's rule, so that one lucky run does not outrank nine out of ten. */
const chance = ({ worked, failed }: FixTrackRecord): number => (worked + 1) / (worked + failed + 2);

export function recommendFix(experience: IncidentPatternHistory): FixRecommendation | undefined {
  const [record] = experience.fixes
    .filter((one) => !one.keepsFailing && chance(one) > 0.5)
    .sort((one, other) => chance(other) - chance(one));
  if (record) return { kind: 'plan', record };
  if (experience.manualFix) return { kind: 'manual', text: experience.manualFix };
  return usuallySelfResolves(experience) ? { kind: 'tune_alert' } : undefined;
}
