// Selects the lines of an object's description that matter for a diagnosis. The rest stay in the archive.
import type { ClusterEvent, ClusterObject, ContainerStatus, Pod, StatusCondition, Workload } from '@dod/cluster';

const MOST_WARNINGS = 3;
/** These conditions are healthy when true. All others, such as DiskPressure, are unhealthy when true. */
const GOOD_WHEN_TRUE =
  /Ready|^(?:Available|Progressing|Initialized|PodScheduled|Complete|SuccessCriteriaMet|AbleToScale|ScalingActive)$/;
/** These only repeat what a pod's containers say. */
const OF_CONTAINERS = /^(?:Ready|ContainersReady|Initialized|PodReadyToStartContainers)$/;

export const isUnhealthyCondition = ({ type, status }: StatusCondition): boolean =>
  (status === 'True') !== GOOD_WHEN_TRUE.test(type);

const isDone = ({ state }: ContainerStatus): boolean => state?.is === 'terminated' && state.exit.code === 0;

/** A container that has not started yet is waiting on something else, so it is not the one at fault. */
const isNotStarted = ({ state }: ContainerStatus): boolean =>
  state?.is === 'waiting' && /^(?:PodInitializing|ContainerCreating)$/.test(state.reason ?? '');

export const isContainerFailing = (status: ContainerStatus): boolean =>
  !isDone(status) && !isNotStarted(status) && (status.ready === false || Boolean(status.restarts));

function containerPaths({ name, state, previous }: ContainerStatus, warnings: string): string[] {
  const spec = `spec.containers[${name}]`;
  const exit = state?.is === 'terminated' ? state.exit : previous;
  const probes = ['liveness', 'readiness', 'startup'].filter((probe) => warnings.includes(`${probe} probe`));
  return [
    `statuses[${name}]`,
    ...(state?.is === 'waiting' && state.reason !== 'CrashLoopBackOff' ? [`statuses[${name}].state`] : []),
    state?.is === 'terminated' ? `statuses[${name}].state.exit` : `statuses[${name}].previous`,
    ...(exit?.reason === 'OOMKilled' ? [`${spec}.limits`] : []),
    ...probes.map((probe) => `${spec}.probes.${probe}`),
  ];
}

function podPaths({ statuses = [], spec }: Pod, events: ClusterEvent[]): string[] {
  const warnings = events.map(({ message }) => message.toLowerCase()).join('\n');
  const running = spec?.containers.filter(({ role }) => role === 'main') ?? [];
  return [
    ...statuses.filter(isContainerFailing).flatMap((status) => containerPaths(status, warnings)),
    ...(warnings.includes('insufficient') ? running.map(({ name }) => `spec.containers[${name}].requests`) : []),
  ];
}

/** Returns the latest warning of each reason, newest first, without those that repeat a container's status. */
export function selectRelevantEvents(object: ClusterObject, events: ClusterEvent[]): ClusterEvent[] {
  const { statuses = [] } = object as Pod;
  const told = statuses.flatMap(({ state }) => (state?.is === 'waiting' ? (state.message ?? []) : []));
  const latest = new Map<string, ClusterEvent>();
  for (const event of events.toReversed()) {
    // The kubelet follows the cause of a failure with a bare `Error: ErrImagePull`.
    const isEcho = /^Error: \w+$/.test(event.message) || told.some((message) => event.message.endsWith(message));
    const key = `${event.reason} ${event.message.split(' ', 1)[0]}`;
    if (event.warning && !isEcho && !latest.has(key)) latest.set(key, event);
  }
  const warnings = [...latest.values()];
  // What a pending claim waits for is told only in a normal event.
  if (warnings.length === 0 && (object as Pod).phase === 'Pending') return events.slice(-1);
  const causes = warnings.filter(({ reason }) => reason !== 'BackOff');
  return (statuses.some(isContainerFailing) ? causes : warnings).slice(0, MOST_WARNINGS);
}

/** Tells, by the path that begins a line, whether the summary keeps it. `events` are those that it keeps. */
export function createSummaryFieldFilter(object: ClusterObject, events: ClusterEvent[]): (path: string) => boolean {
  const { conditions = [], template } = object as Workload;
  const isPod = object.kind === 'Pod';
  const bad = conditions.filter(
    (condition) =>
      isUnhealthyCondition(condition) &&
      !(isPod && OF_CONTAINERS.test(condition.type)) &&
      !events.some(({ message }) => message === condition.message),
  );
  const paths = new Set([
    ...bad.map(({ type }) => `conditions[${type}]`),
    ...(isPod ? podPaths(object as Pod, events) : []),
    ...(template?.containers.map(({ name }) => `template.containers[${name}]`) ?? []),
  ]);
  const isBulky = isPod || template !== undefined;
  return (path) => paths.has(path) || (!isBulky && !/^(?:labels|conditions|createdAt|owner)/.test(path));
}
