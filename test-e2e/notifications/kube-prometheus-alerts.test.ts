// A night of the alerts that kube-prometheus ships with, labelled as its Prometheus labels them.
import { HOUR_MS, MINUTE_MS } from '@dod/runtime';
import { expect, it } from '@jest/globals';
import { eventually, startOnCallSystem } from '../harness/index.ts';
import { startKubernetes } from '../stand-ins/kubernetes.ts';
import { startWebhookReceiver } from '../stand-ins/webhook-receiver.ts';

const prometheus = { prometheus: 'monitoring/k8s' };
const stateMetrics = {
  ...prometheus,
  job: 'kube-state-metrics',
  container: 'kube-rbac-proxy-main',
  instance: '10.42.0.9:8443',
  pod: 'kube-state-metrics-6d9c7b5f8d-x7k2p',
  service: 'kube-state-metrics',
};
const nodeExporter = {
  ...prometheus,
  job: 'node-exporter',
  namespace: 'monitoring',
  pod: 'node-exporter-w5z8q',
  instance: 'worker-2',
};
const kubelet = { ...prometheus, job: 'kubelet', service: 'kubelet', node: 'worker-1', metrics_path: '/metrics' };
const alert = (alertname: string, severity: string, labels: object) => ({ alertname, severity, ...labels });

it('wakes someone only for what is critical', async () => {
  let now = () => new Date();
  const [cluster, receiver] = await Promise.all([startKubernetes({ clock: () => now() }), startWebhookReceiver()]);
  const system = await startOnCallSystem({ kubeconfig: cluster.kubeconfig, config: { webhooks: [receiver.webhook] } });
  now = system.clock.now;

  const watchdog = alert('Watchdog', 'none', prometheus);
  /** Watchdog repeats each hour here, which keeps the test short. */
  async function hours(count: number) {
    for (let hour = 0; hour < count; hour++) {
      await system.passTime(HOUR_MS);
      await system.fire(watchdog);
    }
  }
  const pages = () =>
    receiver.messages.filter(({ kind, event }) => kind === 'page' && event !== 'repeat').map(({ title }) => title);

  try {
    await system.jumpClock(12 * HOUR_MS);
    cluster.deploy({ namespace: 'shop', name: 'search' }, 24 * 60);
    await system.fire(watchdog, alert('InfoInhibitor', 'none', { ...prometheus, namespace: 'shop' }));

    // 22:00: throttling comes and goes, as it does every night.
    const throttled = alert('CPUThrottlingHigh', 'info', {
      namespace: 'shop',
      pod: cluster.list('Pod', 'shop')[0].metadata.name,
      container: 'app',
    });
    for (let flap = 0; flap < 5; flap++) {
      await system.fire(throttled);
      await system.resolve(throttled);
    }
    await hours(1);

    // 23:00: a release crashes, while the old pods go on serving.
    cluster.badRollout({ namespace: 'shop', name: 'cart' });
    const crashing = cluster
      .list('Pod', 'shop')
      .map(({ metadata }) => metadata.name)
      .findLast((name) => name.startsWith('cart-'));
    await system.fire(
      alert('KubePodCrashLooping', 'warning', {
        ...stateMetrics,
        namespace: 'shop',
        pod: crashing,
        container: 'app',
        reason: 'CrashLoopBackOff',
      }),
    );
    await system.fire(
      alert('KubePodNotReady', 'warning', { ...prometheus, namespace: 'shop', pod: crashing }),
      alert('KubeDeploymentReplicasMismatch', 'warning', { ...stateMetrics, namespace: 'shop', deployment: 'cart' }),
      alert('KubeDeploymentRolloutStuck', 'warning', { ...stateMetrics, namespace: 'shop', deployment: 'cart' }),
      alert('TargetDown', 'warning', { ...prometheus, namespace: 'shop', job: 'cart', service: 'cart' }),
    );
    await hours(2);

    // 01:00: two runs of a CronJob fail, and a node and a volume raise warnings.
    await system.fire(
      alert('KubeJobFailed', 'warning', {
        ...stateMetrics,
        namespace: 'ops',
        job_name: 'backup-29984160',
        condition: 'true',
      }),
      alert('KubeJobFailed', 'warning', {
        ...stateMetrics,
        namespace: 'ops',
        job_name: 'backup-29984220',
        condition: 'true',
      }),
      alert('NodeClockNotSynchronising', 'warning', nodeExporter),
      alert('NodeFilesystemSpaceFillingUp', 'warning', { ...nodeExporter, device: '/dev/sda1', mountpoint: '/' }),
      alert('KubePersistentVolumeFillingUp', 'warning', {
        ...kubelet,
        namespace: 'shop',
        persistentvolumeclaim: 'orders-data',
      }),
      alert('KubeCPUOvercommit', 'warning', prometheus),
    );
    await hours(2);
    expect(await system.notifications('page')).toEqual([]);

    // 03:00: the volume is about to be full. The person on call wakes, acknowledges, and sleeps again.
    const full = alert('KubePersistentVolumeFillingUp', 'critical', {
      ...kubelet,
      namespace: 'shop',
      persistentvolumeclaim: 'orders-data',
    });
    await system.fire(full);
    const [page] = await system.notifications('page');
    await system.passTime(5 * MINUTE_MS);
    await system.actOnIncident('ack', {}, undefined, page!.incidentId);
    await system.resolve(full, { ...full, severity: 'warning' });
    await hours(5);

    await eventually(() =>
      expect(pages()).toEqual(['KubePersistentVolumeFillingUp on PersistentVolumeClaim shop/orders-data']),
    );
    expect((await system.incidents()).map(({ title, alertCount, state }) => [title, alertCount, state])).toEqual([
      ['CPUThrottlingHigh on shop/search', 1, 'RESOLVED'],
      ['KubePodCrashLooping on shop/cart', 5, 'WAITING_CONFIRM'],
      ['KubeJobFailed on ops/backup', 2, 'DOD_NOTIFIED'],
      ['NodeClockNotSynchronising on Node worker-2', 2, 'DOD_NOTIFIED'],
      ['KubePersistentVolumeFillingUp on PersistentVolumeClaim shop/orders-data', 2, 'RESOLVED'],
      ['KubeCPUOvercommit', 1, 'DOD_NOTIFIED'],
    ]);
    expect(cluster.writes).toEqual([]);

    // 09:05: the working day begins, and what waited escalates.
    await hours(1);
    expect((await system.notifications('page')).map(({ event }) => event)).toEqual([
      'severity_raised',
      'repeat',
      'no_response',
      'no_response',
      'no_response',
    ]);
  } finally {
    await system.stop();
    await Promise.all([cluster.stop(), receiver.stop()]);
  }
});
