import type { ClusterAlert, ObjectRef } from '@dod/cluster';
import type { FiringAlert, ServiceGraph, Workload } from '../types/index.ts';

export function toFiringAlert(alert: ClusterAlert, index: number): FiringAlert {
  const name = alert.labels.alertname ?? 'alert';
  const lines = [name, ...Object.values(alert.annotations)];
  const text = (): string => [...lines, ...Object.entries(alert.labels).map((pair) => pair.join('='))].join('\n');
  return { ...alert, name, lines, observation: { source: `alerts/${index + 1}/${name}`, text } };
}

const WORKLOAD_LABELS = [
  'deployment',
  'statefulset',
  'daemonset',
  'rollout',
  'workload',
  'destination_workload',
  'destination_service_name',
  'service',
  'service_name',
  'app',
  'application',
  'job',
];

/** The workloads that an alert's labels name: by a pod, by their own name, or by a Service in front of them. */
export function findAlertWorkloads({ labels }: ClusterAlert, workloads: Workload[], graph: ServiceGraph): Workload[] {
  const label = (name: string): string | undefined => labels[`exported_${name}`] ?? labels[name];
  const namespace = label('namespace') ?? labels.destination_workload_namespace;
  const near = workloads.filter(({ resource }) => !namespace || resource.namespace === namespace);
  const ways = [
    near.filter(({ pods }) => pods.some(({ name }) => name === label('pod'))),
    ...WORKLOAD_LABELS.flatMap((key) => label(key) ?? []).flatMap((wanted) => [
      near.filter(({ resource }) => resource.name === wanted),
      near.filter((workload) => graph.servicesOf(workload).some(({ name }) => name === wanted)),
    ]),
  ];
  return ways.find((found) => found.length > 0) ?? [];
}

/** The node that an alert names, which may be by its address. */
export function findAlertNode({ labels }: ClusterAlert): ObjectRef | undefined {
  const name = labels.node ?? labels.nodename ?? labels.instance?.replace(/:\d+$/, '');
  return name ? { kind: 'Node', name } : undefined;
}
