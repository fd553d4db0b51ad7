// What node_exporter would report for the demo's one node, so that questions about usage have an answer.
import type { SimulatedCounter } from './evaluate-promql.ts';

const GIB = 2 ** 30;
const NODE = { node: 'lab-node' };
const DISK = { ...NODE, device: '/dev/sda1', fstype: 'ext4' };

export const DEMO_NODE_METRICS: SimulatedCounter[] = [
  ...['0', '1', '2', '3'].map((cpu) => ({
    name: 'node_cpu_seconds_total',
    labels: { ...NODE, cpu, mode: 'idle' },
    rateAt: (time: number) => 0.65 + 0.05 * Math.sin(time / 90 + Number(cpu)),
  })),
  { name: 'node_memory_MemTotal_bytes', labels: NODE, rateAt: () => 16 * GIB },
  { name: 'node_memory_MemAvailable_bytes', labels: NODE, rateAt: (time) => (9 + 0.2 * Math.sin(time / 200)) * GIB },
  { name: 'node_filesystem_size_bytes', labels: DISK, rateAt: () => 100 * GIB },
  { name: 'node_filesystem_avail_bytes', labels: DISK, rateAt: () => 58 * GIB },
];
