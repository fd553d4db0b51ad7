// Calls that a service has ceased to make, as traffic shows them where there are no traces.
import { groupBy } from '@dod/runtime';
import type { CallGraph } from './call-graph.ts';
import { type LevelShift, quantile, splitSamplesAt } from './level-shifts.ts';
import type { Symptom } from './symptoms.ts';
import type { ReportedSymptom, ServiceSeries } from './telemetry-types.ts';

/** Traffic has stopped below this part of the usual, and goes on above this part. */
const LEVELS = { stopped: 0.05, steady: 0.5 };
const MIN_SAMPLES = { before: 8, after: 2 };
/** Fewer requests than this may fail to come by chance. */
const MIN_MISSING_REQUESTS = 15;
/** Traffic that has stopped more often than this comes and goes by itself. */
const MAX_EARLIER_STOPS = 2;
/** It stopped at most this many seconds before the alert. */
const MAX_LEAD = 300;
const MAX_STRENGTH = 2;

function findStop(series: ServiceSeries, at: number): LevelShift | undefined {
  const { start, step, values } = series;
  const usual = quantile(splitSamplesAt(series, at - MAX_LEAD).before, 0.5);
  // A lack of samples says that the service is not scraped, and nothing of its callers.
  const isStopped = (value: number | null | undefined): boolean => (value ?? Infinity) <= LEVELS.stopped * usual;
  const first = values.findLastIndex((value) => !isStopped(value)) + 1;
  const since = start + first * step;
  const { before, after } = splitSamplesAt(series, since);
  const missing = usual * after.length * step;
  const stops = before.filter((value, index) => isStopped(value) && !isStopped(before[index - 1])).length;
  const isClear =
    before.length >= MIN_SAMPLES.before && after.length >= MIN_SAMPLES.after && missing >= MIN_MISSING_REQUESTS;
  if (!isClear || stops > MAX_EARLIER_STOPS || since < at - MAX_LEAD) return undefined;
  const [current, latest = 0] = [quantile(after, 0.5), after.at(-1)];
  const strength = Math.min(1 + Math.log(missing / MIN_MISSING_REQUESTS) / 2, MAX_STRENGTH);
  return { series, usual, current, latest, since, strength };
}

/** A service gets no more requests, though its only caller gets as many as ever. That speaks against the caller. */
export function findVanishedCalls(all: ServiceSeries[], graph: CallGraph, { at }: ReportedSymptom): Symptom[] {
  const served = groupBy(
    all.filter(({ signal, side, peer }) => signal === 'traffic' && side !== 'client' && peer === undefined),
    ({ service }) => service,
  );
  const found = [...served].flatMap(([callee, ofPods]): Symptom | [] => {
    const [caller, ...others] = graph.callersOf(callee);
    if (caller === undefined || others.length > 0) return [];
    const stops = ofPods.map((one) => findStop(one, at));
    const [shift] = stops;
    if (!shift || stops.includes(undefined)) return [];
    const { since, strength } = shift;
    const isSteady = (one: ServiceSeries): boolean => {
      const { before, after } = splitSamplesAt(one, since);
      return quantile(after, 0.5) > LEVELS.steady * quantile(before, 0.5);
    };
    // A caller that still times its calls makes them, and they do not arrive.
    const isStillTrying = all.some(
      (one) =>
        one.service === caller &&
        one.peer === callee &&
        one.side === 'client' &&
        Boolean(one.values.at(-1)) &&
        one.start + one.values.length * one.step > since + one.step,
    );
    return served.get(caller)?.some(isSteady) && !isStillTrying
      ? { service: caller, kind: 'code', strength, since, shift }
      : [];
  });
  // Calls that one service stops making to several others bear each other out.
  return [...groupBy(found, ({ service }) => service).values()].flatMap((alike) =>
    alike.map((one) => ({ ...one, strength: Math.min(one.strength + Math.log(alike.length) / 2, MAX_STRENGTH) })),
  );
}
