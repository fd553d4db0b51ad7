import { toObjectKey } from '@dod/cluster';
import { groupBy } from '@dod/runtime';
import { findAlertNode, findAlertWorkloads } from '../checks/alert-targets.ts';
import { findBadNodeCondition, isWorkloadAbnormal } from '../checks/workload-health.ts';
import { createWorkloadLookup, getWorkloadRef } from '../checks/workloads.ts';
import type { ClusterReader } from '../collect/cluster-reader.ts';
import { readCustomResources } from '../collect/custom-resources.ts';
import { findTargetNodes, findTargetWorkloads, listKindsToRead } from '../collect/scope-targets.ts';
import { readNamespaceWorkloads, readServiceDependencies } from '../collect/service-dependencies.ts';
import { includeDependencies } from '../graph/service-graph.ts';
import { listCustomResourceWorkloads } from '../operators/related-workloads.ts';
import type { ClusterInventory, FiringAlert, InvestigationScope, ServiceGraph, Workload } from '../types/index.ts';

function indexAlerts(
  alerts: FiringAlert[],
  workloads: Workload[],
  graph: ServiceGraph,
): ClusterInventory['alertsAbout'] {
  const pairs = alerts.flatMap((alert) => {
    const resources = findAlertWorkloads(alert, workloads, graph).map(getWorkloadRef);
    const node = findAlertNode(alert);
    return (resources.length === 0 && node ? [node] : resources).map((about) => ({ about, alert }));
  });
  const index = groupBy(pairs, ({ about }) => toObjectKey(about));
  return (ref) => (index.get(toObjectKey(ref)) ?? []).map(({ alert }) => alert);
}

/** Stage 1: find what is abnormal, from lists alone. */
export async function locateCandidates(
  reader: ClusterReader,
  scope: InvestigationScope,
  now: Date,
  alerts: FiringAlert[],
): Promise<ClusterInventory> {
  const { namespace, target } = scope;
  const { listed } = reader;
  const kinds = listKindsToRead(scope);
  await Promise.all(kinds.map((kind) => reader.list(kind, namespace)));

  const home = await readNamespaceWorkloads(reader, (kind) => reader.list(kind, namespace), namespace, now);
  const named = findTargetWorkloads(scope, home, listed);
  const custom = await readCustomResources(reader, scope, named, now);
  const targeted = custom.target ? listCustomResourceWorkloads(custom.target, custom, home) : named;
  const [{ graph, neighbours: allWorkloads }] = await Promise.all([
    readServiceDependencies(reader, home, targeted ?? [], now),
    readDrainedNodes(reader, scope),
  ]);
  const workloads = includeDependencies(graph, targeted ?? []);
  const nodes = findTargetNodes(scope, listed('Node', undefined) ?? []);
  if (target?.kind === 'Node' && nodes.length === 1) reader.restrictToNode(nodes[0]?.name);

  return {
    now,
    scope: custom.target ? { namespace, target: { kind: custom.target.kind, name: custom.target.name } } : scope,
    custom,
    alerts,
    alertsAbout: indexAlerts(alerts, allWorkloads, graph),
    graph,
    exists: target
      ? targeted !== undefined || nodes.length > 0
      : allWorkloads.length > 0 || (await mayExist(reader, namespace)),
    allWorkloads,
    findWorkload: createWorkloadLookup(allWorkloads),
    targeted: targeted ?? [],
    workloads,
    candidates: workloads.filter(isWorkloadAbnormal),
    nodes,
    abnormalNodes: nodes.filter(findBadNodeCondition),
  };
}

/** Whether a budget blocks a drain depends on the nodes, which are listed only if some budget allows no eviction. */
async function readDrainedNodes(reader: ClusterReader, { namespace, target }: InvestigationScope): Promise<void> {
  if (!namespace || (target && target.kind !== 'PodDisruptionBudget')) return;
  const budgets = await reader.list('PodDisruptionBudget', namespace);
  if (budgets?.some(({ disruptionsAllowed }) => disruptionsAllowed === 0)) await reader.listOptional('Node', undefined);
}

/** A mistyped namespace lists as empty, which must not pass for healthy. */
async function mayExist(reader: ClusterReader, namespace: string | undefined): Promise<boolean> {
  if (namespace === undefined || reader.failedReads.length > 0) return true;
  return (await reader.list('Namespace', undefined))?.some(({ name }) => name === namespace) ?? true;
}
