// Faults of nodes, and of the programs that run on every node.
import type { Fault, FaultNamespace } from '../fault.ts';
import { httpServer, pollingClient, service, workload } from '../manifests.ts';
import { deployShop, latencyAlerts, shopAlert } from '../shop-app.ts';
import {
  addFakeNode,
  freezeProgram,
  kubectl,
  type NodeOptions,
  waitForLog,
  waitForPhase,
  waitForReady,
  waitSeconds,
} from '../steps.ts';

const unit = (name: string, active: string) => ({
  [`systemctl status ${name}`]: `● ${name}.service\n     Loaded: loaded (/etc/systemd/system/${name}.service; enabled)\n     Active: ${active}\n`,
});

const reserved = { taints: [{ key: 'reserved', effect: 'NoSchedule' }] };

/** A node, with a pod of this namespace on it. */
const under = (name: string, options: NodeOptions) => [
  addFakeNode(name, { spec: reserved, ...options }),
  [workload('tenant', { pod: { nodeName: name } })],
  waitForPhase('tenant', 'Pending'),
];

const evict = async (lab: FaultNamespace) => {
  const [{ metadata }] = await lab.list('pods');
  const status = { phase: 'Failed', reason: 'Evicted', message: 'The node was low on resource: ephemeral-storage.' };
  await lab.kubectl(['patch', `pod/${metadata.name}`, '--subresource=status', '-p', JSON.stringify({ status })]);
  await lab.waitUntil('a pod to replace it', async () => (await lab.list('pods')).length > 1);
};

export const nodes: Fault[] = [
  {
    name: 'kubelet-stops-reporting',
    reach: 'breaks-cluster',
    steps: [
      ...under('worker-2', { silent: true }),
      kubectl('wait', 'node/worker-2', '--for=condition=Ready=Unknown', '--timeout=120s'),
    ],
    finds: ['kubelet-down', 'Node/worker-2', /kubelet/i],
  },
  {
    name: 'runtime-stops-answering',
    reach: 'breaks-cluster',
    staged: 'status',
    steps: under('worker-3', {
      conditions: [{ type: 'Ready', status: 'False', reason: 'KubeletNotReady', message: 'container runtime is down' }],
    }),
    finds: ['runtime-down', 'Node/worker-3', /runtime/i],
  },
  {
    name: 'node-short-of-disk',
    reach: 'breaks-cluster',
    staged: 'status',
    steps: [
      ...under('worker-4', {
        conditions: [
          {
            type: 'DiskPressure',
            status: 'True',
            reason: 'KubeletHasDiskPressure',
            message: 'kubelet has disk pressure',
          },
        ],
      }),
      evict,
    ],
    finds: ['node-pressure', 'Node/worker-4', /disk/i],
  },
  {
    name: 'scheduler-stopped',
    reach: 'breaks-cluster',
    staged: 'node output',
    steps: [
      freezeProgram('kube-scheduler'),
      [workload('api'), workload('jobs')],
      waitForPhase('api', 'Pending'),
      waitSeconds(35),
    ],
    nodes: { 'lab-node': { ...unit('kubelet', 'active (running)'), ...unit('kube-scheduler', 'inactive (dead)') } },
    finds: ['scheduler-down', 'Node/lab-node', /scheduler/i],
  },
  {
    name: 'proxy-stopped',
    reach: 'breaks-cluster',
    staged: 'node output',
    steps: [
      freezeProgram('kube-proxy'),
      [httpServer('stock'), service('stock'), pollingClient('web', 'STOCK_URL', 'http://stock/')],
      waitForReady('stock'),
      waitForLog('web', /ERROR/, 2),
    ],
    nodes: {
      'lab-node': { ...unit('kubelet', 'active (running)'), ...unit('kube-proxy', 'failed (Result: exit-code)') },
    },
    finds: ['kube-proxy-down', 'Node/lab-node', 'kube-proxy'],
  },
  {
    name: 'node-link-is-slow',
    staged: 'alerts',
    steps: deployShop,
    alerts: [
      ...latencyAlerts('web', 'orders', 'stock'),
      shopAlert('NodeNetworkLatencyHigh', { node: 'lab-node' }, 'Round-trip time to lab-node is 210ms, up from 0.4ms'),
    ],
    finds: ['node-network-delay', 'Node/lab-node', 'lab-node'],
  },
  {
    name: 'node-link-drops-packets',
    staged: 'alerts',
    steps: deployShop,
    alerts: [
      ...latencyAlerts('web', 'orders'),
      shopAlert('NodePacketLoss', { node: 'lab-node' }, '18% of packets to lab-node are lost'),
    ],
    finds: ['node-packet-loss', 'Node/lab-node', 'lab-node'],
  },
];
