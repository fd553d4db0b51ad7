// Controls that had a fault, and are well again.
import type { Fault } from '../fault.ts';
import {
  caller,
  configMap,
  container,
  cronJob,
  dies,
  httpProbe,
  mounting,
  print,
  server,
  serves,
  service,
  workload,
} from '../manifests.ts';
import { control } from '../shapes.ts';
import { event, kubectl, lasts, logged, ready, restarted, waiting } from '../steps.ts';

/** Fails on its first run in a pod, and then works. */
const once = (failure: string) =>
  mounting({ emptyDir: {} }, { script: `[ -e /data/ran ] || { touch /data/ran; ${failure}; }; ${serves()}` });

export const recovered: Fault[] = [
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
    'cron-job-failed-then-succeeded',
    [cronJob('sync', { script: dies('ERROR feed is not ready') })],
    kubectl('create', 'job', 'sync-1', '--from=cronjob/sync'),
    event(/^BackoffLimitExceeded/),
    [cronJob('sync', { script: 'echo synced' })],
    kubectl('create', 'job', 'sync-2', '--from=cronjob/sync'),
    event(/^Completed/),
  ),
  control(
    'init-waited-and-got-through',
    [
      workload('orders', {
        pod: {
          initContainers: [
            container(
              'wait',
              'until timeout 3 wget -q -O /dev/null http://stock/; do echo "ERROR stock is not reachable"; sleep 2; done',
            ),
          ],
        },
      }),
    ],
    lasts(12),
    [server('stock'), service('stock')],
    ready('stock', 'orders'),
  ),
  control(
    'client-recovered-from-a-late-backend',
    [caller('mobile-api', 'FEED_URL', 'http://feed/')],
    logged('mobile-api', /ERROR/),
    [server('feed'), service('feed')],
    logged('mobile-api', /INFO GET/, 5),
  ),
  control(
    'slow-server-became-ready-after-warnings',
    [
      server('graph', {
        script: `${print('WARN cache is cold', 'ERROR snapshot not found, rebuilding')}; sleep 12; ${serves()}`,
        container: { readinessProbe: httpProbe() },
      }),
      service('graph'),
    ],
    ready('graph'),
    lasts(3),
  ),
];
