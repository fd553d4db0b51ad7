// Turns changes in series and in behaviour into symptoms, each of the one service that it speaks against.
import { groupBy } from '@dod/runtime';
import type { BehaviourChange } from './behaviour-changes.ts';
import {
  computeBaseline,
  type LevelShift,
  NEAR_RESOURCE_LIMIT_RATIO,
  quantile,
  splitSamplesAt,
} from './level-shifts.ts';
import type { ServiceSeries } from './telemetry-types.ts';

export interface Symptom {
  service: string;
  /** `network`: callers wait longer than the service takes. `own-time`: it is slow even without what it waits for. */
  kind: 'cpu' | 'memory' | 'traffic' | 'latency' | 'errors' | 'network' | 'own-time' | 'code';
  strength: number;
  since: number;
  shift?: LevelShift;
  change?: BehaviourChange;
  /** For `network`, the two ends of the slow call. */
  link?: { caller: string; callee: string };
}

/** A weaker symptom may be noise. */
export const MIN_CLEAR_SYMPTOM_STRENGTH = 0.7;
/** A series of fewer requests a sample than this moves with every one of them. */
const ENOUGH_REQUESTS = 20;
const FAR_FROM_LIMIT_WEIGHT = 0.28;
/** If the callee's own latency rose by less than this part of what its caller saw, the rest was lost between them. */
const SERVED_SHARE = 0.3;
/** Less than this, in samples and in seconds, cannot tell the network from the callee: a replaced pod looks the same. */
const MIN_COMPARED = { samples: 2, seconds: 45 };

export const getLevelShiftIncrease = ({ current, usual }: LevelShift): number => current - usual;

const isServed = ({ side }: ServiceSeries): boolean => side !== 'client';

/** Where both ends time the same calls, their difference shows a delay that the calls' own variation would hide. */
export function deriveTransitSeries(series: ServiceSeries[], at: number): ServiceSeries[] {
  const ofLinks = series.filter(({ signal, peer, pod }) => signal === 'latency' && peer !== undefined && !pod);
  const keyOf = (one: ServiceSeries): string =>
    [...(isServed(one) ? [one.peer, one.service] : [one.service, one.peer]), one.statistic, one.step].join('\n');
  return [...groupBy(ofLinks, keyOf).values()].flatMap((ends): ServiceSeries | [] => {
    const [served, seen] = [ends.find(isServed), ends.find((one) => !isServed(one))];
    if (!served || !seen) return [];
    const usual = computeBaseline(served, at);
    const offset = Math.round((seen.start - served.start) / seen.step);
    const values = seen.values.map((value, index) => {
      const own = served.values[index + offset] ?? null;
      return value === null || own === null || own > 2 * usual ? null : value - own + usual;
    });
    return Number.isNaN(usual) ? [] : { ...seen, values, isTransit: true };
  });
}

export const isMeasuredSince = (series: ServiceSeries, since: number): boolean =>
  splitSamplesAt(series, since).after.length >= Math.max(MIN_COMPARED.samples, MIN_COMPARED.seconds / series.step);

/** Whether the callee was measured for long enough while its caller waited, and is not now seen to be slow itself. */
function wasSeenToBeQuick(served: ServiceSeries[], waited: LevelShift): boolean {
  const { service: caller, statistic } = waited.series;
  const all = served.map((series) => ({ series, ...splitSamplesAt(series, waited.since) }));
  const isSlow = ({ series, before, after }: (typeof all)[number]): boolean =>
    series.statistic === statistic &&
    (series.peer ?? caller) === caller &&
    quantile(after.slice(-MIN_COMPARED.samples), 0) - quantile(before, 0.5) >=
      SERVED_SHARE * getLevelShiftIncrease(waited);
  return served.some((one) => isMeasuredSince(one, waited.since)) && !all.some(isSlow);
}

/** A slow link is the callee's, unless the caller's other links, in or out, are slow too. */
function assignLinks(links: Symptom[]): Symptom[] {
  const callersOf = groupBy(links, ({ link }) => link?.callee);
  const calleesOf = groupBy(links, ({ link }) => link?.caller);
  const countPeers = (service: string | undefined): number =>
    new Set([
      ...(callersOf.get(service) ?? []).map(({ link }) => link?.caller),
      ...(calleesOf.get(service) ?? []).map(({ link }) => link?.callee),
    ]).size;
  return links.map((symptom) => {
    const { caller = '', callee = '' } = symptom.link ?? {};
    const isCallers =
      countPeers(caller) > countPeers(callee) || (countPeers(caller) === countPeers(callee) && callersOf.has(caller));
    return { ...symptom, service: isCallers ? caller : callee };
  });
}

function fromChange(change: BehaviourChange): Symptom {
  const { service, subject, strength, since } = change;
  const symptom = { service, strength, since, change };
  if (subject.kind === 'transit')
    return { ...symptom, kind: 'network', link: { caller: service, callee: subject.name } };
  if (subject.kind === 'own-time') return { ...symptom, kind: 'own-time' };
  return { ...symptom, kind: subject.kind === 'failure' ? 'errors' : 'code' };
}

export function listSymptoms(
  series: ServiceSeries[],
  shifts: LevelShift[],
  changes: BehaviourChange[],
  trafficOf: (service: string) => number | undefined,
): Symptom[] {
  const isServedLatency = (one: ServiceSeries): boolean => one.signal === 'latency' && isServed(one);
  const timed = groupBy(series.filter(isServedLatency), ({ service }) => service);
  const slowed = groupBy(
    shifts.filter((shift) => isServedLatency(shift.series) && shift.strength >= MIN_CLEAR_SYMPTOM_STRENGTH / 2),
    (shift) => shift.series.service,
  );

  function fromShift(shift: LevelShift): Symptom | [] {
    const { service, signal, peer, unit, step } = shift.series;
    const symptom = { service, kind: signal, strength: shift.strength, since: shift.since, shift };
    if (signal === 'cpu' || signal === 'memory') {
      const hasRoom = unit === 'share' && shift.current < NEAR_RESOURCE_LIMIT_RATIO;
      return { ...symptom, strength: shift.strength * (hasRoom ? FAR_FROM_LIMIT_WEIGHT : 1) };
    }
    if (signal === 'traffic') return isServed(shift.series) ? symptom : [];
    // What a service sees of all its calls together does not say which of them is at fault.
    const server = isServed(shift.series) ? service : peer;
    if (server === undefined) return [];
    const requests = (trafficOf(server) ?? Infinity) * Math.max(step, 60);
    const strength = shift.strength * Math.min(1, Math.sqrt(requests / ENOUGH_REQUESTS));
    const isLostBetween =
      shift.series.isTransit ??
      (signal === 'latency' &&
        server !== service &&
        wasSeenToBeQuick(timed.get(server) ?? [], shift) &&
        !slowed
          .get(server)
          ?.some(
            (own) =>
              (own.series.peer ?? service) === service &&
              own.strength >= SERVED_SHARE * shift.strength &&
              getLevelShiftIncrease(own) >= SERVED_SHARE * getLevelShiftIncrease(shift),
          ));
    return isLostBetween
      ? { ...symptom, strength, kind: 'network', link: { caller: service, callee: server } }
      : { ...symptom, strength, service: server };
  }

  const all = [...shifts.flatMap(fromShift), ...changes.map(fromChange)];
  const links = all.filter(({ link }) => link);
  const strongest = links.reduce((most, { strength }) => Math.max(most, strength), 0);
  const isClear = ({ strength }: Symptom): boolean => strength >= Math.min(strongest / 2, 1);
  return [
    ...all.filter(({ link }) => !link),
    ...assignLinks(links.filter(isClear)),
    ...links.filter((one) => !isClear(one)).map((one) => ({ ...one, service: one.link?.callee ?? one.service })),
  ];
}
