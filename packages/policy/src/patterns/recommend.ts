import type { FixRecord } from './fixes.ts';

export interface Experience {
  /** Those that have ended. */
  ended: number;
  /** Those whose alerts stopped with no change by dod-agent, and with nobody taking them. */
  endedAlone: number;
  fixes: FixRecord[];
  /** What a person last said that they did. */
  manualFix: string | undefined;
}

export type Recommendation =
  { kind: 'plan'; record: FixRecord } | { kind: 'manual'; text: string } | { kind: 'tune_alert' };

export function endsAlone({ ended, endedAlone }: Pick<Experience, 'ended' | 'endedAlone'>): boolean {
  return ended >= 3 && endedAlone >= 0.8 * ended;
}

/** Laplace's rule, so that one lucky run does not outrank nine out of ten. */
const chance = ({ worked, failed }: FixRecord): number => (worked + 1) / (worked + failed + 2);

export function recommend(experience: Experience): Recommendation | undefined {
  const [record] = experience.fixes
    .filter((one) => !one.keepsFailing && chance(one) > 0.5)
    .sort((one, other) => chance(other) - chance(one));
  if (record) return { kind: 'plan', record };
  if (experience.manualFix) return { kind: 'manual', text: experience.manualFix };
  return endsAlone(experience) ? { kind: 'tune_alert' } : undefined;
}
