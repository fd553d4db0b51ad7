// The simulator's kubelet: the status, log and events of a pod, from how its image is said to behave.
import type { Container, ContainerStatus, KubeObject, Pod } from './kube-object-types.ts';

/** How containers of an image behave in the simulator. By default they are healthy. */
export interface SimulatedImageBehaviour {
  /** It logs this line, exits with 1 and is in CrashLoopBackOff. */
  crashesWith?: string;
  /** It is OOM-killed under a memory limit below this many MiB. */
  needsMi?: number;
  /** It runs, and does not become ready. */
  unready?: boolean;
  /** Default: 4 if it fails, and otherwise 0. */
  restarts?: number;
}

const MEBIBYTES: Record<string, number> = { Ki: 1 / 1024, Mi: 1, Gi: 1024, M: 1e6 / 2 ** 20, G: 1e9 / 2 ** 20 };

function limitMi({ resources }: Container): number {
  const [, amount, unit = ''] = /^([\d.]+)(\w*)$/.exec(resources?.limits?.memory ?? '') ?? [];
  return amount ? Number(amount) * (MEBIBYTES[unit] ?? 2 ** -20) : Infinity;
}

export function simulateContainer(
  container: Container,
  behaviour: SimulatedImageBehaviour,
  startedAt: string,
): { log: string; status: ContainerStatus } {
  const { name, image } = container;
  const down = { name, image, ready: false, started: false, lastState: {} };
  const killed = limitMi(container) < (behaviour.needsMi ?? 0);
  if (!killed && behaviour.crashesWith === undefined) {
    const up = { ready: !behaviour.unready, started: true, state: { running: { startedAt } } };
    return { log: 'starting\nlistening on :8080\n', status: { ...down, ...up, restartCount: behaviour.restarts ?? 0 } };
  }
  const exit = killed ? { reason: 'OOMKilled', exitCode: 137 } : { reason: 'Error', exitCode: 1 };
  return {
    log: `starting\n${killed ? 'loading the cache' : behaviour.crashesWith}\n`,
    status: {
      ...down,
      restartCount: behaviour.restarts ?? 4,
      state: { waiting: { reason: 'CrashLoopBackOff', message: `back-off 1m20s restarting failed container=${name}` } },
      lastState: { terminated: { ...exit, startedAt, finishedAt: startedAt } },
    },
  };
}

export function buildPodStatus(
  containerStatuses: ContainerStatus[],
  startTime: string,
): Pod['status'] & Record<string, unknown> {
  const ready = containerStatuses.every((one) => one.ready) ? 'True' : 'False';
  const conditions = Object.entries({
    PodScheduled: 'True',
    Initialized: 'True',
    ContainersReady: ready,
    Ready: ready,
  });
  return {
    phase: 'Running',
    startTime,
    conditions: conditions.map(([type, status]) => ({ type, status, lastTransitionTime: startTime })),
    containerStatuses,
  };
}

export function buildBackOffEvent(
  { metadata: { name, namespace, uid, creationTimestamp } }: Pod,
  status: ContainerStatus,
): KubeObject & Record<string, unknown> {
  return {
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { name: `${name}.${status.name}`, namespace },
    involvedObject: { kind: 'Pod', name, namespace, uid, fieldPath: `spec.containers{${status.name}}` },
    type: 'Warning',
    reason: 'BackOff',
    message: `Back-off restarting failed container ${status.name} in pod ${name}`,
    count: 4,
    firstTimestamp: creationTimestamp,
    lastTimestamp: creationTimestamp,
  };
}
