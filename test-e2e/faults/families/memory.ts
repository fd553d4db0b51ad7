// Containers that run out of memory.
import type { Fault } from '../fault.ts';
import { container, cronJob, env, HOG, job, limits, print, repeats, workload } from '../manifests.ts';
import { defaults } from '../shapes.ts';
import { event, inPhase, kubectl, ready, restarted } from '../steps.ts';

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
];
