// Answers such as "which pods are not ready?", from one list.
import { findCondition, type Node, type ObjectsByKind, type Pod, type Workload } from '@dod/cluster';
import type { ListableKind, ListFilter, QuestionQuery } from '@dod/questions';

export type ListedObject = ObjectsByKind[Exclude<ListableKind, 'Workload'>];

interface Row {
  line: string;
  is: Partial<Record<ListFilter, boolean>>;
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
    is: {
      ready,
      unready: !ready && phase !== 'Succeeded',
      pending: phase === 'Pending',
      restarting: restarts > 0,
      // Between restarts, a container that keeps crashing shows only its last exit.
      'crash-loop': !ready && statuses.some((one) => !one.ready && (one.restarts ?? 0) > 0),
      'out-of-memory': statuses.some(
        ({ state, previous }) => (state?.is === 'terminated' ? state.exit : previous)?.reason === 'OOMKilled',
      ),
      'image-pull': /ImagePull|ImageName/.test(status),
      evicted: reason === 'Evicted',
    },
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

function toRow(object: ListedObject): Row {
  if (object.kind === 'Pod') return podRow(object as Pod);
  if (object.kind === 'Node') return nodeRow(object as Node);
  return object.kind === 'Service' || object.kind === 'Namespace'
    ? { line: '', is: {} }
    : workloadRow(object as Workload);
}

/** One line for each object that passes the filter, those in trouble first. */
export function formatResourceListRows(
  { filter = 'all', isInverted = false }: QuestionQuery,
  objects: ListedObject[],
): string[] {
  return objects
    .map((object) => ({ ...toRow(object), path: [object.namespace, object.name].filter(Boolean).join('/') }))
    .filter(({ is }) => filter === 'all' || (is[filter] ?? false) !== isInverted)
    .sort((one, other) => Number(other.is.unready ?? 0) - Number(one.is.unready ?? 0))
    .map(({ path, line }) => (line ? `${path}: ${line}` : path));
}
