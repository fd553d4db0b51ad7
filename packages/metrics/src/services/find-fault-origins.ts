// Finds the service where the trouble starts: the one with strong symptoms that nothing it calls accounts for, and
// which itself accounts for the most of the others.
import { groupBy } from '@dod/runtime';
import { findBehaviourChanges } from './behaviour-changes.ts';
import { buildCallGraph, findShortestCallPath, listReachableServices } from './call-graph.ts';
import { computeBaseline, findLevelShifts, type LevelShift, pickStrongestShift } from './level-shifts.ts';
import {
  accountsForSymptom,
  isMeanSymptom,
  isResourceSymptom,
  isSlownessSymptom,
  MIN_RISE_COVERAGE,
  measureRiseCoverage,
  type SymptomContext,
} from './symptom-causes.ts';
import {
  deriveTransitSeries,
  getLevelShiftIncrease,
  listSymptoms,
  MIN_CLEAR_SYMPTOM_STRENGTH,
  type Symptom,
} from './symptoms.ts';
import type { CallGraphEdge, ReportedSymptom, Telemetry } from './telemetry-types.ts';
import { splitIntoTracedRequests } from './traced-requests.ts';
import { findVanishedCalls } from './vanished-calls.ts';

export interface FaultOrigin {
  service: string;
  score: number;
  /** Its own symptoms that nothing else accounts for, the weightiest first. */
  symptoms: Symptom[];
  /** A rise in its traffic, which is no fault by itself. */
  surge: Symptom | undefined;
  /** The strongest symptom of each caller that suffers from it, the nearest first. */
  affected: Symptom[];
  callees: string[];
  /** From the service that alerted. Undefined when no known calls lead from there to here. */
  path: string[] | undefined;
}

/** These weights are judgements. A resource that runs short is a cause, whereas latency may be anyone's doing. */
const KIND_WEIGHTS: Record<Symptom['kind'], number> = {
  cpu: 1.8,
  memory: 1.5,
  network: 1.2,
  code: 1.1,
  errors: 1,
  latency: 1,
  'own-time': 1,
  traffic: 0,
};
const WEIGHTS = {
  /** Each further kind of symptom of the same service. */
  corroborating: 0.35,
  /** Each caller that suffers. */
  affected: 0.3,
  /** Latency when the alert is about errors, or the reverse. */
  otherSignal: 0.5,
  /** It was abnormal well before the trouble began. */
  early: 0.3,
  /** It began before the trouble that goes on, and has passed. */
  over: 0.3,
  /** It is too small a part of the rise in the service that alerted. */
  immaterial: 0.5,
  /** The least that a shortage counts, in a service that is no slower for it. */
  harmlessShortage: 0.25,
  /** The calls are known, and none leads from the service that alerted to this one. */
  unreachable: 0.5,
  /** Nothing is known of what it calls or uses, so it may only be passing on the trouble of another. */
  opaque: 0.6,
  /** No calls are known, so its latency or errors may be those of a service that it calls. */
  unplaced: 0.6,
};
/** A service that takes a hundredth of the requests of the one that alerted counts half as much. */
const TRAFFIC_SHARE_POWER = 0.15;
/** Less is needed when the series of the service that alerted show that something is really wrong. */
const MIN_SCORE = { corroborated: 1, alone: 1.35 };
/** Below this part of the rise that was alerted on, a candidate counts in proportion to what it covers. */
const NEGLIGIBLE_RISE_COVERAGE = 0.1;
/** A rise has passed when less than this part of it is left. */
const MIN_LEFT = 0.35;
const MAX_CANDIDATES = 50;

const getRequestSignal = (symptom: Symptom): ReportedSymptom['signal'] =>
  isSlownessSymptom(symptom) ? 'latency' : symptom.kind === 'errors' ? 'errors' : undefined;
const isOver = ({ shift }: Symptom): boolean =>
  shift !== undefined && (shift.latest - shift.usual) / getLevelShiftIncrease(shift) < MIN_LEFT;
/** A rise that is still under way has gone beyond the level that it held. */
const getFullIncrease = ({ current, latest, usual }: LevelShift): number => Math.max(current, latest) - usual;

function measureTraffic({ series }: Telemetry, { at }: ReportedSymptom): Map<string, number> {
  const served = series.filter(({ signal, side }) => signal === 'traffic' && side !== 'client');
  const totals = [...groupBy(served, ({ service }) => service)].map(([service, all]): [string, number] => {
    const whole = all.filter(({ peer }) => peer === undefined);
    return [service, (whole.length > 0 ? whole : all).reduce((sum, one) => sum + (computeBaseline(one, at) || 0), 0)];
  });
  return new Map(totals);
}

function listCalls({ calls, series }: Telemetry): CallGraphEdge[] {
  const measured = series.flatMap(({ service, peer, side }): CallGraphEdge[] =>
    peer === undefined ? [] : [side === 'client' ? [service, peer] : [peer, service]],
  );
  return [...calls, ...measured];
}

/**
 * When a caller drops some of its calls, those that remain are a different mix, and the callee seems to have changed.
 * This gives the caller's symptom, if that is so.
 */
function findCauseOfMix({ service, change }: Symptom, { graph, symptomsOf }: SymptomContext): Symptom | undefined {
  if (change?.subject.kind === 'error-log' || change?.subject.kind === 'failure') return undefined;
  return graph
    .callersOf(service)
    .flatMap(symptomsOf)
    .find(
      ({ kind, change: theirs }) =>
        kind === 'code' &&
        theirs?.subject.callee === service &&
        (change?.operation ?? theirs.subject.name) === theirs.subject.name &&
        theirs.before.hits < theirs.before.of,
    );
}

/** A callee's change of mix is no symptom of its own, but it bears out that of its caller. */
function creditChangesOfMix(symptoms: Symptom[], context: SymptomContext): Symptom[] {
  const byCause = groupBy(symptoms, (one) => (one.kind === 'code' ? findCauseOfMix(one, context) : undefined));
  return (byCause.get(undefined) ?? []).map((one) => ({
    ...one,
    strength: one.strength + WEIGHTS.corroborating * (pickStrongestShift(byCause.get(one) ?? [])?.strength ?? 0),
  }));
}

/** The services with symptoms that `service` calls. The walk passes through those that have no series to judge by. */
function listSuspectCallees(service: string, { graph, symptomsOf }: SymptomContext, timed: Set<string>): string[] {
  const isTransparent = (one: string): boolean => one === service || (!timed.has(one) && symptomsOf(one).length === 0);
  return [...listReachableServices(service, (one) => (isTransparent(one) ? graph.calleesOf(one) : [])).keys()].slice(1);
}

/** The likeliest first. It is empty when nothing is abnormal. */
export function findFaultOrigins(telemetry: Telemetry, complaint: ReportedSymptom): FaultOrigin[] {
  const { series, spans, logs } = telemetry;
  const visits = splitIntoTracedRequests(spans);
  const graph = buildCallGraph([...listCalls(telemetry), ...visits.calls]);
  const traffic = measureTraffic(telemetry, complaint);
  const changes = findBehaviourChanges(visits, logs, complaint);
  const shifts = findLevelShifts([...series, ...deriveTransitSeries(series, complaint.at)], complaint);
  const found = [
    ...listSymptoms(series, shifts, changes, (service) => traffic.get(service)),
    ...findVanishedCalls(series, graph, complaint),
  ];

  const { service: alerted = '' } = complaint;
  const isComplainedOf = (one: Symptom): boolean =>
    one.service === alerted &&
    one.kind === (complaint.signal ?? one.kind) &&
    one.strength >= MIN_CLEAR_SYMPTOM_STRENGTH;
  const felt = found.filter(
    (one) => one.shift && one.kind !== 'code' && isComplainedOf(one) && !isResourceSymptom(one),
  );
  const ongoing = pickStrongestShift(felt.filter((one) => !isOver(one) && one.kind !== 'traffic'));
  const complained = ongoing ?? pickStrongestShift(felt);
  const onset = complained ? Math.min(complained.since, complaint.at) : complaint.at;
  // A resource may run down long before anything suffers. With no measured onset, the alert's delay is unknown.
  const isEarly = (one: Symptom): boolean =>
    one.shift !== undefined &&
    !isResourceSymptom(one) &&
    one.since <= onset - Math.max(one.shift.series.step, complained ? 180 : 300);
  const isOtherSignal = (one: Symptom): boolean => {
    const signal = getRequestSignal(one);
    return signal !== undefined && complaint.signal !== undefined && signal !== complaint.signal;
  };
  const hasPassed = (one: Symptom): boolean =>
    isOver(one) && (ongoing ? one.since < ongoing.since : isOtherSignal(one));
  const timely = found.map((one) => ({
    ...one,
    strength: one.strength * (isEarly(one) ? WEIGHTS.early : hasPassed(one) ? WEIGHTS.over : 1),
  }));

  const toContext = (symptoms: Symptom[]): SymptomContext => {
    const byService = groupBy(symptoms, ({ service }) => service);
    return { graph, traffic, symptomsOf: (service) => byService.get(service) ?? [] };
  };
  const symptoms = creditChangesOfMix(timely, toContext(timely));
  const context = toContext(symptoms);
  const { symptomsOf } = context;

  const reachable = listReachableServices(alerted, graph.calleesOf);
  const timed = new Set(series.filter(({ signal }) => signal === 'latency').map(({ service }) => service));
  const seenInside = new Set([
    ...series.flatMap(({ service, signal, pod }) => (pod || signal === 'cpu' || signal === 'memory' ? service : [])),
    ...visits.visits.map(({ service }) => service),
    ...Object.keys(logs),
  ]);

  /** How far the size of a symptom lets it account for the change that was alerted on. */
  function weighBySize(symptom: Symptom): number {
    const { service, kind } = symptom;
    if (!complained) return 1;
    if (isResourceSymptom(symptom)) {
      const wouldShow =
        complaint.signal === 'latency' && service !== alerted && reachable.has(service) && timed.has(service);
      const slowness = wouldShow ? symptomsOf(service).filter(isSlownessSymptom).map(weighBySize) : [1];
      return slowness.reduce((most, one) => Math.max(most, one), WEIGHTS.harmlessShortage);
    }
    if ((getRequestSignal(symptom) ?? kind) !== complained.kind) return 1;
    const covered = measureRiseCoverage(symptom, complained, context, getFullIncrease);
    if (covered >= MIN_RISE_COVERAGE) return 1;
    // An alert that names no signal may be about something other than this rise.
    return WEIGHTS.immaterial * (complaint.signal ? Math.min(1, covered / NEGLIGIBLE_RISE_COVERAGE) : 1);
  }

  function weigh(symptom: Symptom): number {
    const signal = getRequestSignal(symptom);
    const share = (traffic.get(symptom.service) ?? Number.NaN) / (traffic.get(alerted) ?? Number.NaN);
    return (
      symptom.strength *
      KIND_WEIGHTS[symptom.kind] *
      (isOtherSignal(symptom) ? WEIGHTS.otherSignal : 1) *
      weighBySize(symptom) *
      (symptom.kind === signal && share < 1 ? Math.max(share, 0.001) ** TRAFFIC_SHARE_POWER : 1)
    );
  }

  function listOwnSymptoms(service: string): Symptom[] {
    const above = listReachableServices(service, graph.callersOf);
    const beneath = listSuspectCallees(service, context, timed).flatMap(symptomsOf);
    // Services that call each other would each excuse the other, so there the stronger symptom stands.
    const excuses = (cause: Symptom, effect: Symptom): boolean =>
      accountsForSymptom(cause, effect, context) && (!above.has(cause.service) || cause.strength > effect.strength);
    const own = symptomsOf(service).filter(({ kind }) => kind !== 'traffic');
    // Its statistics move together, so the mean, or else the strongest, is judged for them all.
    return [...groupBy(own, ({ kind }) => kind).values()]
      .filter(
        (alike) =>
          !beneath.some((cause) =>
            excuses(cause, pickStrongestShift(alike.filter(isMeanSymptom)) ?? pickStrongestShift(alike) ?? cause),
          ),
      )
      .flat()
      .sort((one, other) => weigh(other) - weigh(one));
  }

  function scoreOwn(service: string, own: Symptom[]): number {
    // A caller that times out is slow and fails too. With no known calls, such errors do not place the fault.
    const mayBeTimingOut =
      reachable.size <= 1 &&
      complaint.signal !== 'errors' &&
      own.some(({ kind, strength }) => kind === 'latency' && strength >= MIN_CLEAR_SYMPTOM_STRENGTH);
    const telling = mayBeTimingOut ? own.filter(({ kind }) => kind !== 'errors') : own;
    const [first = 0, ...others] = [...groupBy(telling, ({ kind }) => kind).values()].map(([one]) =>
      weigh(one as Symptom),
    );
    const isUnreachable = reachable.size > 1 && !reachable.has(service);
    return (
      (first + WEIGHTS.corroborating * others.reduce((sum, one) => sum + one, 0)) *
      (isUnreachable ? WEIGHTS.unreachable : 1)
    );
  }

  function toOrigin({ service, own, score }: { service: string; own: Symptom[]; score: number }): FaultOrigin {
    const suffering = (one: string): Symptom | undefined =>
      pickStrongestShift(
        symptomsOf(one).filter(
          (symptom) =>
            ['latency', 'errors', 'code'].includes(symptom.kind) && symptom.strength >= MIN_CLEAR_SYMPTOM_STRENGTH / 2,
        ),
      );
    const passesOn = (one: string): boolean => suffering(one) !== undefined || !timed.has(one);
    const callers = [...listReachableServices(service, (one) => graph.callersOf(one).filter(passesOn)).keys()].slice(1);
    const affected = callers.flatMap((one) => suffering(one) ?? []);
    const support = affected.reduce((sum, one) => sum + Math.min(weigh(one), score), 0);
    const isOpaque = reachable.size > 1 && graph.calleesOf(service).length === 0 && !seenInside.has(service);
    return {
      service,
      score: score * (isOpaque ? WEIGHTS.opaque : 1) + Math.min(WEIGHTS.affected * support, score),
      symptoms: own,
      surge: pickStrongestShift(
        symptomsOf(service).filter(
          ({ kind, strength }) => kind === 'traffic' && strength >= MIN_CLEAR_SYMPTOM_STRENGTH,
        ),
      ),
      affected,
      callees: graph.calleesOf(service),
      path:
        findShortestCallPath(alerted, service, (one) =>
          graph.calleesOf(one).filter((next) => next === service || passesOn(next)),
        ) ?? findShortestCallPath(alerted, service, graph.calleesOf),
    };
  }

  function discountIfUnplaced(origin: FaultOrigin): FaultOrigin {
    const isOwnFault = ({ kind, strength }: Symptom): boolean =>
      kind !== 'latency' && kind !== 'errors' && strength >= MIN_CLEAR_SYMPTOM_STRENGTH;
    if (reachable.size > 1 || origin.symptoms.some(isOwnFault)) return origin;
    // The service that alerted is where the trouble is felt, whichever service starts it.
    return { ...origin, score: origin.score * WEIGHTS.unplaced ** (origin.service === alerted ? 2 : 1) };
  }

  return [...new Set(symptoms.map(({ service }) => service))]
    .map((service) => {
      const own = listOwnSymptoms(service);
      return { service, own, score: scoreOwn(service, own) };
    })
    .sort((one, other) => other.score - one.score)
    .slice(0, MAX_CANDIDATES)
    .map(toOrigin)
    .filter(({ score }) => score >= (complained ? MIN_SCORE.corroborated : MIN_SCORE.alone))
    .map(discountIfUnplaced)
    .sort((one, other) => other.score - one.score);
}
