// Moving a risk threshold towards where a team's feedback puts it.
import { type Config, isLearningEnabled, resolveTeamPolicy, type TeamPolicy } from '@dod/config';

export const TUNABLE_RISK_THRESHOLD_NAMES = ['low_to_medium', 'medium_to_high'] as const;
export type TunableRiskThresholdName = (typeof TUNABLE_RISK_THRESHOLD_NAMES)[number];

const LARGEST_STEP = 0.1;
const MIN_SAMPLES = 20;

/** A threshold as tuned. It counts while the configuration still gives `base`, so an edit of the file always wins. */
export interface TunedRiskThreshold {
  team: string | null;
  threshold: TunableRiskThresholdName;
  base: number;
  to: number;
}

export function getRiskThresholds(
  config: Config,
  team: string | null,
  tuned: TunedRiskThreshold[],
): TeamPolicy['risk_thresholds'] {
  const configured = resolveTeamPolicy(config, team).risk_thresholds;
  const holding = tuned.filter((one) => one.team === team && one.base === configured[one.threshold]);
  if (!isLearningEnabled(config, 'feedback')) return configured;
  return { ...configured, ...Object.fromEntries(holding.map(({ threshold, to }) => [threshold, to])) };
}

export function isValidTuningStep(from: number, to: number): boolean {
  return from !== to && Math.abs(to - from) <= from * LARGEST_STEP + 1e-9;
}

/** A plan's score, and whether it turned out to need a person. */
export interface TuningSample {
  score: number;
  needsPerson: boolean;
}

export function countMisclassified(samples: TuningSample[], threshold: number): number {
  return samples.filter(({ score, needsPerson }) => needsPerson !== score > threshold).length;
}

/**
 * One step towards the threshold that gets the most samples right. There is no step unless the plans that would change
 * sides favour it by more than chance, by two standard deviations of a sign test. That is what makes it settle.
 */
export function proposeRiskThreshold(
  samples: TuningSample[],
  thresholds: TeamPolicy['risk_thresholds'],
  which: TunableRiskThresholdName,
): number | undefined {
  if (samples.length < MIN_SAMPLES) return undefined;
  const present = thresholds[which];
  const [lowest, highest] =
    which === 'low_to_medium'
      ? [0, thresholds.medium_to_high]
      : [thresholds.low_to_medium, thresholds.high_to_critical];
  const [best] = [...new Set(samples.flatMap(({ score }) => [score, score - 0.1]))]
    .filter((value) => value > lowest && value < highest)
    .map((value) => ({ value, wrong: countMisclassified(samples, value), distance: Math.abs(value - present) }))
    .sort((one, other) => one.wrong - other.wrong || one.distance - other.distance);
  if (!best) return undefined;
  const moved = samples.filter(({ score }) => score > present !== score > best.value).length;
  if (moved === 0 || countMisclassified(samples, present) - best.wrong < 2 * Math.sqrt(moved)) return undefined;
  const tenths = Math.min(Math.round(best.distance * 10), Math.floor(present * LARGEST_STEP * 10 + 1e-9));
  return tenths === 0 ? undefined : Math.round(present * 10 + Math.sign(best.value - present) * tenths) / 10;
}
