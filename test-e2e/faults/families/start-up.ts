import type { Fault } from '../fault.ts';
import {
  barePod,
  configMap,
  container,
  cronJob,
  HEALTHY,
  job,
  mounting,
  object,
  secret,
  workload,
} from '../manifests.ts';
import { event, ready, restarted, waiting } from '../steps.ts';

const pullFails = (app: string) => waiting(app, /ImagePullBackOff/);
const keyOf = (source: string, name: string, key: string) => ({
  env: [{ name: 'SETTING', valueFrom: { [source]: { name, key } } }],
});

export const startUp: Fault[] = [
  {
    name: 'tag-absent-in-rollout',
    steps: [
      [workload('cart')],
      ready('cart'),
      [workload('cart', { container: { image: 'registry.lab/app:3.1.4' } })],
      pullFails('cart'),
    ],
    finds: ['image-not-found', 'Deployment/cart', 'registry.lab/app:3.1.4'],
  },
  {
    name: 'tag-absent-for-sidecar',
    steps: [
      [
        workload('orders', {
          pod: {
            containers: [container('app', HEALTHY), container('mesh', HEALTHY, { image: 'registry.lab/mesh:9' })],
          },
        }),
      ],
      pullFails('orders'),
    ],
    finds: ['image-not-found', 'Deployment/orders', 'registry.lab/mesh:9'],
  },
  {
    name: 'tag-absent-for-cron-job',
    steps: [
      [
        cronJob(
          'digest',
          { container: { image: 'registry.lab/digest:7' } },
          { schedule: '* * * * *', concurrencyPolicy: 'Forbid' },
        ),
      ],
      pullFails('digest'),
    ],
    finds: ['image-not-found', 'CronJob/digest', 'registry.lab/digest:7'],
  },
  {
    name: 'image-name-left-as-template',
    steps: [
      [barePod('shell', { container: { image: 'registry.lab/app:$(TAG)' } })],
      waiting('shell', /InvalidImageName/),
    ],
    finds: ['image-invalid', 'Pod/shell', '$(TAG)'],
  },
  {
    name: 'private-image',
    steps: [
      [workload('scanner', { kind: 'DaemonSet', container: { image: 'registry.lab/private/scanner:2' } })],
      pullFails('scanner'),
    ],
    finds: ['image-unauthorized', 'DaemonSet/scanner', 'registry.lab/private/scanner'],
  },
  {
    name: 'registry-name-does-not-resolve',
    steps: [[workload('tax', { container: { image: 'images.corp.test/tax:1' } })], pullFails('tax')],
    finds: ['registry-unreachable', 'Deployment/tax', 'images.corp.test'],
  },
  {
    name: 'config-key-absent',
    steps: [
      [
        configMap('tuning', { pool_size: '8' }),
        workload('pricing', { container: keyOf('configMapKeyRef', 'tuning', 'POOL_SIZE') }),
      ],
      waiting('pricing', /ConfigError/),
    ],
    finds: ['config-missing', 'Deployment/pricing', 'tuning', 'POOL_SIZE'],
  },
  {
    name: 'config-volume-absent-beside-an-optional-one',
    steps: [
      [
        workload(
          'proxy',
          mounting(
            { configMap: { name: 'proxy-rules' } },
            { kind: 'StatefulSet', container: { envFrom: [{ configMapRef: { name: 'overrides', optional: true } }] } },
          ),
        ),
      ],
      event(/^FailedMount.*proxy-rules/, 3),
    ],
    finds: ['config-missing', 'StatefulSet/proxy', 'proxy-rules'],
  },
  {
    name: 'secret-key-absent-for-init-container',
    steps: [
      [
        secret('db-login', { user: 'app' }),
        workload('users', {
          pod: { initContainers: [container('migrate', 'true', keyOf('secretKeyRef', 'db-login', 'dsn'))] },
        }),
      ],
      waiting('users', /ConfigError/),
    ],
    finds: ['secret-missing', 'Deployment/users', 'db-login', 'dsn'],
  },
  {
    name: 'secret-absent-in-projected-volume',
    steps: [
      [job('sign', mounting({ projected: { sources: [{ secret: { name: 'signing-cert' } }] } }))],
      event(/^FailedMount.*signing-cert/, 3),
    ],
    finds: ['secret-missing', 'Job/sign', 'signing-cert'],
  },
  {
    name: 'runtime-handler-absent',
    steps: [
      [
        object('node.k8s.io/v1', 'RuntimeClass', 'isolated', { handler: 'runsc' }),
        workload('plugins', { pod: { runtimeClassName: 'isolated' } }),
      ],
      event(/^FailedCreatePodSandBox/, 2),
    ],
    finds: ['sandbox-failed', 'Deployment/plugins', 'runsc'],
  },
  {
    name: 'command-absent',
    steps: [[workload('api', { container: { command: ['/opt/api/serve'] } })], restarted('api')],
    finds: ['start-failed', 'Deployment/api', '/opt/api/serve'],
  },
  {
    name: 'command-absent-inside-shell',
    steps: [[workload('worker', { script: 'echo booting; exec celery worker' })], restarted('worker')],
    finds: ['start-failed', 'Deployment/worker', 'celery'],
  },
  {
    name: 'root-image-must-not-run-as-root',
    steps: [
      [workload('portal', { pod: { securityContext: { runAsNonRoot: true } } })],
      waiting('portal', /ConfigError/),
    ],
    finds: ['start-failed', 'Deployment/portal', /root/i],
  },
  {
    name: 'post-start-hook-fails',
    steps: [
      [
        workload('registry', {
          container: { lifecycle: { postStart: { exec: { command: ['sh', '-c', 'cat /etc/announce.conf'] } } } },
        }),
      ],
      restarted('registry'),
    ],
    finds: ['hook-failed', 'Deployment/registry', /postStart/i, 'announce.conf'],
  },
];
