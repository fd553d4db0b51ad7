// Pods that no node takes.
import type { Fault } from '../fault.ts';
import { barePod, container, HEALTHY, job, limits, requests, serves, workload } from '../manifests.ts';
import { defaults } from '../shapes.ts';
import { inPhase, lasts, node, ready, unscheduled } from '../steps.ts';

const inZone = (zone: string) => ({
  nodeAffinity: {
    requiredDuringSchedulingIgnoredDuringExecution: {
      nodeSelectorTerms: [
        { matchExpressions: [{ key: 'topology.kubernetes.io/zone', operator: 'In', values: [zone] }] },
      ],
    },
  },
});

const byHost = (app: string) => ({ labelSelector: { matchLabels: { app } }, topologyKey: 'kubernetes.io/hostname' });

const dedicated = (value: string) => ({ taints: [{ key: 'dedicated', value, effect: 'NoSchedule' }] });

const hostPort = { container: { ports: [{ containerPort: 8080, hostPort: 9411 }] } };

export const scheduling: Fault[] = [
  {
    name: 'cpu-request-too-large',
    steps: [[workload('encoder', { container: requests({ cpu: '96', memory: '16Mi' }) })], ...unscheduled],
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
      ...unscheduled,
    ],
    finds: ['insufficient-memory', 'StatefulSet/index', '900Gi'],
  },
  {
    name: 'memory-request-in-rollout-old-pods-serve',
    steps: [
      [workload('feed', { container: requests({ memory: '16Mi' }) })],
      ready('feed'),
      [workload('feed', { container: requests({ memory: '640Gi' }) })],
      ...unscheduled,
    ],
    finds: ['insufficient-memory', 'Deployment/feed', '640Gi'],
  },
  {
    name: 'gpu-on-no-node',
    steps: [[job('train', { container: limits({ 'nvidia.com/gpu': '1' }) })], ...unscheduled],
    finds: ['insufficient-resource', 'Job/train', 'nvidia.com/gpu'],
  },
  {
    name: 'selector-with-one-wrong-label',
    steps: [
      [workload('cache', { pod: { nodeSelector: { 'kubernetes.io/os': 'linux', disk: 'nvme' } } })],
      ...unscheduled,
    ],
    finds: ['node-selector', 'Deployment/cache', 'disk', 'nvme'],
  },
  {
    name: 'affinity-beside-a-selector-that-matches',
    steps: [
      [barePod('probe', { pod: { nodeSelector: { 'kubernetes.io/os': 'linux' }, affinity: inZone('north-3') } })],
      ...unscheduled,
    ],
    finds: ['node-affinity', 'Pod/probe', 'north-3'],
  },
  {
    name: 'more-replicas-than-hosts',
    steps: [
      [
        workload('broker', {
          replicas: 2,
          pod: {
            affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [byHost('broker')] } },
          },
        }),
      ],
      ...unscheduled,
    ],
    finds: ['pod-anti-affinity', 'Deployment/broker', 'kubernetes.io/hostname'],
  },
  {
    name: 'spread-over-a-label-no-node-has',
    steps: [
      [
        workload('edge', {
          pod: {
            topologySpreadConstraints: [
              { ...byHost('edge'), topologyKey: 'example.com/rack', maxSkew: 1, whenUnsatisfiable: 'DoNotSchedule' },
            ],
          },
        }),
      ],
      ...unscheduled,
    ],
    finds: ['topology-spread', 'Deployment/edge', 'example.com/rack'],
  },
  {
    name: 'host-port-held-by-daemon',
    steps: [
      [workload('collector', { kind: 'DaemonSet', ...hostPort })],
      ready('collector'),
      [workload('traces', hostPort)],
      ...unscheduled,
    ],
    finds: ['host-port-taken', 'Deployment/traces', '9411'],
  },
  {
    name: 'scheduler-name-unknown',
    steps: [
      [workload('batcher', { pod: { schedulerName: 'gang-scheduler' } })],
      inPhase('batcher', 'Pending'),
      lasts(45),
    ],
    finds: ['never-scheduled', 'Deployment/batcher', 'gang-scheduler'],
  },
  {
    name: 'scheduling-gate-never-lifted',
    steps: [[barePod('import', { pod: { schedulingGates: [{ name: 'example.com/budget' }] } })], lasts(45)],
    finds: ['never-scheduled', 'Pod/import', 'example.com/budget'],
  },
  {
    name: 'toleration-has-the-wrong-value',
    reach: 'adds-nodes',
    steps: [
      node('pay-1', { spec: dedicated('payments') }),
      [
        workload('settle', {
          pod: { nodeSelector: { pool: 'pay-1' }, tolerations: [{ key: 'dedicated', value: 'payment' }] },
        }),
      ],
      ...unscheduled,
    ],
    finds: ['taint-untolerated', 'Deployment/settle', 'dedicated'],
  },
  {
    name: 'only-matching-node-is-cordoned',
    reach: 'adds-nodes',
    steps: [
      node('db-1', { spec: { unschedulable: true } }),
      [workload('store', { kind: 'StatefulSet', pod: { nodeSelector: { pool: 'db-1' } } })],
      ...unscheduled,
    ],
    finds: ['node-cordoned', 'StatefulSet/store', 'db-1'],
  },
  {
    name: 'cpu-request-amid-tainted-and-cordoned-nodes',
    reach: 'adds-nodes',
    steps: [
      node('infra-1', { spec: dedicated('infra') }),
      node('old-1', { spec: { unschedulable: true } }),
      [workload('solver', { container: requests({ cpu: '200' }) })],
      ...unscheduled,
    ],
    finds: ['insufficient-cpu', 'Deployment/solver', '200'],
  },
  {
    name: 'selector-amid-tainted-nodes',
    reach: 'adds-nodes',
    steps: [
      node('ml-1', { spec: dedicated('ml') }),
      [workload('ranker', { pod: { nodeSelector: { pool: 'highmem' } } })],
      ...unscheduled,
    ],
    finds: ['node-selector', 'Deployment/ranker', 'highmem'],
  },
  {
    name: 'default-request-too-large',
    steps: [[defaults({ defaultRequest: { cpu: '48' } })], [workload('mailer')], ...unscheduled],
    finds: ['insufficient-cpu', 'Deployment/mailer', '48'],
  },
  {
    name: 'requests-of-two-containers-add-up',
    steps: [
      [
        workload('olap', {
          pod: {
            containers: [
              container('engine', HEALTHY, requests({ memory: '300Gi' })),
              container('cache', HEALTHY, requests({ memory: '100Gi' })),
            ],
          },
        }),
      ],
      ...unscheduled,
    ],
    finds: ['insufficient-memory', 'Deployment/olap', /400Gi|300Gi/],
  },
  {
    name: 'daemon-wants-too-much-scratch-space',
    steps: [
      [workload('mirror', { kind: 'DaemonSet', container: requests({ 'ephemeral-storage': '90Ti' }) })],
      ...unscheduled,
    ],
    finds: ['insufficient-resource', 'DaemonSet/mirror', 'ephemeral-storage', '90Ti'],
  },
  {
    name: 'affinity-to-an-absent-pod',
    steps: [
      [
        workload('warmer', {
          pod: {
            affinity: {
              podAffinity: {
                requiredDuringSchedulingIgnoredDuringExecution: [
                  { labelSelector: { matchLabels: { app: 'memcached' } }, topologyKey: 'kubernetes.io/hostname' },
                ],
              },
            },
          },
        }),
      ],
      ...unscheduled,
    ],
    finds: ['pod-affinity', 'Deployment/warmer', 'memcached'],
  },
  {
    name: 'host-network-replicas-share-a-port',
    steps: [
      [workload('turn', { replicas: 2, container: { ports: [{ containerPort: 3478 }] }, pod: { hostNetwork: true } })],
      ...unscheduled,
    ],
    finds: ['host-port-taken', 'Deployment/turn', '3478'],
  },
  {
    name: 'limit-alone-becomes-the-request',
    steps: [[workload('trainer', { container: limits({ cpu: '500' }) })], ...unscheduled],
    finds: ['insufficient-cpu', 'Deployment/trainer', '500'],
  },
  {
    name: 'pinned-to-a-node-that-is-gone',
    steps: [
      [workload('archiver', { pod: { nodeSelector: { 'kubernetes.io/hostname': 'worker-07' } } })],
      ...unscheduled,
    ],
    finds: ['node-selector', 'Deployment/archiver', 'worker-07'],
  },
  {
    name: 'stateful-sidecar-wants-too-much-cpu',
    steps: [
      [
        workload('events', {
          kind: 'StatefulSet',
          pod: {
            containers: [
              container('app', serves()),
              container('compactor', 'exec sleep 86400', requests({ cpu: '500' })),
            ],
          },
        }),
      ],
      ...unscheduled,
    ],
    finds: ['insufficient-cpu', 'StatefulSet/events', '500'],
  },
];
