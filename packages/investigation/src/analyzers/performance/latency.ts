import type { ObjectRef } from '@dod/cluster';
import { groupBy, MINUTE_MS } from '@dod/runtime';
import {
  type AlertSymptom,
  findLargestRise,
  getChangeRatio,
  listDegradedWorkloads,
  parseAlertSymptoms,
  quoteSymptoms,
} from '../../checks/alert-symptoms.ts';
import { elapsedMs } from '../../checks/pod-health.ts';
import { hasNoUnhealthyPods } from '../../checks/workloads.ts';
import { isNamedLikeGateway } from '../../graph/workload-roles.ts';
import { getPodSpecWithSource } from '../../graph/workload-settings.ts';
import * as messages from '../../messages/performance.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis, Workload } from '../../types/index.ts';
import {
  alertedServicesHaveMetrics,
  buildServiceCallMap,
  createFaultScorer,
  includeTransitiveCallers,
} from './call-map.ts';
import { explainNodeNetwork, isNetworkSymptom } from './node-network.ts';

/** How much likelier than another slow service each is to be the origin, before the graph is considered. */
const ODDS = {
  saturated: 30,
  busy: 5,
  busyCaller: 0.3,
  resending: 3,
  node: 0.3,
  tailOnly: 0.4,
  gateway: 0.2,
  silent: 0.1,
};
const CLEAR_RISE = 2;
const SLOW_ON_NODE = 2;
const STARTING_MS = 5 * MINUTE_MS;

const listSymptoms = (ref: ObjectRef, kind: AlertSymptom['kind'], { alertsAbout }: ClusterSnapshot): AlertSymptom[] =>
  alertsAbout(ref)
    .flatMap(parseAlertSymptoms)
    .filter((one) => one.kind === kind);

const getWorstRatio = (symptoms: AlertSymptom[]): number | undefined => {
  const worst = findLargestRise(symptoms);
  return worst && getChangeRatio(worst);
};

const isThrottling = ({ alert }: AlertSymptom): boolean => /throttl/i.test(alert.lines.join());

/** A rise in CPU from little to a little more is not saturation, and nor is the effort of starting. */
function listCpuSymptoms({ resource, unhealthy }: Workload, snapshot: ClusterSnapshot): AlertSymptom[] {
  if (unhealthy.some(({ createdAt }) => (elapsedMs(createdAt, snapshot.now) ?? STARTING_MS) < STARTING_MS)) return [];
  return listSymptoms(resource, 'cpu', snapshot).filter(
    (one) => isThrottling(one) || (getWorstRatio([one]) ?? CLEAR_RISE) >= CLEAR_RISE,
  );
}

/** A busy program is throttled now and then, and its use varies. Both at once are a far surer sign than either. */
const isThrottledAndBusy = (workload: Workload, snapshot: ClusterSnapshot): boolean =>
  new Set(listCpuSymptoms(workload, snapshot).map(isThrottling)).size > 1;

/** The origin is slowed most in proportion, since its callers add time of their own, and by more than those it calls. */
function scoreLatency(latency: AlertSymptom[]): number {
  const worst = findLargestRise(latency);
  return worst ? getChangeRatio(worst) * Math.cbrt(Math.max(worst.after - worst.before, 1)) : 1;
}

function explainCpuSaturation(workload: Workload, snapshot: ClusterSnapshot, mayAffect: ObjectRef[]): Hypothesis {
  const { resource } = workload;
  const saturation = listCpuSymptoms(workload, snapshot);
  const latency = listSymptoms(resource, 'latency', snapshot);
  const containers = getPodSpecWithSource(workload)?.spec.containers.filter(({ role }) => role === 'main') ?? [];
  const container = containers.find(({ name }) => name === saturation[0]?.alert.labels.container) ?? containers[0];
  return {
    cause: 'cpu-saturated',
    resource,
    certainty:
      mayAffect.length > 1 || latency.length > 0 || isThrottledAndBusy(workload, snapshot) ? 'strong' : 'possible',
    rootCause: messages.cpuSaturatedMessage(
      container?.name ?? resource.name,
      container?.limits?.cpu,
      saturation[0]?.line ?? '',
    ),
    evidence: quoteSymptoms([...saturation, ...latency]),
    advice: [messages.adviseRelieveCpu(resource)],
    mayAffect,
  };
}

function findLatencyOrigin(snapshot: ClusterSnapshot): Hypothesis[] {
  const map = buildServiceCallMap(snapshot);
  const latencyOf = ({ resource }: Workload): AlertSymptom[] => listSymptoms(resource, 'latency', snapshot);
  const slow = new Set(map.services.filter((one) => latencyOf(one).length > 0));
  const saturated = map.services.filter((one) => listCpuSymptoms(one, snapshot).length > 0);
  // Request metrics say where the slowness starts, but an alert on CPU may still be all that is known of that.
  if (slow.size === 0 || alertedServicesHaveMetrics(snapshot))
    return saturated.map((one) => explainCpuSaturation(one, snapshot, []));

  const likelihood = createFaultScorer(map, slow, (one) => snapshot.graph.servicesOf(one).length > 0);
  const hasMedian = (one: Workload): boolean =>
    latencyOf(one).some(({ figures }) => figures.some(({ isTail }) => !isTail));
  const worst = Math.max(...[...slow].map((one) => scoreLatency(latencyOf(one))));
  const oddsOf = (one: Workload): number =>
    (slow.has(one) ? Math.sqrt(scoreLatency(latencyOf(one)) / worst) : ODDS.silent) *
    (!hasMedian(one) && [...slow].some(hasMedian) ? ODDS.tailOnly : 1) *
    (isNamedLikeGateway(one) ? ODDS.gateway : 1) *
    // More packets for no more requests are packets sent again.
    ((getWorstRatio(listSymptoms(one.resource, 'packets', snapshot)) ?? 0) > 1 ? ODDS.resending : 1);

  function oddsOfSaturation(one: Workload): number {
    if (isThrottledAndBusy(one, snapshot)) return ODDS.saturated * Math.max(oddsOf(one), 0.5);
    const isOutdone = slow.has(one) && scoreLatency(latencyOf(one)) < worst;
    return (isOutdone ? ODDS.busyCaller : ODDS.busy) * Math.max(oddsOf(one), ODDS.silent);
  }

  const called = [...slow].flatMap(({ resource }) =>
    snapshot.graph.dependenciesOf(resource).flatMap(({ servers }) => servers),
  );
  const onNodes = groupBy(
    map.services.flatMap((workload) =>
      [...new Set(workload.pods.map(({ node }) => node))].map((node) => ({ node, workload })),
    ),
    ({ node }) => node,
  );
  const [best] = [
    ...saturated.map((one) => ({
      score: likelihood([one], false) + Math.log(oddsOfSaturation(one)),
      explain: () => [explainCpuSaturation(one, snapshot, listDegradedWorkloads(snapshot))],
    })),
    ...[...new Set([...slow, ...called])].map((one) => ({
      score: likelihood([one], true) + Math.log(oddsOf(one)),
      explain: () => delayed(one),
    })),
    ...[...onNodes].flatMap(([node, placed]) => {
      const residents = placed.map(({ workload }) => workload);
      const slowOnNode = residents.filter((one) => slow.has(one));
      if (!node || onNodes.size < 2 || slowOnNode.length < SLOW_ON_NODE) return [];
      return {
        score: likelihood(residents, true) + Math.log((ODDS.node * slowOnNode.length) / residents.length),
        explain: () => nodeDelayed(node, slowOnNode),
      };
    }),
  ].sort((one, other) => other.score - one.score);

  function delayed(origin: Workload): Hypothesis[] {
    const latency = latencyOf(origin);
    const callers = [...includeTransitiveCallers([origin], map)].filter((one) => one !== origin && slow.has(one));
    const isMeasured = (getWorstRatio(latency) ?? 0) >= CLEAR_RISE;
    // One alert with no figures says only what the person who reads it already knows.
    if (!isMeasured && callers.length === 0) return [];
    const { resource } = origin;
    return [
      {
        cause: 'network-delay',
        resource,
        // Pods that are failing explain slowness better than the network does.
        certainty: !hasNoUnhealthyPods(origin) ? 'none' : isMeasured && slow.size > 1 ? 'likely' : 'possible',
        rootCause: messages.serviceLatencyMessage(resource.name, findLargestRise(latency), callers),
        evidence: quoteSymptoms([...latency, ...callers.flatMap(latencyOf)]),
        advice: [messages.adviseTraceLatency(resource)],
        mayAffect: listDegradedWorkloads(snapshot).filter((ref) => !snapshot.findCandidate(ref)),
      },
    ];
  }

  function nodeDelayed(name: string, slowOnNode: Workload[]): Hypothesis[] {
    const resource = { kind: 'Node', name };
    return [
      {
        cause: 'node-network-delay',
        resource,
        certainty: 'likely',
        rootCause: messages.nodeLatencyMessage(name, slowOnNode),
        evidence: quoteSymptoms(slowOnNode.flatMap(latencyOf)),
        advice: messages.adviseCheckNodeNetwork(resource),
        mayAffect: listDegradedWorkloads(snapshot).filter((ref) => !snapshot.findCandidate(ref)),
      },
    ];
  }

  return best?.explain() ?? [];
}

/** Alerts about speed, traced to the service or the node where the slowness begins. */
export const latencyAnalyzer: Analyzer = {
  scopeKinds({ alerts }) {
    const symptoms = alerts.flatMap(parseAlertSymptoms);
    if (symptoms.some(isNetworkSymptom)) return ['Node'];
    // A surge is met with more replicas only where no autoscaler sets their number.
    return symptoms.some(({ kind }) => kind === 'latency') ? ['HorizontalPodAutoscaler'] : [];
  },
  analyze(snapshot) {
    if (snapshot.alerts.length === 0) return [];
    const link = explainNodeNetwork(snapshot);
    const others = findLatencyOrigin(snapshot);
    return [...link, ...others.filter(({ cause }) => cause === 'cpu-saturated' || !link[0]?.mayAffect?.length)];
  },
};
