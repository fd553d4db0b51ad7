// Which one service, or node, best accounts for the services that are slow and for those that are not.
import { keyOf } from '@dod/cluster';
import type { Scene } from '../../analyzer.ts';
import { engineOf } from '../../graph/roles.ts';
import type { Patient } from '../../stages/patients.ts';

/** The chance that a service raises a latency alert, given where the fault is. These are judgements, not measurements. */
const CHANCE = {
  origin: 0.85,
  /** It waits for something slow on some of its requests. */
  caller: 0.7,
  /** A few of the calls to it cross the slow link. */
  fewCalls: 0.35,
  unrelated: 0.03,
};
/**
 * How often latency is measured by the caller, as a mesh does, so that a slow link shows on those who are called over it.
 * It is under a half, so that of services that are slowed alike the deepest is blamed.
 */
const MEASURED_BY_CALLER = 0.45;
/** Each step from the entrance sees about this share of the traffic of the step before. */
const TRAFFIC_PER_STEP = 0.25;
const ENOUGH_STRANGERS = 5;

export interface CallMap {
  services: Patient[];
  callersOf(this: void, service: Patient): Patient[];
}

export function callMapOf({ neighbours, graph }: Scene): CallMap {
  const services = neighbours.filter(({ pods }) => pods.length > 0);
  const callers = new Map(
    services.map((one) => [
      keyOf(one.resource),
      [...new Set(graph.dependentsOf(one.resource).map(({ client }) => client))],
    ]),
  );
  return { services, callersOf: ({ resource }) => callers.get(keyOf(resource)) ?? [] };
}

/** Some services, and all who wait on them. */
export function withCallers(services: Patient[], { callersOf }: CallMap): Set<Patient> {
  const reached = new Set(services);
  for (const service of reached) for (const caller of callersOf(service)) reached.add(caller);
  return reached;
}

/** Gives the log-likelihood of the alerts if the fault lies in a set of services: in their links, or else within them. */
export function likelihoods(
  map: CallMap,
  slow: Set<Patient>,
  isMeasured: (service: Patient) => boolean,
): (faulty: Patient[], isInLink: boolean) => number {
  const { services, callersOf } = map;
  const judged = services.filter((one) => slow.has(one) || (isMeasured(one) && !engineOf(one)));
  const traffic = new Map(
    services.map((one) => [one, TRAFFIC_PER_STEP ** Math.min(withCallers([one], map).size - 1, 2)]),
  );
  const trafficOf = (callers: Patient[]): number => callers.reduce((sum, one) => sum + (traffic.get(one) ?? 0), 0);
  // Where services find each other through a registry, most calls are unknown, and any of them may be a caller.
  const strangers = judged.filter((one) => callersOf(one).length === 0);
  const slowShare =
    strangers.length >= ENOUGH_STRANGERS ? strangers.filter((one) => slow.has(one)).length / strangers.length : 0;
  const unrelated = Math.min(Math.max(CHANCE.unrelated, slowShare), CHANCE.caller);

  return (faulty, isInLink) => {
    const inside = new Set(faulty);
    const waiting = withCallers(faulty, map);
    const byItself = (one: Patient): number =>
      inside.has(one) ? CHANCE.origin : waiting.has(one) ? CHANCE.caller : unrelated;

    const crossing = (one: Patient): Patient[] =>
      callersOf(one).filter((caller) => inside.has(caller) !== inside.has(one));
    const delayed = withCallers(services.flatMap(crossing), map);
    function byCaller(one: Patient): number {
      const callers = callersOf(one);
      const share = callers.length > 0 ? trafficOf(crossing(one)) / trafficOf(callers) : Number(inside.has(one));
      return share >= 0.5 ? CHANCE.origin : delayed.has(one) ? CHANCE.caller : share > 0 ? CHANCE.fewCalls : unrelated;
    }

    const logOf = (chance: (one: Patient) => number): number =>
      judged.reduce((sum, one) => sum + Math.log(slow.has(one) ? chance(one) : 1 - chance(one)), 0);
    if (!isInLink) return logOf(byItself);
    return Math.max(logOf(byItself) + Math.log(1 - MEASURED_BY_CALLER), logOf(byCaller) + Math.log(MEASURED_BY_CALLER));
  };
}
