import type { FixRecord } from './fix-records.ts';

export interface PatternHistory {
  /** How many of the pattern's incidents have ended. */
  ended: number;
  /** How many ended with no change by dod-agent and no action by a person. */
  endedAlone: number;
  fixes: FixRecord[];
  /** What a person last said that they did. */
  manualFix: string | undefined;
}

export type FixRecommendation =
  { kind: 'plan'; record: FixRecord } | { kind: 'manual'; text: string } | { kind: 'tune_alert' };

export function usuallySelfResolves({ ended, endedAlone }: Pick<PatternHistory, 'ended' | 'endedAlone'>): boolean {
  return ended >= 3 && endedAlone >= 0.8 * ended;
}

/** Laplace's rule, so that one lucky run does not outrank nine out of ten. */
const chance = ({ worked, failed }: FixRecord): number => (worked + 1) / (worked + failed + 2);

export function recommendFix(experience: PatternHistory): FixRecommendation | undefined {
  const [record] = experience.fixes
    .filter((one) => !one.keepsFailing && chance(one) > 0.5)
    .sort((one, other) => chance(other) - chance(one));
  if (record) return { kind: 'plan', record };
  if (experience.manualFix) return { kind: 'manual', text: experience.manualFix };
  return usuallySelfResolves(experience) ? { kind: 'tune_alert' } : undefined;
}
