import type { Alert, Observed, Ref } from '@dod/cluster';
import type { Graph } from '../graph/graph.ts';
import type { Patient } from '../stages/patients.ts';

export interface FiringAlert extends Alert, Observed {
  name: string;
  /** Its name and its annotations, each of which can be quoted. */
  lines: string[];
}

export function observeAlert(alert: Alert, index: number): FiringAlert {
  const name = alert.labels.alertname ?? 'alert';
  const lines = [name, ...Object.values(alert.annotations)];
  const text = (): string => [...lines, ...Object.entries(alert.labels).map((pair) => pair.join('='))].join('\n');
  return { ...alert, name, lines, observation: { source: `alerts/${index + 1}/${name}`, text } };
}

const NAMING_LABELS = [
  'deployment',
  'statefulset',
  'daemonset',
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
export function subjectsOf({ labels }: Alert, patients: Patient[], graph: Graph): Patient[] {
  const label = (name: string): string | undefined => labels[`exported_${name}`] ?? labels[name];
  const namespace = label('namespace') ?? labels.destination_workload_namespace;
  const near = patients.filter(({ resource }) => !namespace || resource.namespace === namespace);
  const ways = [
    near.filter(({ pods }) => pods.some(({ name }) => name === label('pod'))),
    ...NAMING_LABELS.flatMap((key) => label(key) ?? []).flatMap((wanted) => [
      near.filter(({ resource }) => resource.name === wanted),
      near.filter((patient) => graph.servicesOf(patient).some(({ name }) => name === wanted)),
    ]),
  ];
  return ways.find((found) => found.length > 0) ?? [];
}

/** The node that an alert names, which may be by its address. */
export function nodeOf({ labels }: Alert): Ref | undefined {
  const name = labels.node ?? labels.nodename ?? labels.instance?.replace(/:\d+$/, '');
  return name ? { kind: 'Node', name } : undefined;
}
