import { type ClusterEvent, type ClusterObject, toObjectKey } from '@dod/cluster';
import { groupBy } from '@dod/runtime';
import { KUBE_SYSTEM_NAMESPACE, shouldReadKubeSystemPods } from '../checks/node-daemons.ts';
import { listFailingContainers } from '../checks/pod-health.ts';
import { findRecentSpecRollout, isOutdatedPod } from '../checks/recent-rollouts.ts';
import { isWorkloadAbnormal } from '../checks/workload-health.ts';
import { createWorkloadLookup } from '../checks/workloads.ts';
import type { ClusterReader } from '../collect/cluster-reader.ts';
import { readGitRevisions } from '../collect/git-revisions.ts';
import { collectLogs } from '../collect/logs.ts';
import { collectRunningLogs } from '../collect/running-logs.ts';
import { buildServiceGraph, includeDependencies } from '../graph/service-graph.ts';
import type { Analyzer, CandidateWorkload, ClusterInventory, ClusterSnapshot, Workload } from '../types/index.ts';

const MAX_HOPS_FROM_LOGS = 3;

function toCandidate(workload: Workload, now: Date): CandidateWorkload {
  const failing = new Set(workload.unhealthy.filter((pod) => listFailingContainers(pod, now).length > 0));
  const current = workload.unhealthy.filter((pod) => !isOutdatedPod(pod, workload));
  const examined = (current.some((pod) => failing.has(pod)) ? current : workload.unhealthy).toSorted(
    (one, other) => Number(failing.has(other)) - Number(failing.has(one)),
  );
  return { ...workload, examined, rollout: findRecentSpecRollout(workload, now) };
}

async function readEvents(reader: ClusterReader, objects: ClusterObject[]): Promise<Map<string, ClusterEvent[]>> {
  const known = new Map<string, ClusterEvent[]>();
  await Promise.all(
    [...groupBy(objects, (one) => one.namespace)].map(async ([namespace, about]) => {
      const events = await reader.events(namespace, about);
      if (!events) return;
      const byObject = groupBy(events, (event) => toObjectKey(event.about));
      for (const object of about) {
        // A StatefulSet's pod shares its name with the pods before it.
        const own = (byObject.get(toObjectKey(object)) ?? []).filter(
          ({ lastSeen }) => !(lastSeen && object.createdAt && lastSeen < object.createdAt),
        );
        known.set(toObjectKey(object), own);
      }
    }),
  );
  return known;
}

async function readSnapshot(
  reader: ClusterReader,
  inventory: ClusterInventory,
  analyzers: Analyzer[],
): Promise<ClusterSnapshot> {
  const { now } = inventory;
  const candidates = inventory.candidates.map((workload) => toCandidate(workload, now));
  const objects = candidates.flatMap(({ controller, revisions, jobs, unhealthy }) =>
    [controller, revisions[0], ...jobs, ...unhealthy].filter((one) => one !== undefined),
  );

  const lists = candidates.flatMap((candidate) =>
    analyzers
      .flatMap((analyzer) => analyzer.candidateKinds?.(candidate) ?? [])
      .map((kind) => reader.list(kind, candidate.resource.namespace)),
  );

  const scopeLists = analyzers
    .flatMap((analyzer) => analyzer.scopeKinds?.(inventory) ?? [])
    .map((kind) => reader.listIfAllowed(kind, inventory.scope.namespace));
  const watched = Promise.all([...lists, ...scopeLists]).then(() =>
    analyzers.flatMap((analyzer) => analyzer.eventSources?.(inventory, reader.listed) ?? []),
  );

  const [events, logs, runningLogs] = await Promise.all([
    watched.then((others) => readEvents(reader, [...objects, ...inventory.abnormalNodes, ...others])),
    collectLogs(reader, inventory, candidates),
    collectRunningLogs(reader, inventory),
  ]);
  return {
    ...inventory,
    ...logs,
    runningLogs,
    candidates,
    findCandidate: createWorkloadLookup(candidates),
    listed: reader.listed,
    nodeOutputs: reader.nodeOutputs ?? [],
    eventsOf: (object) => events.get(toObjectKey(object)),
  };
}

/** Stage 2: read events, logs and what the analyzers ask for. A log may name a further dependency, which is then read too. */
export async function gatherEvidence(
  reader: ClusterReader,
  inventory: ClusterInventory,
  analyzers: Analyzer[],
  steps = MAX_HOPS_FROM_LOGS,
): Promise<ClusterSnapshot> {
  await readGitRevisions(reader, inventory.workloads, inventory.now);
  const snapshot = await readSnapshot(reader, inventory, analyzers);
  if (inventory.scope.namespace && shouldReadKubeSystemPods(snapshot))
    await reader.listIfAvailable('Pod', KUBE_SYSTEM_NAMESPACE);
  const graph = buildServiceGraph(inventory.allWorkloads, reader.listed, (client) =>
    snapshot.callErrorsOf(client).flatMap(({ host }) => host ?? []),
  );
  const workloads = includeDependencies(graph, inventory.workloads);
  if (workloads.length === inventory.workloads.length || steps === 0) return { ...snapshot, graph };
  return gatherEvidence(
    reader,
    { ...inventory, graph, workloads, candidates: workloads.filter(isWorkloadAbnormal) },
    analyzers,
    steps - 1,
  );
}
