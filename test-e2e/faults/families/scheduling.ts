// Pods that no node takes.
import type { Fault } from '../fault.ts';
import { barePod, httpServer, job, workload } from '../manifests.ts';
import { addFakeNode, kubectl, waitForFailedScheduling, waitForPhase, waitForReady, waitSeconds } from '../steps.ts';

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
    name: 'selector-with-one-wrong-label',
    steps: [
      [workload('cache', { pod: { nodeSelector: { 'kubernetes.io/os': 'linux', disk: 'nvme' } } })],
      ...waitForFailedScheduling,
    ],
    finds: ['node-selector', 'Deployment/cache', 'disk', 'nvme'],
  },
  {
    name: 'affinity-beside-a-selector-that-matches',
    steps: [
      [barePod('probe', { pod: { nodeSelector: { 'kubernetes.io/os': 'linux' }, affinity: inZone('north-3') } })],
      ...waitForFailedScheduling,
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
      ...waitForFailedScheduling,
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
      ...waitForFailedScheduling,
    ],
    finds: ['topology-spread', 'Deployment/edge', 'example.com/rack'],
  },
  {
    name: 'host-port-held-by-daemon',
    steps: [
      [workload('collector', { kind: 'DaemonSet', ...hostPort })],
      waitForReady('collector'),
      [workload('traces', hostPort)],
      ...waitForFailedScheduling,
    ],
    finds: ['host-port-taken', 'Deployment/traces', '9411'],
  },
  {
    name: 'scheduler-name-unknown',
    steps: [
      [workload('batcher', { pod: { schedulerName: 'gang-scheduler' } })],
      waitForPhase('batcher', 'Pending'),
      waitSeconds(45),
    ],
    finds: ['never-scheduled', 'Deployment/batcher', 'gang-scheduler'],
  },
  {
    name: 'scheduling-gate-never-lifted',
    steps: [[barePod('import', { pod: { schedulingGates: [{ name: 'example.com/budget' }] } })], waitSeconds(45)],
    finds: ['never-scheduled', 'Pod/import', 'example.com/budget'],
  },
  {
    name: 'toleration-has-the-wrong-value',
    reach: 'adds-nodes',
    steps: [
      addFakeNode('pay-1', { spec: dedicated('payments') }),
      [
        workload('settle', {
          pod: { nodeSelector: { pool: 'pay-1' }, tolerations: [{ key: 'dedicated', value: 'payment' }] },
        }),
      ],
      ...waitForFailedScheduling,
    ],
    finds: ['taint-untolerated', 'Deployment/settle', 'dedicated'],
  },
  {
    name: 'only-matching-node-is-cordoned',
    reach: 'adds-nodes',
    steps: [
      addFakeNode('db-1', { spec: { unschedulable: true } }),
      [workload('store', { kind: 'StatefulSet', pod: { nodeSelector: { pool: 'db-1' } } })],
      ...waitForFailedScheduling,
    ],
    finds: ['node-cordoned', 'StatefulSet/store', 'db-1'],
  },
  {
    name: 'selector-amid-tainted-nodes',
    reach: 'adds-nodes',
    steps: [
      addFakeNode('ml-1', { spec: dedicated('ml') }),
      [workload('ranker', { pod: { nodeSelector: { pool: 'highmem' } } })],
      ...waitForFailedScheduling,
    ],
    finds: ['node-selector', 'Deployment/ranker', 'highmem'],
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
      ...waitForFailedScheduling,
    ],
    finds: ['pod-affinity', 'Deployment/warmer', 'memcached'],
  },
  {
    name: 'host-network-replicas-share-a-port',
    steps: [
      [workload('turn', { replicas: 2, container: { ports: [{ containerPort: 3478 }] }, pod: { hostNetwork: true } })],
      ...waitForFailedScheduling,
    ],
    finds: ['host-port-taken', 'Deployment/turn', '3478'],
  },
  {
    name: 'pinned-to-a-node-that-is-gone',
    steps: [
      [workload('archiver', { pod: { nodeSelector: { 'kubernetes.io/hostname': 'worker-07' } } })],
      ...waitForFailedScheduling,
    ],
    finds: ['node-selector', 'Deployment/archiver', 'worker-07'],
  },
  {
    name: 'job-selects-another-architecture',
    steps: [
      [job('build', { pod: { nodeSelector: { 'kubernetes.io/os': 'linux', 'kubernetes.io/arch': 's390x' } } })],
      ...waitForFailedScheduling,
    ],
    finds: ['node-selector', 'Job/build', 's390x'],
  },
  {
    name: 'surge-pod-repelled-by-its-predecessor',
    steps: [
      [
        httpServer('auth', {
          pod: {
            affinity: {
              podAntiAffinity: {
                requiredDuringSchedulingIgnoredDuringExecution: [
                  { topologyKey: 'kubernetes.io/hostname', labelSelector: { matchLabels: { app: 'auth' } } },
                ],
              },
            },
          },
        }),
      ],
      waitForReady('auth'),
      kubectl('set', 'image', 'deployment/auth', 'app=registry.lab/app:2'),
      ...waitForFailedScheduling,
    ],
    finds: ['pod-anti-affinity', 'Deployment/auth', 'kubernetes.io/hostname'],
  },
  {
    name: 'affinity-names-a-retired-zone',
    steps: [
      [
        workload('coordinator', {
          kind: 'StatefulSet',
          pod: {
            affinity: {
              nodeAffinity: {
                requiredDuringSchedulingIgnoredDuringExecution: {
                  nodeSelectorTerms: [
                    {
                      matchExpressions: [
                        { key: 'kubernetes.io/os', operator: 'In', values: ['linux'] },
                        { key: 'topology.kubernetes.io/zone', operator: 'In', values: ['north-1d'] },
                      ],
                    },
                  ],
                },
              },
            },
          },
        }),
      ],
      ...waitForFailedScheduling,
    ],
    finds: ['node-affinity', 'StatefulSet/coordinator', 'north-1d'],
  },
  {
    name: 'toleration-has-the-wrong-effect',
    reach: 'adds-nodes',
    steps: [
      addFakeNode('spot', { spec: { taints: [{ key: 'capacity', value: 'spot', effect: 'NoSchedule' }] } }),
      [
        workload('render', {
          pod: {
            nodeSelector: { pool: 'spot' },
            tolerations: [{ key: 'capacity', value: 'spot', effect: 'NoExecute' }],
          },
        }),
      ],
      ...waitForFailedScheduling,
    ],
    finds: ['taint-untolerated', 'Deployment/render', 'capacity'],
  },
];
