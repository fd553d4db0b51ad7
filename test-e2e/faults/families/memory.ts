// Containers that run out of memory.
import type { Fault } from '../fault.ts';
import {
  caller,
  container,
  cronJob,
  dependent,
  disruptionBudget,
  env,
  HEALTHY,
  HOG,
  job,
  limits,
  print,
  repeats,
  server,
  service,
  workload,
} from '../manifests.ts';
import { defaults } from '../shapes.ts';
import { event, inPhase, kubectl, logged, ready, restarted } from '../steps.ts';

export const memory: Fault[] = [
  {
    name: 'memory-limit-lowered',
    steps: [
      [workload('thumbs', { script: HOG, container: limits({ memory: '200Mi' }) })],
      ready('thumbs'),
      [workload('thumbs', { script: HOG, container: limits({ memory: '20Mi' }) })],
      restarted('thumbs'),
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
              container('app', repeats('ERROR coupon SPRING has expired')),
              container('forwarder', HOG, limits({ memory: '24Mi' })),
            ],
          },
        }),
      ],
      restarted('events'),
    ],
    finds: ['oom-killed', 'StatefulSet/events', 'forwarder', '24Mi'],
  },
  {
    name: 'job-out-of-memory',
    steps: [[job('rollup', { script: HOG, container: limits({ memory: '16Mi' }) })], event(/^BackoffLimitExceeded/)],
    finds: ['oom-killed', 'Job/rollup', '16Mi'],
  },
  {
    name: 'default-limit-too-low',
    steps: [[defaults({ default: { memory: '18Mi' } })], [workload('resizer', { script: HOG })], restarted('resizer')],
    finds: ['oom-killed', 'Deployment/resizer', '18Mi'],
  },
  {
    name: 'init-container-out-of-memory',
    steps: [
      [
        workload('lexicon', {
          kind: 'StatefulSet',
          container: limits({ memory: '256Mi' }),
          pod: { initContainers: [container('check', 'true'), container('unpack', HOG, limits({ memory: '14Mi' }))] },
        }),
      ],
      restarted('lexicon'),
    ],
    finds: ['oom-killed', 'StatefulSet/lexicon', 'unpack', '14Mi'],
  },
  {
    name: 'child-process-out-of-memory',
    steps: [
      [
        workload('pdf', {
          script: `echo starting worker; sh -c '${HOG}'; echo "worker exited with status $?"; exit 1`,
          container: limits({ memory: '22Mi' }),
        }),
      ],
      restarted('pdf'),
    ],
    finds: ['oom-killed', 'Deployment/pdf', '22Mi'],
  },
  {
    name: 'jvm-heap-is-exhausted',
    steps: [
      [
        workload('report-engine', {
          container: { ...env({ JAVA_OPTS: '-Xmx64m' }), ...limits({ memory: '512Mi' }) },
          script: `${print('INFO loading 2400000 rows', 'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space', '\tat java.base/java.util.Arrays.copyOf(Arrays.java:3512)', '\tat com.acme.Report.load(Report.java:88)')}; exit 1`,
        }),
      ],
      restarted('report-engine'),
    ],
    finds: ['oom-killed', 'Deployment/report-engine', 'Java heap space'],
  },
  {
    name: 'out-of-memory-at-the-first-restart',
    steps: [
      [workload('resizer', { script: `echo loading; ${HOG}`, container: limits({ memory: '20Mi' }) })],
      restarted('resizer', 1),
    ],
    finds: ['oom-killed', 'Deployment/resizer', '20Mi'],
  },
  {
    name: 'cron-run-is-out-of-memory',
    steps: [
      [cronJob('rollup', { script: HOG, container: limits({ memory: '16Mi' }) })],
      kubectl('create', 'job', 'rollup-now', '--from=cronjob/rollup'),
      inPhase('rollup', 'Failed'),
    ],
    finds: ['oom-killed', 'CronJob/rollup', '16Mi'],
  },
  {
    name: 'cache-out-of-memory-two-hops-from-the-front',
    steps: [
      [
        workload('cache', {
          kind: 'StatefulSet',
          script: `echo "1:M * Loading RDB produced by version 7.2.4"; ${HOG}`,
          container: { ...limits({ memory: '20Mi' }), readinessProbe: { tcpSocket: { port: 8080 } } },
        }),
        dependent('basket', 'CACHE_URL', 'http://cache/'),
        caller('front', 'BASKET_URL', 'http://basket/'),
        service('cache'),
        service('basket'),
      ],
      restarted('cache'),
      restarted('basket'),
      logged('front', /ERROR/),
    ],
    finds: ['oom-killed', 'StatefulSet/cache', '20Mi'],
  },
  {
    name: 'native-sidecar-of-a-daemon-is-out-of-memory',
    steps: [
      [
        server('node-agent', {
          kind: 'DaemonSet',
          container: limits({ memory: '128Mi' }),
          pod: {
            initContainers: [
              container('collector', `sleep 2; ${HOG}`, { restartPolicy: 'Always', ...limits({ memory: '24Mi' }) }),
            ],
          },
        }),
      ],
      restarted('node-agent'),
    ],
    finds: ['oom-killed', 'DaemonSet/node-agent', 'collector', '24Mi'],
  },
  {
    name: 'out-of-memory-after-errors-about-a-healthy-peer',
    steps: [
      [server('geo'), service('geo')],
      ready('geo'),
      [
        workload('routes', {
          replicas: 2,
          script: `${print('WARN geo lookup timed out after 200ms, retrying (1/3)', 'ERROR request 8812 failed: context deadline exceeded', 'INFO loading road graph')}; ${HOG}`,
          container: { ...env({ GEO_URL: 'http://geo/' }), ...limits({ memory: '28Mi' }) },
        }),
      ],
      restarted('routes'),
    ],
    finds: ['oom-killed', 'Deployment/routes', '28Mi'],
  },
  {
    name: 'cron-jobs-second-container-is-out-of-memory',
    steps: [
      [
        cronJob('rollup', {
          pod: {
            containers: [container('fetch', 'echo fetched'), container('aggregate', HOG, limits({ memory: '22Mi' }))],
          },
        }),
      ],
      kubectl('create', 'job', 'rollup-29990', '--from=cronjob/rollup'),
      event(/BackoffLimitExceeded/),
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
          script: `if [ "$(hostname)" = index-1 ]; then ${HOG}; fi; ${HEALTHY}`,
          container: limits({ memory: '26Mi' }),
        }),
        disruptionBudget('index', { minAvailable: 1 }),
      ],
      restarted('index'),
    ],
    finds: ['oom-killed', 'StatefulSet/index', '26Mi'],
  },
];
