import type { Fault } from '../fault.ts';
import {
  barePod,
  caller,
  claim,
  configMap,
  container,
  cronJob,
  dies,
  disruptionBudget,
  httpProbe,
  ingress,
  job,
  mounting,
  networkPolicy,
  quota,
  repeats,
  server,
  serves,
  service,
  storageClass,
  workload,
} from '../manifests.ts';
import { shop } from '../shop.ts';
import { event, inPhase, kubectl, lasts, logged, node, ready, restarted, waiting } from '../steps.ts';

/** Fails on its first run in a pod, and then works. */
const once = (failure: string) =>
  mounting({ emptyDir: {} }, { script: `[ -e /data/ran ] || { touch /data/ran; ${failure}; }; ${serves()}` });
export const control = (name: string, ...steps: Fault['steps']): Fault => ({ name, steps, finds: null });

export const healthy: Fault[] = [
  control('working-chain', ...shop, [ingress('public', 'web', 80)], logged('web', /200$/)),
  control(
    'noisy-logs',
    [
      server(
        'api',
        {},
        repeats(
          'ERROR card declined for order 4417',
          'WARN slow query took 1200ms',
          'ERROR write: connection reset by peer',
          'ERROR login failed: wrong password for customer 81',
          'java.lang.IllegalStateException: basket is empty',
          '\tat com.example.Basket.total(Basket.java:40)',
        ),
      ),
      service('api'),
    ],
    logged('api', /declined/, 5),
  ),
  control(
    'old-restart',
    [workload('api', once(dies('FATAL lock is held')))],
    restarted('api', 1),
    ready('api'),
    lasts(75),
  ),
  control(
    'dependency-came-up-late',
    [service('stock'), caller('web', 'STOCK_URL', 'http://stock/')],
    logged('web', /ERROR/),
    [server('stock')],
    logged('web', /200$/, 8),
  ),
  control(
    'config-arrived-late',
    [workload('api', mounting({ configMap: { name: 'settings' } }))],
    event(/^FailedMount.*settings/),
    [configMap('settings', { mode: 'live' })],
    ready('api'),
  ),
  control(
    'bad-image-rolled-back',
    [workload('api')],
    ready('api'),
    [workload('api', { container: { image: 'registry.lab/app:404' } })],
    waiting('api', /ImagePull/),
    kubectl('rollout', 'undo', 'deployment/api'),
    ready('api'),
  ),
  control(
    'completed-work',
    [job('seed', { script: 'echo done' }), barePod('check', { script: 'true', pod: { restartPolicy: 'Never' } })],
    event(/^Completed/),
    inPhase('check', 'Succeeded'),
  ),
  control(
    'cron-job-failed-then-succeeded',
    [cronJob('sync', { script: dies('ERROR feed is not ready') })],
    kubectl('create', 'job', 'sync-1', '--from=cronjob/sync'),
    event(/^BackoffLimitExceeded/),
    [cronJob('sync', { script: 'echo synced' })],
    kubectl('create', 'job', 'sync-2', '--from=cronjob/sync'),
    event(/^Completed/),
  ),
  control(
    'rollout-in-progress',
    [server('api', { container: { readinessProbe: httpProbe() } }), service('api')],
    ready('api'),
    [server('api', { script: `echo warming up; sleep 60; ${serves()}`, container: { readinessProbe: httpProbe() } })],
    lasts(12),
  ),
  control(
    'slow-init-container',
    [workload('api', { pod: { initContainers: [container('fetch', 'echo fetching; sleep 60')] } })],
    event(/^Started/),
    lasts(5),
  ),
  control(
    'idle-by-design',
    [
      workload('standby', { replicas: 0 }),
      cronJob('yearly', {}, { suspend: true }),
      workload('gpu-driver', { kind: 'DaemonSet', pod: { nodeSelector: { gpu: 'true' } } }),
    ],
    lasts(10),
  ),
  control(
    'quota-full-but-refusing-nothing',
    [quota('team', { pods: '1', services: '5' }), workload('api'), disruptionBudget('api', { maxUnavailable: 1 })],
    ready('api'),
  ),
  control(
    'unusual-services',
    [
      workload('api', { script: serves() }),
      service('api'),
      service('peers', {}, { clusterIP: 'None', selector: { app: 'api' } }),
      service('by-hand', {}, { selector: undefined }),
      service('partner', {}, { type: 'ExternalName', externalName: 'partner.example.com', selector: undefined }),
    ],
    ready('api'),
    lasts(10),
  ),
  control(
    'policy-admits-its-caller',
    [
      server('stock'),
      service('stock'),
      networkPolicy('stock', {
        podSelector: { matchLabels: { app: 'stock' } },
        ingress: [{ from: [{ podSelector: { matchLabels: { app: 'web' } } }] }],
      }),
    ],
    ready('stock'),
    [caller('web', 'STOCK_URL', 'http://stock/')],
    logged('web', /200$/),
  ),
  control(
    'optional-config-and-unused-claim',
    [
      storageClass('lazy', { volumeBindingMode: 'WaitForFirstConsumer' }),
      claim('later', 'lazy'),
      workload('api', mounting({ secret: { secretName: 'extras', optional: true } })),
    ],
    ready('api'),
  ),
  {
    ...control(
      'cordoned-spare-node',
      node('spare-1', { spec: { unschedulable: true } }),
      [workload('api')],
      ready('api'),
    ),
    reach: 'adds-nodes',
  },
];
