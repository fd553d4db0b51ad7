// Objects that have no pod to fail for them. Only their controller's events say that they do not work.

import type { ClusterObject } from '@dod/cluster';
import { describeTarget } from '@dod/procedures';
import { MINUTE_MS } from '@dod/runtime';
import { quoteEvidence } from '../checks/evidence-quotes.ts';
import { elapsedMs } from '../checks/pod-health.ts';
import { getWorkloadRef, hasNoUnhealthyPods } from '../checks/workloads.ts';
import * as messages from '../messages/controller-errors.ts';
import { adviseWithKubectlDescribe } from '../messages/format.ts';
import type {
  Analyzer,
  Cause,
  ClusterInventory,
  ClusterSnapshot,
  Hypothesis,
  ListedObjectsLookup,
} from '../types/index.ts';

/** A controller that keeps failing tries again at least this often. */
const CURRENT_MS = 20 * MINUTE_MS;

/** For each kind, the reasons that report a failure, and those that report the work done or done with. */
const RULES: Record<string, { cause: Cause; fails: RegExp; works: RegExp }> = {
  Service: {
    cause: 'load-balancer-failed',
    fails: /^(?:(?:Sync|Creating|Update)LoadBalancerFailed|AllocationFailed|Failed(?:Build|Deploy)Model)$/,
    works: /^(?:(?:Ensured|Updated)LoadBalancer|IPAllocated|SuccessfullyReconciled)$/,
  },
  Ingress: {
    cause: 'ingress-broken',
    fails: /^(?:Rejected|AddedOrUpdatedWithError|Translate|Sync|Failed(?:Build|Deploy)Model)$/,
    works: /^(?:AddedOrUpdated|Sync|SuccessfullyReconciled)$/,
  },
  CronJob: {
    cause: 'schedule-missed',
    fails: /^(?:FailedNeedsStart|MissSchedule|UnparseableSchedule|InvalidSchedule|UnknownTimeZone)$/,
    works: /^SuccessfulCreate$/,
  },
};

function listWatched({ workloads, graph, scope }: ClusterInventory, listed: ListedObjectsLookup): ClusterObject[] {
  const services = scope.target ? workloads.flatMap(graph.servicesOf) : (listed('Service', scope.namespace) ?? []);
  return [
    ...new Set(services.filter(({ type }) => type === 'LoadBalancer')),
    ...(listed('Ingress', scope.namespace) ?? []),
    ...workloads.flatMap(({ controller }) => (controller?.kind === 'CronJob' && !controller.paused ? controller : [])),
  ];
}

function explain(object: ClusterObject, snapshot: ClusterSnapshot): Hypothesis[] {
  const rule = RULES[object.kind];
  const latest = snapshot
    .eventsOf(object)
    ?.findLast(({ reason, warning }) => (warning ? rule?.fails : rule?.works)?.test(reason));
  if (!rule || !latest?.warning || (elapsedMs(latest.lastSeen, snapshot.now) ?? 0) > CURRENT_MS) return [];
  const { graph, listed } = snapshot;
  const routes = listed('Ingress', object.namespace)?.find((one) => one === object)?.routes ?? [];
  const behind = (listed('Service', object.namespace) ?? []).filter(
    (one) => one === object || routes.some(({ service }) => service === one.name),
  );
  return [
    {
      cause: rule.cause,
      resource: object,
      detail: latest.reason,
      certainty: (latest.count ?? 1) > 1 ? 'strong' : 'likely',
      rootCause: messages.controllerFailsMessage(describeTarget(object), latest.reason, latest.message),
      evidence: quoteEvidence(latest, latest.message),
      advice: [adviseWithKubectlDescribe(messages.FIX_CONTROLLER_ERROR_ADVICE, object)],
      mayAffect: behind.flatMap(graph.serversOf).filter(hasNoUnhealthyPods).map(getWorkloadRef),
    },
  ];
}

export const controllerWarningsAnalyzer: Analyzer = {
  eventSources: listWatched,
  analyze: (snapshot) => listWatched(snapshot, snapshot.listed).flatMap((object) => explain(object, snapshot)),
};
