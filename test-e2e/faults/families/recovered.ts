// Healthy namespaces that had a fault earlier.

import { healthyCase } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import {
  configMap,
  container,
  crashScript,
  cronJob,
  httpProbe,
  httpServer,
  httpServerScript,
  pollingClient,
  printScript,
  service,
  withVolume,
  workload,
} from '../manifests.ts';
import {
  kubectl,
  waitForEvent,
  waitForLog,
  waitForReady,
  waitForRestarts,
  waitForWaitingReason,
  waitSeconds,
} from '../steps.ts';

/** Fails on its first run in a pod, and then works. */
const once = (failure: string) =>
  withVolume(
    { emptyDir: {} },
    { script: `[ -e /data/ran ] || { touch /data/ran; ${failure}; }; ${httpServerScript()}` },
  );

export const recovered: Fault[] = [
  healthyCase(
    'old-restart',
    [workload('api', once(crashScript('FATAL lock is held')))],
    waitForRestarts('api', 1),
    waitForReady('api'),
    waitSeconds(75),
  ),
  healthyCase(
    'dependency-came-up-late',
    [service('stock'), pollingClient('web', 'STOCK_URL', 'http://stock/')],
    waitForLog('web', /ERROR/),
    [httpServer('stock')],
    waitForLog('web', /200$/, 8),
  ),
  healthyCase(
    'config-arrived-late',
    [workload('api', withVolume({ configMap: { name: 'settings' } }))],
    waitForEvent(/^FailedMount.*settings/),
    [configMap('settings', { mode: 'live' })],
    waitForReady('api'),
  ),
  healthyCase(
    'bad-image-rolled-back',
    [workload('api')],
    waitForReady('api'),
    [workload('api', { container: { image: 'registry.lab/app:404' } })],
    waitForWaitingReason('api', /ImagePull/),
    kubectl('rollout', 'undo', 'deployment/api'),
    waitForReady('api'),
  ),
  healthyCase(
    'cron-job-failed-then-succeeded',
    [cronJob('sync', { script: crashScript('ERROR feed is not ready') })],
    kubectl('create', 'job', 'sync-1', '--from=cronjob/sync'),
    waitForEvent(/^BackoffLimitExceeded/),
    [cronJob('sync', { script: 'echo synced' })],
    kubectl('create', 'job', 'sync-2', '--from=cronjob/sync'),
    waitForEvent(/^Completed/),
  ),
  healthyCase(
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
    waitSeconds(12),
    [httpServer('stock'), service('stock')],
    waitForReady('stock', 'orders'),
  ),
  healthyCase(
    'client-recovered-from-a-late-backend',
    [pollingClient('mobile-api', 'FEED_URL', 'http://feed/')],
    waitForLog('mobile-api', /ERROR/),
    [httpServer('feed'), service('feed')],
    waitForLog('mobile-api', /INFO GET/, 5),
  ),
  healthyCase(
    'slow-server-became-ready-after-warnings',
    [
      httpServer('graph', {
        script: `${printScript('WARN cache is cold', 'ERROR snapshot not found, rebuilding')}; sleep 12; ${httpServerScript()}`,
        container: { readinessProbe: httpProbe() },
      }),
      service('graph'),
    ],
    waitForReady('graph'),
    waitSeconds(3),
  ),
];
