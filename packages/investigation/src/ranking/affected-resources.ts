// Follows a fault along the dependency graph, to find the workloads whose failures it explains.

import { type ObjectRef, toObjectKey } from '@dod/cluster';
import { isConnectError } from '../checks/call-errors.ts';
import { isWorkloadDown } from '../checks/workload-health.ts';
import { hasNoUnhealthyPods } from '../checks/workloads.ts';
import { listManagersFailingWithWorkload } from '../operators/related-workloads.ts';
import type { ClusterSnapshot, Hypothesis, Workload, WorkloadDependency } from '../types/index.ts';
import { explainsNothing, isGenericCause } from './hypothesis-precedence.ts';

const LAST_LINES = 10;

const isUnavailable = (workload: Workload): boolean => isWorkloadDown(workload) || workload.controller?.desired === 0;

/** The client's log blames this dependency, or blames one that it does not name. */
function doesLogBlame({ client, service, servers }: WorkloadDependency, snapshot: ClusterSnapshot): boolean {
  const isNamed = snapshot
    .callErrorsOf(client)
    .some((callError) =>
      callError.host
        ? snapshot.graph.resolveFor(client, callError.host) === service
        : isConnectError(callError) && servers.every(isUnavailable),
    );
  const waitsFor = (line: string): boolean =>
    /wait|retry|not (?:ready|up)|等待/i.test(line) && line.split(/[^\w-]+/).includes(service.name);
  return (
    isNamed ||
    (!hasNoUnhealthyPods(client) &&
      snapshot.workloadLogs(client).some(({ lines }) => lines.slice(-LAST_LINES).some(waitsFor)))
  );
}

/** Lists everything that a hypothesis affects. `best` holds each resource's own best hypothesis. */
export function findAffectedResources(
  root: Hypothesis,
  best: Map<string, Hypothesis>,
  snapshot: ClusterSnapshot,
): ObjectRef[] {
  const { graph, scope, targeted, findCandidate } = snapshot;
  const hasOwnFault = (ref: ObjectRef): boolean => {
    const own = best.get(toObjectKey(ref));
    return own !== undefined && !isGenericCause(own);
  };
  const affected = [...(root.affects ?? []), ...(root.mayAffect ?? []).filter((ref) => !hasOwnFault(ref))];
  if (!explainsNothing(root)) affected.push(...listManagersFailingWithWorkload(root.resource, snapshot));
  const cut = new Set((root.makesUnreachable ?? []).map(toObjectKey));

  function isExplained(dependency: WorkloadDependency, isCut: boolean, isDirect: boolean): boolean {
    const { resource } = dependency.client;
    const own = best.get(toObjectKey(resource));
    if (doesLogBlame(dependency, snapshot)) return true;
    if (!isCut) return false;
    // A crash, or a fault that came with the client's own rollout, is its own unless its log says otherwise.
    if (own) return own.cause !== 'app-error' && !findCandidate(resource)?.rollout?.blamed;
    return (
      isDirect ||
      snapshot.alertsAbout(resource).length > 0 ||
      Boolean(scope.target && targeted.includes(dependency.client))
    );
  }

  const origins = [root.resource, ...(root.affects ?? []), ...(root.makesUnreachable ?? [])];
  const reached = new Map(origins.map((ref) => [toObjectKey(ref), { ref, isDirect: true }]));
  for (const [key, { ref, isDirect }] of reached) {
    for (const dependency of graph.dependentsOf(ref)) {
      const { resource } = dependency.client;
      if (reached.has(toObjectKey(resource)) || hasOwnFault(resource)) continue;
      const isCut = cut.has(key) || (ref.kind !== 'Service' && dependency.servers.every(isUnavailable));
      const explained = isExplained(dependency, isCut, isDirect);
      if (explained) affected.push(resource);
      if (!explained && (!isCut || best.has(toObjectKey(resource)))) continue;
      reached.set(toObjectKey(resource), { ref: resource, isDirect: false });
      cut.add(toObjectKey(resource));
    }
  }
  return affected;
}
