import { keyOf, type Node, type Ref } from '@dod/cluster';
import { groupBy } from '@dod/runtime';
import { type Graph, withDependencies } from '../graph/graph.ts';
import type { Reader } from '../reader.ts';
import { isAbnormal, troubleOfNode } from '../signs/abnormal.ts';
import { type FiringAlert, nodeOf, subjectsOf } from '../signs/alerts.ts';
import { follow, patientsOf } from './follow.ts';
import { byResource, type Patient } from './patients.ts';
import { kindsFor, nodesIn, patientsIn, type Scope } from './scope.ts';

export interface Located {
  now: Date;
  scope: Scope;
  alerts: FiringAlert[];
  alertsAbout(this: void, workloadOrNode: Ref): FiringAlert[];
  graph: Graph;
  /** Whether the target, or the namespace, is there. */
  exists: boolean;
  /** Every workload that was read, in scope or not. */
  neighbours: Patient[];
  neighbourOf(this: void, workload: Ref): Patient | undefined;
  /** The workloads that the target stands for, or without one all those in scope. */
  asked: Patient[];
  /** Those and all that they depend on, and the abnormal ones among them. */
  patients: Patient[];
  suspects: Patient[];
  /** The nodes in scope, and the abnormal ones among them. */
  nodes: Node[];
  suspectNodes: Node[];
}

function indexAlerts(alerts: FiringAlert[], patients: Patient[], graph: Graph): Located['alertsAbout'] {
  const pairs = alerts.flatMap((alert) => {
    const workloads = subjectsOf(alert, patients, graph).map(({ resource }) => resource);
    const node = nodeOf(alert);
    return (workloads.length === 0 && node ? [node] : workloads).map((about) => ({ about, alert }));
  });
  const index = groupBy(pairs, ({ about }) => keyOf(about));
  return (ref) => (index.get(keyOf(ref)) ?? []).map(({ alert }) => alert);
}

/** Stage 1: find what is abnormal, from lists alone. */
export async function locate(reader: Reader, scope: Scope, now: Date, alerts: FiringAlert[]): Promise<Located> {
  const { namespace, target } = scope;
  const { listed } = reader;
  const kinds = kindsFor(scope);
  await Promise.all(kinds.map((kind) => reader.list(kind, namespace)));

  const home = await patientsOf(reader, (kind) => reader.list(kind, namespace), namespace, now);
  const asked = patientsIn(scope, home, listed);
  const { graph, neighbours } = await follow(reader, home, asked ?? [], now);
  const patients = withDependencies(graph, asked ?? []);
  const nodes = nodesIn(scope, listed('Node', undefined) ?? []);
  if (target?.kind === 'Node' && nodes.length === 1) reader.keepTo(nodes[0]?.name);

  return {
    now,
    scope,
    alerts,
    alertsAbout: indexAlerts(alerts, neighbours, graph),
    graph,
    exists: target
      ? asked !== undefined || nodes.length > 0
      : neighbours.length > 0 || (await mayExist(reader, namespace)),
    neighbours,
    neighbourOf: byResource(neighbours),
    asked: asked ?? [],
    patients,
    suspects: patients.filter(isAbnormal),
    nodes,
    suspectNodes: nodes.filter(troubleOfNode),
  };
}

/** A mistyped namespace lists as empty, which must not pass for healthy. */
async function mayExist(reader: Reader, namespace: string | undefined): Promise<boolean> {
  if (namespace === undefined || reader.gaps.length > 0) return true;
  return (await reader.list('Namespace', undefined))?.some(({ name }) => name === namespace) ?? true;
}
