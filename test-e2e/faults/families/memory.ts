// Containers that run out of memory.

import { limitRange } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import {
  container,
  cronJob,
  disruptionBudget,
  env,
  failFastClient,
  HEALTHY_SCRIPT,
  httpServer,
  job,
  limits,
  logLoopScript,
  MEMORY_HOG_SCRIPT,
  pollingClient,
  printScript,
  service,
  workload,
} from '../manifests.ts';
import { kubectl, waitForEvent, waitForLog, waitForPhase, waitForReady, waitForRestarts } from '../steps.ts';

export const memory: Fault[] = [
  {
    name: 'memory-limit-lowered',
    steps: [
      [workload('thumbs', { script: MEMORY_HOG_SCRIPT, container: limits({ memory: '200Mi' }) })],
      waitForReady('thumbs'),
      [workload('thumbs', { script: MEMORY_HOG_SCRIPT, container: limits({ memory: '20Mi' }) })],
      waitForRestarts('thumbs'),
    ],
    finds: ['oom-killed', 'Deployment/thumbs', '20Mi', '200Mi'],
  },
  {
    name: 'sidecar-out-of-memory-beside-noisy-app',
    steps: [
      [
        workload('events', {
          kind: 'StatefulSet',
          pod: {
            containers: [
              container('app', logLoopScript('ERROR coupon SPRING has expired')),
              container('forwarder', MEMORY_HOG_SCRIPT, limits({ memory: '24Mi' })),
            ],
          },
        }),
      ],
      waitForRestarts('events'),
    ],
    finds: ['oom-killed', 'StatefulSet/events', 'forwarder', '24Mi'],
  },
  {
    name: 'job-out-of-memory',
    steps: [
      [job('rollup', { script: MEMORY_HOG_SCRIPT, container: limits({ memory: '16Mi' }) })],
      waitForEvent(/^BackoffLimitExceeded/),
    ],
    finds: ['oom-killed', 'Job/rollup', '16Mi'],
  },
  {
    name: 'default-limit-too-low',
    steps: [
      [limitRange({ default: { memory: '18Mi' } })],
      [workload('resizer', { script: MEMORY_HOG_SCRIPT })],
      waitForRestarts('resizer'),
    ],
    finds: ['oom-killed', 'Deployment/resizer', '18Mi'],
  },
  {
    name: 'init-container-out-of-memory',
    steps: [
      [
        workload('lexicon', {
          kind: 'StatefulSet',
          container: limits({ memory: '256Mi' }),
          pod: {
            initContainers: [
              container('check', 'true'),
              container('unpack', MEMORY_HOG_SCRIPT, limits({ memory: '14Mi' })),
            ],
          },
        }),
      ],
      waitForRestarts('lexicon'),
    ],
    finds: ['oom-killed', 'StatefulSet/lexicon', 'unpack', '14Mi'],
  },
  {
    name: 'child-process-out-of-memory',
    steps: [
      [
        workload('pdf', {
          script: `echo starting worker; sh -c '${MEMORY_HOG_SCRIPT}'; echo "worker exited with status $?"; exit 1`,
          container: limits({ memory: '22Mi' }),
        }),
      ],
      waitForRestarts('pdf'),
    ],
    finds: ['oom-killed', 'Deployment/pdf', '22Mi'],
  },
  {
    name: 'jvm-heap-is-exhausted',
    steps: [
      [
        workload('report-engine', {
          container: { ...env({ JAVA_OPTS: '-Xmx64m' }), ...limits({ memory: '512Mi' }) },
          script: `${printScript('INFO loading 2400000 rows', 'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space', '\tat java.base/java.util.Arrays.copyOf(Arrays.java:3512)', '\tat com.acme.Report.load(Report.java:88)')}; exit 1`,
        }),
      ],
      waitForRestarts('report-engine'),
    ],
    finds: ['oom-killed', 'Deployment/report-engine', 'Java heap space'],
  },
  {
    name: 'out-of-memory-at-the-first-restart',
    steps: [
      [workload('resizer', { script: `echo loading; ${MEMORY_HOG_SCRIPT}`, container: limits({ memory: '20Mi' }) })],
      waitForRestarts('resizer', 1),
    ],
    finds: ['oom-killed', 'Deployment/resizer', '20Mi'],
  },
  {
    name: 'cron-run-is-out-of-memory',
    steps: [
      [cronJob('rollup', { script: MEMORY_HOG_SCRIPT, container: limits({ memory: '16Mi' }) })],
      kubectl('create', 'job', 'rollup-now', '--from=cronjob/rollup'),
      waitForPhase('rollup', 'Failed'),
    ],
    finds: ['oom-killed', 'CronJob/rollup', '16Mi'],
  },
  {
    name: 'cache-out-of-memory-two-hops-from-the-front',
    steps: [
      [
        workload('cache', {
          kind: 'StatefulSet',
          script: `echo "1:M * Loading RDB produced by version 7.2.4"; ${MEMORY_HOG_SCRIPT}`,
          container: { ...limits({ memory: '20Mi' }), readinessProbe: { tcpSocket: { port: 8080 } } },
        }),
        failFastClient('basket', 'CACHE_URL', 'http://cache/'),
        pollingClient('front', 'BASKET_URL', 'http://basket/'),
        service('cache'),
        service('basket'),
      ],
      waitForRestarts('cache'),
      waitForRestarts('basket'),
      waitForLog('front', /ERROR/),
    ],
    finds: ['oom-killed', 'StatefulSet/cache', '20Mi'],
  },
  {
    name: 'native-sidecar-of-a-daemon-is-out-of-memory',
    steps: [
      [
        httpServer('node-agent', {
          kind: 'DaemonSet',
          container: limits({ memory: '128Mi' }),
          pod: {
            initContainers: [
              container('collector', `sleep 2; ${MEMORY_HOG_SCRIPT}`, {
                restartPolicy: 'Always',
                ...limits({ memory: '24Mi' }),
              }),
            ],
          },
        }),
      ],
      waitForRestarts('node-agent'),
    ],
    finds: ['oom-killed', 'DaemonSet/node-agent', 'collector', '24Mi'],
  },
  {
    name: 'out-of-memory-after-errors-about-a-healthy-peer',
    steps: [
      [httpServer('geo'), service('geo')],
      waitForReady('geo'),
      [
        workload('routes', {
          replicas: 2,
          script: `${printScript('WARN geo lookup timed out after 200ms, retrying (1/3)', 'ERROR request 8812 failed: context deadline exceeded', 'INFO loading road graph')}; ${MEMORY_HOG_SCRIPT}`,
          container: { ...env({ GEO_URL: 'http://geo/' }), ...limits({ memory: '28Mi' }) },
        }),
      ],
      waitForRestarts('routes'),
    ],
    finds: ['oom-killed', 'Deployment/routes', '28Mi'],
  },
  {
    name: 'cron-jobs-second-container-is-out-of-memory',
    steps: [
      [
        cronJob('rollup', {
          pod: {
            containers: [
              container('fetch', 'echo fetched'),
              container('aggregate', MEMORY_HOG_SCRIPT, limits({ memory: '22Mi' })),
            ],
          },
        }),
      ],
      kubectl('create', 'job', 'rollup-29990', '--from=cronjob/rollup'),
      waitForEvent(/BackoffLimitExceeded/),
    ],
    finds: ['oom-killed', 'CronJob/rollup', 'aggregate', '22Mi'],
  },
  {
    name: 'one-shard-of-two-is-out-of-memory',
    steps: [
      [
        workload('index', {
          kind: 'StatefulSet',
          replicas: 2,
          script: `if [ "$(hostname)" = index-1 ]; then ${MEMORY_HOG_SCRIPT}; fi; ${HEALTHY_SCRIPT}`,
          container: limits({ memory: '26Mi' }),
        }),
        disruptionBudget('index', { minAvailable: 1 }),
      ],
      waitForRestarts('index'),
    ],
    finds: ['oom-killed', 'StatefulSet/index', '26Mi'],
  },
];
