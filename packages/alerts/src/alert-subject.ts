import * as z from 'zod';
import type { AlertEvent } from './alert-event.ts';
import { findCustomResourceSubject } from './custom-resource-subject.ts';
import { guessJobOwner, guessPodOwner, guessReplicaSetOwner } from './guess-owner-from-name.ts';
import { getLabelValue, type Labels } from './labels.ts';

/** What an alert is about, as far as its labels tell. Only the cluster can confirm it. */
export const alertSubjectSchema = z.object({
  /** Any kind, a custom one included. `Workload` is a name whose kind the labels do not give. A `Node` may be named by its address. */
  kind: z.string(),
  namespace: z.string().optional(),
  name: z.string(),
  /** The pod that the alert named. Its owner in the cluster is more reliable than `name`. */
  pod: z.string().optional(),
});
export type AlertSubject = z.infer<typeof alertSubjectSchema>;

/** Labels that name an object outright, as kube-state-metrics and the kubelet write them. */
const OBJECT_LABELS: [label: string, kind: AlertSubject['kind']][] = [
  ['deployment', 'Deployment'],
  ['statefulset', 'StatefulSet'],
  ['daemonset', 'DaemonSet'],
  ['cronjob', 'CronJob'],
  ['horizontalpodautoscaler', 'HorizontalPodAutoscaler'],
  ['poddisruptionbudget', 'PodDisruptionBudget'],
  ['persistentvolumeclaim', 'PersistentVolumeClaim'],
  ['resourcequota', 'ResourceQuota'],
  ['workload', 'Workload'],
];

/** Programs that report on other things. Prometheus stamps their own pod, service and namespace on what they export. */
const EXPORTER = /kube-state-metrics|node-exporter|blackbox-exporter|pushgateway|(?:^|-)(?:kubelet|cadvisor)$/;
/** Scrape jobs whose `instance` is a machine. */
const MACHINE_JOB = /node[-_]exporter|^nodes?$|^kubelet$|^kubernetes-nodes/;

function stripPort(instance: string): string {
  return instance.replace(/^\[(.*)\](?::\d+)?$/, '$1').replace(/^([^:]*):\d+$/, '$1');
}

/** Whether the `pod` label is the scraped exporter rather than a pod that the metric is about. */
function isExporterPod(pod: string, label: (name: string) => string): boolean {
  if (!EXPORTER.test(pod)) return false;
  // These rules are about the pod they name, even when it happens to be an exporter.
  return !/^(?:KubePod|KubeContainer|CPUThrottling)/.test(label('alertname'));
}

function findNamespacedSubject(namespace: string, label: (name: string) => string): AlertSubject | undefined {
  const named = OBJECT_LABELS.find(([name]) => label(name));
  // Pod rules may add `workload` or `deployment`; the pod is kept, as it is the surer of the two.
  const pod = label('pod') || label('pod_name') || label('kubernetes_pod_name');
  const affectedPod = pod && !isExporterPod(pod, label) ? { pod } : undefined;
  if (named) return { kind: named[1], namespace, name: label(named[0]), ...affectedPod };

  const job = label('job_name');
  if (job) {
    const cronJob = guessJobOwner(job);
    return { kind: cronJob ? 'CronJob' : 'Job', namespace, name: cronJob ?? job };
  }
  if (label('replicaset')) return { kind: 'Deployment', namespace, name: guessReplicaSetOwner(label('replicaset')) };
  if (affectedPod) return { kind: 'Workload', namespace, name: guessPodOwner(pod), pod };
  return undefined;
}

/** The namespace of what an alert is about. `namespace` itself may be that of the operator that exports the metric. */
export const findAlertNamespace = (labels: Labels): string =>
  getLabelValue(labels, 'exported_namespace') ||
  getLabelValue(labels, 'namespace') ||
  getLabelValue(labels, 'kubernetes_namespace');

export function findAlertSubject(labels: Labels): AlertSubject | undefined {
  // When a metric's own label clashes with the scrape target's, Prometheus keeps it as exported_<name>.
  const clashes = Object.keys(labels).some((name) => name.startsWith('exported_'));
  // The scrape target's pod and Service are in its own namespace, so they name nothing in another.
  const isScrapedElsewhere = clashes && ![findAlertNamespace(labels), ''].includes(getLabelValue(labels, 'namespace'));
  const label = (name: string): string =>
    (clashes && name !== 'job' && getLabelValue(labels, `exported_${name}`)) ||
    (isScrapedElsewhere && (name === 'pod' || name === 'service') ? '' : getLabelValue(labels, name));
  const namespace = findAlertNamespace(labels);
  const service = label('service');

  if (label('alertname') === 'TargetDown' && namespace && service) return { kind: 'Service', namespace, name: service };
  const custom = namespace ? findCustomResourceSubject(label) : undefined;
  if (custom) return { ...custom, namespace };
  const object = namespace ? findNamespacedSubject(namespace, label) : undefined;
  if (object) return object;

  const app = label('app') || label('app_kubernetes_io_name');
  if (namespace && service && !EXPORTER.test(service)) return { kind: 'Service', namespace, name: service };
  if (namespace && app && !EXPORTER.test(app)) return { kind: 'Workload', namespace, name: app };

  const node =
    label('node') || label('nodename') || (MACHINE_JOB.test(label('job')) ? stripPort(label('instance')) : '');
  return node ? { kind: 'Node', name: node } : undefined;
}

/** The service that an alert names, unless that is only the exporter of its metric. */
export function findServiceName(labels: Labels): string | undefined {
  const service = getLabelValue(labels, 'service');
  return service && !EXPORTER.test(service) ? service : undefined;
}

/** Workloads, and the kinds that commonly share their name with one. */
const WORKLOAD_NAMESAKES = new Set([
  'Workload',
  'Deployment',
  'StatefulSet',
  'DaemonSet',
  'Rollout',
  'CronJob',
  'Job',
  'Service',
  'HorizontalPodAutoscaler',
  'PodDisruptionBudget',
]);

export function formatAlertSubject({ kind, namespace, name }: AlertSubject): string {
  return `${WORKLOAD_NAMESAKES.has(kind) ? '' : `${kind} `}${namespace ? `${namespace}/` : ''}${name}`;
}

/**
 * Alerts of one cluster with the same group share an incident. Without a subject the group is the service or host that
 * the alert names, and failing that the alert's name.
 */
export function getAlertGroupKey(
  { name, labels }: Pick<AlertEvent, 'name' | 'labels'>,
  alertSubject: AlertSubject | undefined,
): string {
  if (alertSubject) return formatAlertSubject(alertSubject);
  const label = (key: string): string => (EXPORTER.test(getLabelValue(labels, key)) ? '' : getLabelValue(labels, key));
  const environment = label('env') || label('environment');
  const where = environment ? ` in ${environment}` : '';
  const service = label('service') || label('app');
  if (service) return `service ${service}${where}`;
  const host =
    label('host') ||
    label('hostname') ||
    (getLabelValue(labels, 'job') === 'kube-state-metrics' ? '' : stripPort(label('instance')));
  if (host) return `host ${host}${where}`;
  return `alert ${[label('exported_namespace') || label('namespace'), label('rulename'), name].filter(Boolean).join('/')}${where}`;
}
