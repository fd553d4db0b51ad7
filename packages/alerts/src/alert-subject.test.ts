import { describe, expect, it } from '@jest/globals';
import { findAlertSubject, getAlertGroupKey } from './alert-subject.ts';
import { guessPodOwner } from './guess-owner-from-name.ts';

const group = (labels: Record<string, string>) =>
  getAlertGroupKey({ name: labels.alertname ?? 'Alert', labels }, findAlertSubject(labels));

/** What Prometheus adds to everything that kube-state-metrics exports. */
const stateMetrics = {
  job: 'kube-state-metrics',
  service: 'kps-kube-state-metrics',
  container: 'kube-state-metrics',
  instance: '10.1.0.7:8080',
  pod: 'kps-kube-state-metrics-6d9c7b5f8d-x7k2p',
};
const nodeExporter = {
  job: 'node-exporter',
  namespace: 'monitoring',
  service: 'kps-prometheus-node-exporter',
  container: 'node-exporter',
  pod: 'kps-prometheus-node-exporter-w5z8q',
};

describe('ownerOfPod', () => {
  it.each([
    ['cart-7d9f8b6c54-x2k4p', 'cart'],
    ['cart-api-v2-bcdfghjkl-zzzzz', 'cart-api-v2'],
    ['cart-5d9f-x2', 'cart'],
    ['cart-7d9f8b6c5-abcde', 'cart'],
    ['postgres-0', 'postgres'],
    ['redis-6379-12', 'redis-6379'],
    ['fluent-bit-w5z8q', 'fluent-bit'],
    ['log-shppr-w5z8q', 'log-shppr'],
    ['shard-0001-w5z8q', 'shard-0001'],
    ['backup-29984160-k8x2m', 'backup'],
    [
      'a-very-long-deployment-name-that-nearly-fills-it-up-7d9f8bx2k4p',
      'a-very-long-deployment-name-that-nearly-fills-it-up',
    ],
    ['debug-shell', 'debug-shell'],
    ['kube-apiserver-master', 'kube-apiserver-master'],
    ['api-2024-cache', 'api-2024-cache'],
  ])('%s belongs to %s', (pod, owner) => {
    expect(guessPodOwner(pod)).toBe(owner);
  });
});

describe('stock kube-prometheus alerts', () => {
  it('about one workload share a group', () => {
    const shop = { ...stateMetrics, namespace: 'shop' };
    const groups = [
      { ...shop, alertname: 'KubePodCrashLooping', pod: 'cart-7d9f8b6c54-x2k4p', container: 'api' },
      { alertname: 'KubePodNotReady', namespace: 'shop', pod: 'cart-5c6b7d8f9-m9t4w' },
      { ...shop, alertname: 'KubeDeploymentReplicasMismatch', deployment: 'cart' },
      { ...shop, alertname: 'KubeHpaMaxedOut', horizontalpodautoscaler: 'cart' },
      { alertname: 'TargetDown', namespace: 'shop', job: 'cart', service: 'cart' },
      {
        alertname: 'CPUThrottlingHigh',
        namespace: 'shop',
        pod: 'cart-7d9f8b6c54-x2k4p',
        service: 'kps-kubelet',
        node: 'n1',
      },
      {
        ...stateMetrics,
        alertname: 'Custom',
        namespace: 'monitoring',
        exported_namespace: 'shop',
        exported_pod: 'cart-7d9f8b6c54-x2k4p',
      },
    ].map(group);
    expect(new Set(groups)).toEqual(new Set(['shop/cart']));
  });

  it.each([
    [
      { ...stateMetrics, namespace: 'shop', statefulset: 'db' },
      { kind: 'StatefulSet', namespace: 'shop', name: 'db' },
    ],
    [
      { ...stateMetrics, namespace: 'ops', job_name: 'backup-29984160' },
      { kind: 'CronJob', namespace: 'ops', name: 'backup' },
    ],
    [
      { ...stateMetrics, namespace: 'ops', job_name: 'migrate' },
      { kind: 'Job', namespace: 'ops', name: 'migrate' },
    ],
    [
      { ...stateMetrics, namespace: 'monitoring', alertname: 'KubeNodeNotReady', node: 'n1' },
      { kind: 'Node', name: 'n1' },
    ],
    [
      { ...nodeExporter, instance: '10.0.0.5:9100' },
      { kind: 'Node', name: '10.0.0.5' },
    ],
    [
      { ...nodeExporter, instance: '[fd00::5]:9100' },
      { kind: 'Node', name: 'fd00::5' },
    ],
    [
      { ...nodeExporter, instance: 'n1' },
      { kind: 'Node', name: 'n1' },
    ],
    [
      { job: 'kubelet', namespace: 'kube-system', service: 'kps-kubelet', node: 'n1' },
      { kind: 'Node', name: 'n1' },
    ],
    [
      { job: 'kubelet', namespace: 'shop', service: 'kps-kubelet', node: 'n1', persistentvolumeclaim: 'data' },
      { kind: 'PersistentVolumeClaim', namespace: 'shop', name: 'data' },
    ],
    [{ ...stateMetrics, namespace: 'monitoring', alertname: 'KubeCPUOvercommit' }, undefined],
  ])('name the workload, not the exporter: %#', (labels, subject) => {
    expect(findAlertSubject(labels)).toEqual(subject);
  });

  it('can be about the exporter itself', () => {
    expect(group({ ...stateMetrics, alertname: 'KubePodCrashLooping', namespace: 'monitoring' })).toBe(
      'monitoring/kps-kube-state-metrics',
    );
  });
});

describe('alerts with no workload', () => {
  it.each([
    [{ alertname: 'HighErrorRate', service: 'checkout' }, 'service checkout'],
    [{ alertname: 'HighErrorRate', service: 'checkout', env: 'staging' }, 'service checkout in staging'],
    [{ alertname: 'DiskFull', instance: 'db-7:9104', job: 'mysql' }, 'host db-7'],
    [
      { alertname: 'ProbeFailed', instance: 'https://shop.example.com/health', job: 'blackbox-exporter' },
      'host https://shop.example.com/health',
    ],
    [{ alertname: 'OrdersDropped', market: 'sg' }, 'alert OrdersDropped'],
    [{ alertname: 'DatasourceNoData', rulename: 'SlowCheckout' }, 'alert SlowCheckout/DatasourceNoData'],
  ])('%j is grouped as %s', (labels, expected) => {
    expect(group(labels)).toBe(expected);
  });
});
