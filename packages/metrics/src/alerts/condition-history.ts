import { median } from '@dod/runtime';

// Reads from a series' own history what is usual for it, and when it stopped being so.

type Values = (number | null)[];

export interface ConditionHistory {
  /** The index of the value to explain: the latest that broke the rule. */
  focus: number;
  /** The index at which the present run of values that break the rule began. */
  breach: number;
  /** `step`: it left a usual range at `onset`. `drift`: it has moved all along. `unknown`: nothing earlier differs. */
  shape: 'step' | 'drift' | 'unknown';
  onset: number;
  /** The median before a step, or where a drift began. */
  usual?: number;
}

/** A run goes on through this many values that do not break the rule. */
const MAX_GAP = 3;
const MAX_USUAL_POINTS = 120;
const MIN_DRIFT_POINTS = 12;
/** Turns a median absolute deviation into three standard deviations. */
const THREE_SIGMAS = 3 * 1.4826;
/** Shares of the whole change. */
const MIN_DEVIATION = 0.02;
const MIN_DRIFT = 0.12;

export const listNonNullValues = (values: Values): number[] => values.filter((value) => value !== null);

function findRunStart(end: number, isInRun: (index: number) => boolean, maxGap: number): number {
  let start = end;
  for (let index = end - 1; index >= 0 && start - index <= maxGap + 1; index--) if (isInRun(index)) start = index;
  return start;
}

function findOnset(values: Values, breach: number, current: number, baseline: number[]): number {
  const usual = median(baseline);
  const noise = THREE_SIGMAS * median(baseline.map((value) => Math.abs(value - usual)));
  const least = Math.max(noise, MIN_DEVIATION * Math.abs(current - usual));
  return findRunStart(breach, (index) => ((values[index] ?? usual) - usual) * Math.sign(current - usual) > least, 0);
}

/** Undefined if no value breaks the rule. */
export function analyzeConditionHistory(
  values: Values,
  breaksRule: (value: number, index: number) => boolean,
): ConditionHistory | undefined {
  const isBreach = (index: number): boolean => typeof values[index] === 'number' && breaksRule(values[index], index);
  const focus = values.findLastIndex((_, index) => isBreach(index));
  const current = values[focus];
  if (typeof current !== 'number') return undefined;
  const breach = findRunStart(focus, isBreach, MAX_GAP);
  const first = values.findIndex((value) => value !== null);
  const before = listNonNullValues(values.slice(0, breach));

  if (before.length === 0) {
    const all = listNonNullValues(values);
    const part = Math.ceil(all.length / 8);
    const [start = 0, middle = 0, end = 0] = [0, 3.5, 7].map((at) => median(all.slice(at * part).slice(0, part)));
    const isDrift =
      all.length >= MIN_DRIFT_POINTS &&
      (middle - start) * (end - middle) > 0 &&
      Math.abs(end - start) > 0.05 * Math.abs(end);
    return isDrift
      ? { focus, breach, shape: 'drift', onset: first, usual: all[0] ?? start }
      : { focus, breach, shape: 'unknown', onset: breach };
  }

  const rough = findOnset(values, breach, current, before.slice(0, Math.ceil(before.length / 2)));
  const calm = listNonNullValues(values.slice(0, rough));
  const onset = calm.length > 0 ? findOnset(values, breach, current, calm.slice(-MAX_USUAL_POINTS)) : rough;
  const baseline = listNonNullValues(values.slice(0, onset));
  const quarter = Math.ceil(baseline.length / 4);
  const [early, late] = [median(baseline.slice(0, quarter)), median(baseline.slice(-quarter))];
  const slopeBefore = (late - early) / (baseline.length - quarter);
  const slopeAfter = (current - late) / (focus - onset + quarter / 2);
  const wasMoving = (late - early) / (current - early) > MIN_DRIFT && Math.abs(slopeBefore) > Math.abs(slopeAfter) / 2;
  if (baseline.length === 0 || (baseline.length >= MIN_DRIFT_POINTS && wasMoving))
    return { focus, breach, shape: 'drift', onset: first, usual: median(before.slice(0, 3)) };
  return { focus, breach, shape: 'step', onset, usual: median(baseline.slice(-MAX_USUAL_POINTS)) };
}

/** The median slope between values half the span apart, for each step. A few outliers do not move it. */
function computeSlope(values: Values): number {
  const lag = Math.floor(values.length / 2);
  return median(
    values.flatMap((value, index) => {
      const later = values[index + lag];
      return value === null || typeof later !== 'number' ? [] : (later - value) / lag;
    }),
  );
}

const MIN_TREND_POINTS = 6;

/** The change for each step, if the latest values still move the way that all of them have. */
export function findSteadySlope(values: Values): number | undefined {
  if (listNonNullValues(values).length < MIN_TREND_POINTS) return undefined;
  const whole = computeSlope(values);
  const latest = computeSlope(values.slice(-Math.max(4, Math.ceil(values.length / 3))));
  if (!(latest / whole > 0.25)) return undefined;
  // When it has sped up, the recent rate is the one that counts.
  return latest / whole > 1.5 ? latest : whole;
}
