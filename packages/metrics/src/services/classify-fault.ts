// Tells what kind of fault a service has, once it is known that the trouble starts there.
import { SECOND_MS } from '@dod/runtime';
import type { WorkloadFacts } from '../evidence-source.ts';
import type { FaultOrigin } from './find-fault-origins.ts';
import {
  findLevelShifts,
  getMeasureKey,
  type LevelShift,
  NEAR_RESOURCE_LIMIT_RATIO,
  pickStrongestShift,
  quantile,
} from './level-shifts.ts';
import { getLevelShiftIncrease, MIN_CLEAR_SYMPTOM_STRENGTH, type Symptom } from './symptoms.ts';
import type { ReportedSymptom, ServiceSeries } from './telemetry-types.ts';

export type ServiceFault = { symptom: Symptom } & (
  | { kind: 'release'; rollout: WorkloadFacts['rollout']; version?: string }
  | { kind: 'pod'; pod: string; shift: LevelShift; others: number }
  | { kind: 'surge'; traffic: LevelShift }
  | { kind: 'cpu' | 'memory' | 'network' | 'code' | 'errors' | 'latency' }
);

/** Trouble is put down to a release if it began within this many seconds after it. */
const AFTER_RELEASE = 10 * 60;
/** Traffic is a surge from this many times the usual. */
const SURGE = 1.5;
/** A pod is unaffected if it rose by less than this part of what the bad one did. */
const UNAFFECTED = 0.2;

/** A sample may be stamped with the start of its interval, so the trouble may seem a step older than it is. */
const follows = ({ since, shift }: Symptom, time: number): boolean =>
  since + (shift?.series.step ?? 0) >= time && since <= time + AFTER_RELEASE;

const findFirstTime = ({ start, step, values }: ServiceSeries): number =>
  start + step * values.findIndex((value) => value !== null);

/** A version that first served just before the trouble, and in whose pods alone the trouble shows. */
function findNewVersion(symptom: Symptom, series: ServiceSeries[], shifts: LevelShift[]): string | undefined {
  const [version, ...others] = new Set(shifts.map((shift) => shift.series.version));
  if (!version || others.length > 0) return undefined;
  const firstOf = (all: ServiceSeries[]): number => Math.min(...all.map(findFirstTime));
  const born = firstOf(series.filter((one) => one.version === version));
  const older = firstOf(series.filter((one) => one.version && one.version !== version));
  return older < born && follows(symptom, born) ? version : undefined;
}

/** One pod is bad only if the others are seen to be well, and to serve still. */
function findBadPod(symptom: Symptom, series: ServiceSeries[], shifts: LevelShift[]): ServiceFault | undefined {
  const shift = pickStrongestShift(shifts);
  const pod = shift?.series.pod;
  if (!shift || !pod || shifts.some((one) => one.series.pod !== pod)) return undefined;
  const levels = series
    .filter((one) => one.pod !== pod && getMeasureKey(one) === getMeasureKey(shift.series))
    .map(({ start, step, values }) => values.slice(Math.max(0, Math.ceil((shift.since - start) / step))))
    .filter((recent) => recent.slice(-2).some((value) => value !== null))
    .map((recent) =>
      quantile(
        recent.filter((value) => value !== null),
        0.5,
      ),
    );
  const areWell =
    levels.length > 0 && levels.every((level) => level < shift.usual + UNAFFECTED * getLevelShiftIncrease(shift));
  return areWell ? { kind: 'pod', symptom, pod, shift, others: levels.length } : undefined;
}

/** A resource with room to spare is the fault only when nothing else is wrong with the service. */
function pickDecidingSymptom(symptoms: Symptom[]): Symptom {
  const clear = symptoms.filter(({ strength }) => strength >= MIN_CLEAR_SYMPTOM_STRENGTH);
  const isShort = ({ kind, shift }: Symptom): boolean =>
    (kind === 'cpu' || kind === 'memory') &&
    (shift?.series.unit !== 'share' || shift.current >= NEAR_RESOURCE_LIMIT_RATIO);
  const short = clear.filter(isShort);
  // Filling memory takes CPU too, whereas using CPU takes little memory.
  const memory = short.find(({ kind, strength }) => kind === 'memory' && strength >= 2 * MIN_CLEAR_SYMPTOM_STRENGTH);
  const first = symptoms[0] as Symptom;
  const isOwnMeasure = ({ kind, shift }: Symptom): boolean =>
    kind === first.kind && shift?.series.service === first.service;
  // A new error says why a request's other steps vanished.
  const error = clear.find(({ kind, change }) => kind === first.kind && change?.subject.kind === 'error-log');
  return memory ?? short[0] ?? error ?? (first.link ? undefined : clear.find(isOwnMeasure)) ?? first;
}

export function classifyServiceFault(
  { service, symptoms, surge }: FaultOrigin,
  allSeries: ServiceSeries[],
  workload: WorkloadFacts | undefined,
  complaint: ReportedSymptom,
): ServiceFault {
  const symptom = pickDecidingSymptom(symptoms);
  const { rollout } = workload ?? {};
  const traffic = surge?.shift;
  const isSurge =
    traffic &&
    traffic.current >= SURGE * traffic.usual &&
    // Traffic that rises after the trouble is its retries.
    traffic.since <= symptom.since + traffic.series.step &&
    ['cpu', 'memory', 'latency', 'own-time'].includes(symptom.kind);
  if (isSurge) return { kind: 'surge', symptom, traffic };
  if (rollout && follows(symptom, rollout.at.getTime() / SECOND_MS)) return { kind: 'release', symptom, rollout };

  const series = allSeries.filter(
    (one) =>
      one.service === service &&
      symptom.kind !== 'code' &&
      (one.pod ?? one.version) &&
      one.signal === symptom.shift?.series.signal &&
      one.side !== 'client',
  );
  const shifts = findLevelShifts(series, complaint).filter(({ strength }) => strength >= MIN_CLEAR_SYMPTOM_STRENGTH);
  const version = findNewVersion(symptom, series, shifts);
  if (version) return { kind: 'release', symptom, rollout: undefined, version };
  const kind = symptom.kind === 'own-time' || symptom.kind === 'traffic' ? 'latency' : symptom.kind;
  return findBadPod(symptom, series, shifts) ?? { kind, symptom };
}
