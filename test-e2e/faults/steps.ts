// What a fault does and waits for. Each wait is on what Kubernetes shows, never on a diagnosis.
import { setTimeout as sleep } from 'node:timers/promises';
import type { FaultNamespace, FaultStep } from './fault.ts';
import { manifest } from './manifests.ts';

const listPods = async (lab: FaultNamespace, app: string) =>
  (await lab.list('pods')).filter((pod) => pod.metadata.labels?.app === app);

export const waitForPod =
  (app: string, test: (pod: any) => unknown): FaultStep =>
  (lab) =>
    lab.waitUntil(`a pod of ${app}`, async () => (await listPods(lab, app)).some(test));

const waitForContainer = (app: string, test: (status: any) => unknown) =>
  waitForPod(app, ({ status }) =>
    [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])].some(test),
  );

export const waitForRestarts = (app: string, times = 2) =>
  waitForContainer(app, (status) => status.restartCount >= times);
export const waitForWaitingReason = (app: string, reason: RegExp) =>
  waitForContainer(app, ({ state }) => reason.test(state.waiting?.reason ?? ''));
export const waitForPhase = (app: string, phase: string) => waitForPod(app, ({ status }) => status.phase === phase);

const isReady = (pod: any) => pod.status.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True');

export const waitForReady =
  (...apps: string[]): FaultStep =>
  async (lab) => {
    for (const app of apps) {
      await lab.waitUntil(`${app} to be ready`, async () => {
        const pods = await listPods(lab, app);
        return pods.length > 0 && pods.every(isReady);
      });
    }
  };

/** Waits until events whose `reason: message` matches have happened so many times. */
export const waitForEvent =
  (pattern: RegExp, times = 1): FaultStep =>
  (lab) =>
    lab.waitUntil(`the event ${pattern}`, async () => {
      const matching = (await lab.list('events')).filter((one) => pattern.test(`${one.reason}: ${one.message}`));
      return matching.reduce((sum, one) => sum + (one.count ?? 1), 0) >= times;
    });

export const waitForLog =
  (app: string, pattern: RegExp, times = 4): FaultStep =>
  (lab) =>
    lab.waitUntil(`${app} to log ${pattern}`, async () => {
      const logs = await Promise.all((await listPods(lab, app)).map((pod) => lab.log(pod.metadata.name)));
      return logs.some((log) => log.split('\n').filter((line) => pattern.test(line)).length >= times);
    });

/** Waits a fixed time, for a state that is a fault only once it has lasted. */
export const waitSeconds =
  (seconds: number): FaultStep =>
  () =>
    sleep(seconds * 1000);

export const waitForFailedScheduling = [waitForEvent(/^FailedScheduling/), waitSeconds(10)];

export const kubectl =
  (...args: string[]): FaultStep =>
  (lab) =>
    lab.kubectl(args);

export const freezeProgram =
  (program: string): FaultStep =>
  async (lab) =>
    lab.freeze(program);

export interface NodeOptions {
  spec?: object;
  /** In place of the healthy ones of the same type. */
  conditions?: { type: string; status: string; reason: string; message: string }[];
  /** Nothing renews its lease, so the cluster soon marks it as unreachable. */
  silent?: boolean;
}

/** A node with no kubelet, and the label `pool: name`. It has a status and a heartbeat, and runs nothing. */
export function addFakeNode(name: string, { spec = {}, conditions = [], silent }: NodeOptions): FaultStep {
  return async (lab) => {
    const now = new Date().toISOString();
    const healthy = [
      { type: 'MemoryPressure', status: 'False', reason: 'KubeletHasSufficientMemory' },
      { type: 'DiskPressure', status: 'False', reason: 'KubeletHasNoDiskPressure' },
      { type: 'Ready', status: 'True', reason: 'KubeletReady' },
    ];
    const capacity = { cpu: '8', memory: '32Gi', pods: '110' };
    const status = {
      capacity,
      allocatable: capacity,
      conditions: healthy.map((usual) => ({
        ...(conditions.find(({ type }) => type === usual.type) ?? usual),
        lastHeartbeatTime: now,
        lastTransitionTime: now,
      })),
    };
    const labels = { pool: name, 'kubernetes.io/hostname': name };
    await lab.apply([manifest('v1', 'Node', name, { spec, status }, { labels })]);
    if (silent) return;
    lab.repeat(() => {
      const lease = { holderIdentity: name, renewTime: new Date().toISOString().replace('Z', '000Z') };
      return lab.apply([
        manifest('coordination.k8s.io/v1', 'Lease', name, { spec: lease }, { namespace: 'kube-node-lease' }),
      ]);
    });
  };
}
