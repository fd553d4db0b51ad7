// Whether a series rose around the time of the alert, judged against its own history.
import { groupBy } from '@dod/runtime';
import { MAX_ONSET_TO_ALERT_SECONDS, type ReportedSymptom, type ServiceSeries } from './telemetry-types.ts';

export interface LevelShift {
  series: ServiceSeries;
  /** The median of the history. */
  usual: number;
  /** The level that it held, which leaves out a lone spike. */
  current: number;
  /** Its last sample. */
  latest: number;
  since: number;
  /** 0 is no change, 1 a clear one, and 4 overwhelming. It is comparable between series of any unit. */
  strength: number;
}

interface Scale {
  /** It is added before values are compared as ratios, so that a rise from nearly nothing to very little is small. */
  floor: number;
  /** The least spread, as a log ratio. Without it a flat series would win on any change. */
  spread: number;
  /** How much a doubling counts. Memory seldom moves, and traffic often does. */
  gain: number;
}

const MEBIBYTE = 2 ** 20;
const SCALES: Record<string, Scale> = {
  latency: { floor: 0.002, spread: 0.05, gain: 2 },
  errors: { floor: 0.003, spread: 0.15, gain: 2 },
  traffic: { floor: 0.1, spread: 0.05, gain: 2 },
  cpu: { floor: 0.05, spread: 0.05, gain: 2 },
  memory: { floor: 0.05, spread: 0.02, gain: 3 },
  bytes: { floor: 32 * MEBIBYTE, spread: 0.02, gain: 4 },
};
const MAX_STRENGTH = 4;
const MIN_DEVIATIONS = 3;
const MIN_RISE = Math.log(1.15);
const MIN_HISTORY = 2;
/** A new series' first rates are too low, since their windows are part empty. They must be few among its history. */
const MIN_TRAFFIC_HISTORY = 8;
/** Samples from this many seconds before the alert are never taken for history. */
const LEAD = 75;
/** A level must hold for this share of the recent samples or this many seconds, and for two samples in a row. */
const SUSTAINED = { share: 0.35, seconds: 90 };
const LONE_SAMPLE_WEIGHT = 0.25;
/** As the median absolute deviation, but it stays true when earlier incidents fill a third of the history. */
const SPREAD = { quantile: 0.4, toDeviation: 1.9 };
/** From this share of its limit, a resource holds the service back. */
export const NEAR_RESOURCE_LIMIT_RATIO = 0.75;
/** A resource that has come near its limit is abnormal however much it used to vary. */
const SPREAD_NEAR_LIMIT = 0.15;
/** So is a level that is this many times the highest of its history. It counts as at least this many deviations. */
const RECORD = { times: 2, history: 6, deviations: 4 };
/** Beyond the most that counts in full, a larger rise only breaks ties. */
const TIE_BREAK = 0.05;

export const quantile = (values: number[], share: number): number =>
  Float64Array.from(values).sort()[Math.floor((values.length - 1) * share)] ?? Number.NaN;

const listPresent = (values: (number | null)[]): number[] => values.filter((value) => value !== null);

/** The samples from `time` on, and those before it. */
export function splitSamplesAt(
  { start, step, values }: ServiceSeries,
  time: number,
): Record<'before' | 'after', number[]> {
  const index = Math.max(0, Math.ceil((time - start) / step));
  return { before: listPresent(values.slice(0, index)), after: listPresent(values.slice(index)) };
}

/** The index of the first sample that may hold the trouble. A sample may be stamped with the start of its interval. */
function findRecentIndex({ start, step, values }: ServiceSeries, at: number): number {
  const index = Math.floor((at - Math.max(step, LEAD) - start) / step) + 1;
  return Math.min(Math.max(index, 0), values.length);
}

/** Whether it is old enough for a lack of any rise to mean that it is well. */
export const hasEnoughSeriesHistory = (series: ServiceSeries, at: number): boolean =>
  listPresent(series.values.slice(0, findRecentIndex(series, at))).length >= MIN_HISTORY;

/** A series that began shortly before the alert has the earlier half of its samples from before the alert as history. */
function findHistoryEnd(series: ServiceSeries, at: number): number {
  const { start, step, values } = series;
  const recentIndex = findRecentIndex(series, at);
  if (hasEnoughSeriesHistory(series, at)) return recentIndex;
  const before = [...values.keys()].filter((index) => values[index] !== null && start + (index + 1) * step <= at);
  const last = before[Math.max(MIN_HISTORY, Math.ceil(before.length / 2)) - 1];
  return last === undefined ? recentIndex : last + 1;
}

/** The median before the alert. */
export const computeBaseline = (series: ServiceSeries, at: number): number =>
  quantile(listPresent(series.values.slice(0, findHistoryEnd(series, at))), 0.5);

function countEpisodes(history: number[], level: number): number {
  return history.filter((value, index) => value >= level && (history[index - 1] ?? -Infinity) < level).length;
}

/** Compares the samples from `recentIndex` on with those before `historyEnd`. */
function compare(
  series: ServiceSeries,
  historyEnd: number,
  recentIndex: number,
  latestAt: number,
): LevelShift | undefined {
  const scale = SCALES[series.unit === 'bytes' ? 'bytes' : series.signal] as Scale;
  const toLog = (value: number): number => Math.log(Math.max(value, 0) + scale.floor);
  const inOrder = listPresent(series.values.slice(recentIndex));
  const recent = inOrder.toSorted((one, other) => other - one);
  const before = listPresent(series.values.slice(0, historyEnd));
  if (before.length < MIN_HISTORY || recent.length === 0) return undefined;
  const usual = quantile(before, 0.5);
  const centre = toLog(usual);
  if (toLog(recent[0] ?? 0) - centre < MIN_RISE) return undefined;

  const history = before.map(toLog);
  const distances = history.map((value) => Math.abs(value - centre));
  const highest = history.reduce((most, value) => Math.max(most, value));
  // A short history understates the spread.
  const measured =
    Math.max(SPREAD.toDeviation * quantile(distances, SPREAD.quantile), scale.spread) * (1 + 3 / history.length);

  function judge(current: number | undefined, weight: number): LevelShift | undefined {
    if (current === undefined) return undefined;
    const rise = toLog(current) - centre;
    const isNearLimit = series.unit === 'share' && current >= NEAR_RESOURCE_LIMIT_RATIO;
    const isRecord = history.length >= RECORD.history && toLog(current) - highest >= Math.log(RECORD.times);
    const spread = Math.min(
      measured,
      isNearLimit ? SPREAD_NEAR_LIMIT : Infinity,
      isRecord ? rise / RECORD.deviations : Infinity,
    );
    if (rise < MIN_RISE || rise < MIN_DEVIATIONS * spread) return undefined;
    const isHigh = (index: number): boolean =>
      toLog(series.values[index] ?? 0) - centre >= Math.max(rise / 2, Math.min(rise, 2 * spread));
    const indexes = [...series.values.keys()].slice(recentIndex).filter(isHigh);
    let first = indexes.find((index) => isHigh(index + 1)) ?? indexes[0] ?? recentIndex;
    while (first > 0 && isHigh(first - 1)) first--;
    // A series that often goes this high is no news. One earlier incident counts once, however long it lasted.
    const earlier = history.slice(0, listPresent(series.values.slice(0, first)).length);
    const chance = (countEpisodes(earlier, centre + rise * 0.75) * Math.min(recent.length, 4)) / history.length;
    const size = Math.min(scale.gain * rise, Math.log(1 + rise / spread), MAX_STRENGTH) + TIE_BREAK * rise;
    const since = series.start + first * series.step;
    const latest = inOrder.at(-1) ?? current;
    return { series, usual, current, latest, since, strength: (weight * size) / (1 + 5 * chance) };
  }

  const held = Math.max(2, Math.ceil(Math.min(recent.length * SUSTAINED.share, SUSTAINED.seconds / series.step)));
  const inRow = inOrder.reduce((most, value, index) => Math.max(most, Math.min(value, inOrder[index - 1] ?? 0)), 0);
  // An alert may fire before a level has had time to hold. It is then enough that it has held ever since.
  const sinceAlert = series.values.length - Math.ceil((latestAt - series.start) / series.step) - 1;
  const last = series.values.slice(recentIndex).slice(-Math.max(2, sinceAlert));
  const isFresh = last.length >= 2 && last.length < held;
  return pickStrongestShift([
    isFresh ? judge(Math.min(...last.map((value) => value ?? 0)), 1) : undefined,
    judge(Math.min(recent[held - 1] ?? 0, inRow), 1),
    judge(recent[held - 2], LONE_SAMPLE_WEIGHT),
  ]);
}

export function pickStrongestShift<T extends { strength: number }>(all: (T | undefined)[]): T | undefined {
  return all.reduce((best, one) => (one && one.strength > (best?.strength ?? 0) ? one : best), undefined);
}

/** Trouble that began well before its alert may fill most of a short history, so the older part is tried alone too. */
function findShift(series: ServiceSeries, { at, latestAt }: ReportedSymptom): LevelShift | undefined {
  // Traffic, CPU and memory rise in any program that has just started.
  const isOfRequests = series.signal === 'latency' || series.signal === 'errors';
  const recentIndex = (isOfRequests ? findHistoryEnd : findRecentIndex)(series, at);
  const isYoung =
    series.values[0] === null && listPresent(series.values.slice(0, recentIndex)).length < MIN_TRAFFIC_HISTORY;
  if (series.signal === 'traffic' && isYoung) return undefined;
  const shift = compare(series, recentIndex, recentIndex, latestAt);
  if (shift) return shift;
  const olderEnd = Math.max(findRecentIndex(series, at - MAX_ONSET_TO_ALERT_SECONDS), Math.floor(recentIndex / 2));
  const early = olderEnd > 2 * MIN_HISTORY ? compare(series, olderEnd, recentIndex, latestAt) : undefined;
  return early && early.since < series.start + recentIndex * series.step ? early : undefined;
}

export const getMeasureKey = ({ service, signal, statistic, unit, side, peer, isTransit }: ServiceSeries): string =>
  [service, signal, statistic, unit, side ?? 'server', peer, isTransit].join('\n');

/** A new pod has no history of its own, so it is given that of the service's oldest pod. */
function lendHistory(siblings: ServiceSeries[], at: number): ServiceSeries[] {
  if (siblings.length < 2) return siblings;
  const firstTime = ({ start, step, values }: ServiceSeries): number => {
    const index = values.findIndex((value) => value !== null);
    return index < 0 ? Infinity : start + index * step;
  };
  const oldest = siblings.reduce((best, one) => (firstTime(one) < firstTime(best) ? one : best));
  return siblings.map((series) => {
    const born = firstTime(series);
    if (born === firstTime(oldest) || born === Infinity || born < at - MAX_ONSET_TO_ALERT_SECONDS) return series;
    if (series.step !== oldest.step) return series;
    const length = Math.round((born - oldest.start) / series.step);
    if (length > oldest.values.length + MAX_ONSET_TO_ALERT_SECONDS / series.step) return series;
    const lent = Array.from({ length }, (_, index) => oldest.values[index] ?? null);
    const own = series.values.slice(Math.round((born - series.start) / series.step));
    return { ...series, start: oldest.start, values: [...lent, ...own] };
  });
}

export function findLevelShifts(series: ServiceSeries[], complaint: ReportedSymptom): LevelShift[] {
  return [...groupBy(series, getMeasureKey).values()]
    .flatMap((siblings) => lendHistory(siblings, complaint.at))
    .flatMap((one) => findShift(one, complaint) ?? []);
}
