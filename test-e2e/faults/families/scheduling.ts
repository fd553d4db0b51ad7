import type { Fault } from '../fault.ts';
import { barePod, container, job, limits, requests, workload } from '../manifests.ts';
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
];
