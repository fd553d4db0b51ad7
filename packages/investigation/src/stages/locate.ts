import { type Node, WORKLOAD_KINDS } from '@dod/cluster';
import type { Reader } from '../reader.ts';
import { isAbnormal, troubleOfNode } from '../signs/abnormal.ts';
import type { FiringAlert } from '../signs/alerts.ts';
import { groupPatients, type Patient } from './patients.ts';
import { kindsFor, nodesIn, patientsIn, type Scope } from './scope.ts';

export interface Located {
  now: Date;
  scope: Scope;
  alerts: FiringAlert[];
  /** Whether the target, or the namespace, is there. */
  exists: boolean;
  /** Every workload that was read, in scope or not. */
  neighbours: Patient[];
  /** The workloads in scope, and the abnormal ones among them. */
  patients: Patient[];
  suspects: Patient[];
  /** The nodes in scope, and the abnormal ones among them. */
  nodes: Node[];
  suspectNodes: Node[];
}

/** Stage 1: find what is abnormal, from lists alone. */
export async function locate(reader: Reader, scope: Scope, now: Date, alerts: FiringAlert[]): Promise<Located> {
  const { namespace, target } = scope;
  const { listed } = reader;
  const kinds = kindsFor(scope);
  await Promise.all(kinds.map((kind) => reader.list(kind, namespace)));

  const workloads = WORKLOAD_KINDS.flatMap((kind) => listed(kind, namespace) ?? []);
  const keepsRevisions = workloads.some(({ kind }) => kind === 'StatefulSet' || kind === 'DaemonSet');
  const revisions = [
    ...(listed('ReplicaSet', namespace) ?? []),
    ...((keepsRevisions && (await reader.list('ControllerRevision', namespace))) || []),
  ];
  const neighbours = groupPatients(workloads, revisions, listed('Pod', namespace) ?? [], now);
  const patients = patientsIn(scope, neighbours, listed);
  const nodes = nodesIn(scope, listed('Node', undefined) ?? []);

  return {
    now,
    scope,
    alerts,
    exists: target
      ? patients !== undefined || nodes.length > 0
      : neighbours.length > 0 || (await mayExist(reader, namespace)),
    neighbours,
    patients: patients ?? [],
    suspects: (patients ?? []).filter(isAbnormal),
    nodes,
    suspectNodes: nodes.filter(troubleOfNode),
  };
}

/** A mistyped namespace lists as empty, which must not pass for healthy. */
async function mayExist(reader: Reader, namespace: string | undefined): Promise<boolean> {
  if (namespace === undefined || reader.gaps.length > 0) return true;
  return (await reader.list('Namespace', undefined))?.some(({ name }) => name === namespace) ?? true;
}
