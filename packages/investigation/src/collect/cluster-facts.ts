import type { ClusterFacts, WorkloadFacts } from '@dod/metrics';
import { joinTexts, text } from '@dod/runtime';
import { getPatchTarget } from '../analyzers/shared-fixes.ts';
import { findRecentSpecRollout } from '../checks/recent-rollouts.ts';
import { describeSpecChange } from '../messages/rollout.ts';
import type { ClusterSnapshot, Workload } from '../types/index.ts';

const MAX_CHANGES_NAMED = 2;

function describeRollout(workload: Workload, now: Date): WorkloadFacts['rollout'] {
  const rollout = findRecentSpecRollout(workload, now);
  if (!rollout) return undefined;
  const change = joinTexts(rollout.changes.slice(0, MAX_CHANGES_NAMED).map(describeSpecChange), text(' and ', '，并'));
  return { number: rollout.number, at: rollout.at, previous: rollout.baseline.number, change };
}

function toWorkloadFacts(workload: Workload, { graph, listed, now, runningLogs }: ClusterSnapshot): WorkloadFacts {
  const { resource, controller, pods, unhealthy } = workload;
  return {
    resource,
    pods: pods.map(({ name }) => name),
    readyPods: pods.filter((pod) => !unhealthy.includes(pod)).map(({ name }) => name),
    services: graph.servicesOf(workload).map(({ name }) => name),
    calls: graph.dependenciesOf(resource).flatMap(({ servers }) => servers.map((server) => server.resource)),
    logs: runningLogs(workload).map(({ log }) => log),
    target: getPatchTarget(workload),
    replicas: controller?.desired,
    isAutoscaled: listed('HorizontalPodAutoscaler', resource.namespace)?.some(
      ({ target }) => target?.kind === resource.kind && target.name === resource.name,
    ),
    rollout: describeRollout(workload, now),
  };
}

export const toClusterFacts = (snapshot: ClusterSnapshot): ClusterFacts => ({
  workloads: snapshot.allWorkloads.map((workload) => toWorkloadFacts(workload, snapshot)),
});
