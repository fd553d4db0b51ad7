// Pods that ask for more than any node has.

import { limitRange } from '../common-cases.ts';
import type { Fault } from '../fault.ts';
import {
  container,
  failFastClient,
  HEALTHY_SCRIPT,
  httpServer,
  httpServerScript,
  job,
  limits,
  requests,
  service,
  workload,
} from '../manifests.ts';
import { addFakeNode, waitForFailedScheduling, waitForReady, waitForRestarts } from '../steps.ts';

const dedicated = (value: string) => ({ taints: [{ key: 'dedicated', value, effect: 'NoSchedule' }] });

export const capacity: Fault[] = [
  {
    name: 'cpu-request-too-large',
    steps: [[workload('encoder', { container: requests({ cpu: '96', memory: '16Mi' }) })], ...waitForFailedScheduling],
    finds: ['insufficient-cpu', 'Deployment/encoder', '96'],
  },
  {
    name: 'memory-request-of-init-container',
    steps: [
      [
        workload('index', {
          kind: 'StatefulSet',
          pod: { initContainers: [container('warm', 'true', requests({ memory: '900Gi' }))] },
        }),
      ],
      ...waitForFailedScheduling,
    ],
    finds: ['insufficient-memory', 'StatefulSet/index', '900Gi'],
  },
  {
    name: 'memory-request-in-rollout-old-pods-serve',
    steps: [
      [workload('feed', { container: requests({ memory: '16Mi' }) })],
      waitForReady('feed'),
      [workload('feed', { container: requests({ memory: '640Gi' }) })],
      ...waitForFailedScheduling,
    ],
    finds: ['insufficient-memory', 'Deployment/feed', '640Gi'],
  },
  {
    name: 'gpu-on-no-node',
    steps: [[job('train', { container: limits({ 'nvidia.com/gpu': '1' }) })], ...waitForFailedScheduling],
    finds: ['insufficient-resource', 'Job/train', 'nvidia.com/gpu'],
  },
  {
    name: 'cpu-request-amid-tainted-and-cordoned-nodes',
    reach: 'adds-nodes',
    steps: [
      addFakeNode('infra-1', { spec: dedicated('infra') }),
      addFakeNode('old-1', { spec: { unschedulable: true } }),
      [workload('solver', { container: requests({ cpu: '200' }) })],
      ...waitForFailedScheduling,
    ],
    finds: ['insufficient-cpu', 'Deployment/solver', '200'],
  },
  {
    name: 'default-request-too-large',
    steps: [[limitRange({ defaultRequest: { cpu: '48' } })], [workload('mailer')], ...waitForFailedScheduling],
    finds: ['insufficient-cpu', 'Deployment/mailer', '48'],
  },
  {
    name: 'requests-of-two-containers-add-up',
    steps: [
      [
        workload('olap', {
          pod: {
            containers: [
              container('engine', HEALTHY_SCRIPT, requests({ memory: '300Gi' })),
              container('cache', HEALTHY_SCRIPT, requests({ memory: '100Gi' })),
            ],
          },
        }),
      ],
      ...waitForFailedScheduling,
    ],
    finds: ['insufficient-memory', 'Deployment/olap', /400Gi|300Gi/],
  },
  {
    name: 'daemon-wants-too-much-scratch-space',
    steps: [
      [workload('mirror', { kind: 'DaemonSet', container: requests({ 'ephemeral-storage': '90Ti' }) })],
      ...waitForFailedScheduling,
    ],
    finds: ['insufficient-resource', 'DaemonSet/mirror', 'ephemeral-storage', '90Ti'],
  },
  {
    name: 'limit-alone-becomes-the-request',
    steps: [[workload('trainer', { container: limits({ cpu: '500' }) })], ...waitForFailedScheduling],
    finds: ['insufficient-cpu', 'Deployment/trainer', '500'],
  },
  {
    name: 'stateful-sidecar-wants-too-much-cpu',
    steps: [
      [
        workload('events', {
          kind: 'StatefulSet',
          pod: {
            containers: [
              container('app', httpServerScript()),
              container('compactor', 'exec sleep 86400', requests({ cpu: '500' })),
            ],
          },
        }),
      ],
      ...waitForFailedScheduling,
    ],
    finds: ['insufficient-cpu', 'StatefulSet/events', '500'],
  },
  {
    name: 'database-wants-more-memory-than-any-node',
    steps: [
      [
        httpServer('warehouse', { kind: 'StatefulSet', container: requests({ memory: '96Gi', cpu: '10m' }) }),
        service('warehouse'),
        failFastClient('dashboards', 'WAREHOUSE_URL', 'http://warehouse/'),
      ],
      ...waitForFailedScheduling,
      waitForRestarts('dashboards'),
    ],
    finds: ['insufficient-memory', 'StatefulSet/warehouse', '96Gi'],
  },
  {
    name: 'cpu-request-lacks-its-unit-in-a-rollout',
    steps: [
      [httpServer('tax', { container: requests({ cpu: '5m' }) })],
      waitForReady('tax'),
      [httpServer('tax', { container: requests({ cpu: '250' }) })],
      ...waitForFailedScheduling,
    ],
    finds: ['insufficient-cpu', 'Deployment/tax', '250'],
  },
  {
    name: 'huge-pages-on-no-node',
    steps: [
      [workload('dataplane', { kind: 'StatefulSet', container: limits({ memory: '64Mi', 'hugepages-2Mi': '512Mi' }) })],
      ...waitForFailedScheduling,
    ],
    finds: ['insufficient-resource', 'StatefulSet/dataplane', 'hugepages-2Mi'],
  },
];
