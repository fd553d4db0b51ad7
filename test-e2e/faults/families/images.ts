// Images that cannot be pulled.
import type { Fault } from '../fault.ts';
import {
  barePod,
  container,
  cronJob,
  HEALTHY_SCRIPT,
  httpServer,
  job,
  pollingClient,
  service,
  TEST_IMAGE,
  workload,
} from '../manifests.ts';
import { waitForLog, waitForReady, waitForWaitingReason } from '../steps.ts';

const pullFails = (app: string) => waitForWaitingReason(app, /ImagePullBackOff/);

export const images: Fault[] = [
  {
    name: 'tag-absent-in-rollout',
    steps: [
      [workload('cart')],
      waitForReady('cart'),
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
            containers: [
              container('app', HEALTHY_SCRIPT),
              container('mesh', HEALTHY_SCRIPT, { image: 'registry.lab/mesh:9' }),
            ],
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
      waitForWaitingReason('shell', /InvalidImageName/),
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
    name: 'init-image-may-never-be-pulled',
    steps: [
      [
        job('restore', {
          pod: {
            initContainers: [container('fetch', 'true', { image: 'registry.lab/fetch:4', imagePullPolicy: 'Never' })],
          },
        }),
      ],
      waitForWaitingReason('restore', /NeverPull/),
    ],
    finds: ['image-not-found', 'Job/restore', 'registry.lab/fetch:4', 'Never'],
  },
  {
    name: 'pull-secret-misspelt',
    steps: [
      [
        workload('risk', {
          container: { image: 'registry.lab/private/risk:2' },
          pod: { imagePullSecrets: [{ name: 'regcerd' }] },
        }),
      ],
      waitForWaitingReason('risk', /ImagePullBackOff/),
    ],
    finds: ['image-unauthorized', 'Deployment/risk', 'registry.lab/private/risk', 'regcerd'],
  },
  {
    name: 'tag-absent-at-the-first-pull',
    steps: [
      [workload('badges', { container: { image: TEST_IMAGE.replace(/:\w+$/, ':1.0.7') } })],
      waitForWaitingReason('badges', /ErrImagePull|BackOff/),
    ],
    finds: ['image-not-found', 'Deployment/badges', '1.0.7'],
  },
  {
    name: 'digest-absent-for-a-stateful-init-container',
    steps: [
      [
        httpServer('queue', {
          kind: 'StatefulSet',
          pod: {
            initContainers: [
              container('permissions', 'true', { image: `registry.lab/tools@sha256:${'4be1'.repeat(16)}` }),
            ],
          },
        }),
        service('queue'),
        pollingClient('mailer', 'QUEUE_URL', 'http://queue/'),
      ],
      waitForWaitingReason('queue', /ImagePullBackOff/),
      waitForLog('mailer', /ERROR/),
    ],
    finds: ['image-not-found', 'StatefulSet/queue', 'registry.lab/tools'],
  },
  {
    name: 'daemon-moves-to-a-private-repository',
    steps: [
      [workload('scanner', { kind: 'DaemonSet' })],
      waitForReady('scanner'),
      [workload('scanner', { kind: 'DaemonSet', container: { image: 'registry.lab/private/scanner:7.4' } })],
      waitForWaitingReason('scanner', /ImagePullBackOff/),
    ],
    finds: ['image-unauthorized', 'DaemonSet/scanner', 'private/scanner:7.4'],
  },
  {
    name: 'job-image-has-an-empty-tag',
    steps: [
      [job('seed', { container: { image: 'registry.lab/seed:' } }), httpServer('portal')],
      waitForWaitingReason('seed', /InvalidImageName/),
    ],
    finds: ['image-invalid', 'Job/seed', 'registry.lab/seed:'],
  },
  {
    name: 'mirror-refuses-connections',
    steps: [
      [workload('thumbs', { replicas: 2, container: { image: 'localhost:5999/media/thumbs:2.1' } })],
      waitForWaitingReason('thumbs', /ImagePullBackOff/),
    ],
    finds: ['registry-unreachable', 'Deployment/thumbs', 'localhost:5999'],
  },
  {
    name: 'migration-and-server-share-an-unpushed-tag',
    steps: [
      [httpServer('crm', { replicas: 2 }), service('crm')],
      waitForReady('crm'),
      [
        httpServer('crm', {
          replicas: 2,
          container: { image: 'registry.lab/app:sha-9c1e7b2' },
          pod: { initContainers: [container('migrate', 'true', { image: 'registry.lab/app:sha-9c1e7b2' })] },
        }),
      ],
      waitForWaitingReason('crm', /ImagePullBackOff/),
    ],
    finds: ['image-not-found', 'Deployment/crm', 'sha-9c1e7b2'],
  },
];
