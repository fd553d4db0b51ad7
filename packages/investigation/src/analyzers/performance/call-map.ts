// Which one service, or node, best accounts for the services that are slow and for those that are not.

import { detectDatabaseEngine } from '../../graph/workload-roles.ts';
import type { ClusterSnapshot, Workload } from '../../types/index.ts';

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
const MIN_WITHOUT_CALLERS = 5;

interface CallMap {
  services: Workload[];
  callersOf(this: void, service: Workload): Workload[];
}

export function buildServiceCallMap({ allWorkloads, graph }: ClusterSnapshot): CallMap {
  const services = allWorkloads.filter(({ pods }) => pods.length > 0);
  return { services, callersOf: (one) => (one.pods.length > 0 ? graph.callersOf(one.resource) : []) };
}

/** Where the services that alert have request metrics, those decide, and the figures in the alerts' text are not used. */
export function alertedServicesHaveMetrics({ metrics, allWorkloads, alertsAbout, graph }: ClusterSnapshot): boolean {
  const measured = new Set(metrics?.measured.map(({ name }) => name));
  if (measured.size === 0) return false;
  const alerting = allWorkloads.filter(({ resource }) => alertsAbout(resource).length > 0);
  return alerting.every((one) => [one.resource, ...graph.servicesOf(one)].some(({ name }) => measured.has(name)));
}

/** Returns the services together with all their direct and indirect callers. */
export function includeTransitiveCallers(services: Workload[], { callersOf }: CallMap): Set<Workload> {
  const reached = new Set(services);
  for (const service of reached) for (const caller of callersOf(service)) reached.add(caller);
  return reached;
}

/** Gives the log-likelihood of the alerts if the fault lies in a set of services: in their links, or else within them. */
export function createFaultScorer(
  map: CallMap,
  slow: Set<Workload>,
  isMeasured: (service: Workload) => boolean,
): (faulty: Workload[], isInLink: boolean) => number {
  const { services, callersOf } = map;
  const judged = services.filter((one) => slow.has(one) || (isMeasured(one) && !detectDatabaseEngine(one)));
  const traffic = new Map(
    services.map((one) => [one, TRAFFIC_PER_STEP ** Math.min(includeTransitiveCallers([one], map).size - 1, 2)]),
  );
  const trafficOf = (callers: Workload[]): number => callers.reduce((sum, one) => sum + (traffic.get(one) ?? 0), 0);
  // Where services find each other through a registry, most calls are unknown, and any of them may be a caller.
  const withoutCallers = judged.filter((one) => callersOf(one).length === 0);
  const slowShare =
    withoutCallers.length >= MIN_WITHOUT_CALLERS
      ? withoutCallers.filter((one) => slow.has(one)).length / withoutCallers.length
      : 0;
  const unrelated = Math.min(Math.max(CHANCE.unrelated, slowShare), CHANCE.caller);

  return (faulty, isInLink) => {
    const inside = new Set(faulty);
    const waiting = includeTransitiveCallers(faulty, map);
    const byItself = (one: Workload): number =>
      inside.has(one) ? CHANCE.origin : waiting.has(one) ? CHANCE.caller : unrelated;

    const crossing = (one: Workload): Workload[] =>
      callersOf(one).filter((caller) => inside.has(caller) !== inside.has(one));
    const delayed = includeTransitiveCallers(services.flatMap(crossing), map);
    function byCaller(one: Workload): number {
      const callers = callersOf(one);
      const share = callers.length > 0 ? trafficOf(crossing(one)) / trafficOf(callers) : Number(inside.has(one));
      return share >= 0.5 ? CHANCE.origin : delayed.has(one) ? CHANCE.caller : share > 0 ? CHANCE.fewCalls : unrelated;
    }

    const logOf = (chance: (one: Workload) => number): number =>
      judged.reduce((sum, one) => sum + Math.log(slow.has(one) ? chance(one) : 1 - chance(one)), 0);
    if (!isInLink) return logOf(byItself);
    return Math.max(logOf(byItself) + Math.log(1 - MEASURED_BY_CALLER), logOf(byCaller) + Math.log(MEASURED_BY_CALLER));
  };
}
