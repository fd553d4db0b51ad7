// What a fault does and waits for. Each wait is on what Kubernetes shows, never on a diagnosis.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Plot, Step } from './fault.ts';
import { object } from './manifests.ts';

const podsOf = async (plot: Plot, app: string) =>
  (await plot.list('pods')).filter((pod) => pod.metadata.labels?.app === app);

export const podWhere =
  (app: string, test: (pod: any) => unknown): Step =>
  (plot) =>
    plot.until(`a pod of ${app}`, async () => (await podsOf(plot, app)).some(test));

const containerWhere = (app: string, test: (status: any) => unknown) =>
  podWhere(app, ({ status }) =>
    [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])].some(test),
  );

export const restarted = (app: string, times = 2) => containerWhere(app, (status) => status.restartCount >= times);
export const waiting = (app: string, reason: RegExp) =>
  containerWhere(app, ({ state }) => reason.test(state.waiting?.reason ?? ''));
export const inPhase = (app: string, phase: string) => podWhere(app, ({ status }) => status.phase === phase);

const isReady = (pod: any) => pod.status.conditions?.some(({ type, status }) => type === 'Ready' && status === 'True');

export const ready =
  (...apps: string[]): Step =>
  async (plot) => {
    for (const app of apps) {
      await plot.until(`${app} to be ready`, async () => {
        const pods = await podsOf(plot, app);
        return pods.length > 0 && pods.every(isReady);
      });
    }
  };

/** Waits until events whose `reason: message` matches have happened so many times. */
export const event =
  (pattern: RegExp, times = 1): Step =>
  (plot) =>
    plot.until(`the event ${pattern}`, async () => {
      const matching = (await plot.list('events')).filter((one) => pattern.test(`${one.reason}: ${one.message}`));
      return matching.reduce((sum, one) => sum + (one.count ?? 1), 0) >= times;
    });

export const logged =
  (app: string, pattern: RegExp, times = 4): Step =>
  (plot) =>
    plot.until(`${app} to log ${pattern}`, async () => {
      const logs = await Promise.all((await podsOf(plot, app)).map((pod) => plot.log(pod.metadata.name)));
      return logs.some((log) => log.split('\n').filter((line) => pattern.test(line)).length >= times);
    });

/** For a state that is a fault only because it has lasted. */
export const lasts =
  (seconds: number): Step =>
  () =>
    sleep(seconds * 1000);

export const unscheduled = [event(/^FailedScheduling/), lasts(10)];

export const kubectl =
  (...args: string[]): Step =>
  (plot) =>
    plot.kubectl(args);

export const freeze =
  (program: string): Step =>
  async (plot) =>
    plot.freeze(program);

export interface NodeOptions {
  spec?: object;
  /** In place of the healthy ones of the same type. */
  conditions?: { type: string; status: string; reason: string; message: string }[];
  /** Nothing renews its lease, so the cluster soon gives it up. */
  silent?: boolean;
}

/** A node with no kubelet, and the label `pool: name`. It has a status and a heartbeat, and runs nothing. */
export function node(name: string, { spec = {}, conditions = [], silent }: NodeOptions): Step {
  return async (plot) => {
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
    await plot.apply([object('v1', 'Node', name, { spec, status }, { labels })]);
    if (silent) return;
    plot.keep(() => {
      const lease = { holderIdentity: name, renewTime: new Date().toISOString().replace('Z', '000Z') };
      return plot.apply([
        object('coordination.k8s.io/v1', 'Lease', name, { spec: lease }, { namespace: 'kube-node-lease' }),
      ]);
    });
  };
}
