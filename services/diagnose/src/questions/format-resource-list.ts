// Answers such as "which pods are not ready?", from one list.
import { findCondition, type Node, type ObjectsByKind, type Pod, type Workload } from '@dod/cluster';
import type { ListableResourceKind, ResourceListFilter, ResourceListQuery } from './parse-question.ts';

interface Row {
  line: string;
  is: Partial<Record<ResourceListFilter, boolean>>;
}

function podRow({ phase, reason, ready, deleting, statuses = [] }: Pod): Row {
  const restarts = statuses.reduce((sum, one) => sum + (one.restarts ?? 0), 0);
  const [trouble] = statuses.flatMap(({ state, ready: isReady }) => {
    if (isReady || !state || state.is === 'running') return [];
    return state.is === 'waiting' ? (state.reason ?? []) : state.exit.code === 0 ? [] : (state.exit.reason ?? []);
  });
  const status = deleting ? 'Terminating' : (reason ?? trouble ?? phase ?? 'Unknown');
  return {
    line: `${status}, ${ready ? 'Ready' : 'NotReady'}, restarts=${restarts}`,
    // A pod that has done its work is neither ready nor at fault.
    is: { ready, unready: !ready && phase !== 'Succeeded', pending: phase === 'Pending', restarting: restarts > 0 },
  };
}

function nodeRow(node: Node): Row {
  const ready = findCondition(node, 'Ready')?.status === 'True';
  const line = `${ready ? 'Ready' : 'NotReady'}${node.cordoned ? ', SchedulingDisabled' : ''}`;
  return { line, is: { ready, unready: !ready } };
}

function workloadRow({ ready = 0, desired = 0 }: Workload): Row {
  return { line: `${ready}/${desired} Ready`, is: { ready: ready >= desired, unready: ready < desired } };
}

const emptyRow = (): Row => ({ line: '', is: {} });

const ROWS: { [K in ListableResourceKind]: (object: ObjectsByKind[K]) => Row } = {
  Pod: podRow,
  Node: nodeRow,
  Deployment: workloadRow,
  StatefulSet: workloadRow,
  DaemonSet: workloadRow,
  Service: emptyRow,
  Namespace: emptyRow,
};

/** One line for each object that passes the filter, those in trouble first. */
export function formatResourceListRows<K extends ListableResourceKind>(
  { kind, filter }: ResourceListQuery & { kind: K },
  objects: ObjectsByKind[K][],
): string[] {
  const rowOf: (object: ObjectsByKind[K]) => Row = ROWS[kind];
  return objects
    .map((object) => ({ ...rowOf(object), path: [object.namespace, object.name].filter(Boolean).join('/') }))
    .filter(({ is }) => filter === 'all' || is[filter])
    .sort((one, other) => Number(other.is.unready ?? 0) - Number(one.is.unready ?? 0))
    .map(({ path, line }) => (line ? `${path}: ${line}` : path));
}
