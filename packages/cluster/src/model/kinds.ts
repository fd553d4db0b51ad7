import type { Endpoints, Ingress, NetworkPolicy, Service } from './network.ts';
import type { Node } from './node.ts';
import type { ClusterObject, HelmOrGitOpsRelease, LabelSelector, ObjectRef, StatusCondition } from './object.ts';
import type { Pod } from './pod.ts';
import type { PersistentVolume, PersistentVolumeClaim, StorageClass } from './storage.ts';
import type { Workload, WorkloadRevision } from './workload.ts';

export interface DisruptionBudget extends ClusterObject {
  /** With a null selector it selects nothing. */
  selector?: LabelSelector | null;
  minAvailable?: string | null;
  maxUnavailable?: string | null;
  disruptionsAllowed?: number;
}

export interface Autoscaler extends ClusterObject {
  target?: ObjectRef;
  minReplicas?: number;
  maxReplicas?: number;
  currentReplicas?: number;
  conditions?: StatusCondition[];
}

export interface ConfigMap extends ClusterObject {
  keys?: string[];
  /** The text values, each cut to its first 20,000 characters. */
  data?: Record<string, string>;
  /** The last write by a manager of its data. That manager may have changed only a label. */
  written?: { at: Date; by: string } | undefined;
  release?: HelmOrGitOpsRelease;
}

export interface Namespace extends ClusterObject {
  /** During deletion, these say which resources remain. */
  conditions?: StatusCondition[];
}

export interface WebhookConfiguration extends ClusterObject {
  /** A webhook that is called by its URL has no Service. */
  webhooks?: { name: string; service: ObjectRef | null }[];
}

export interface ResourceQuota extends ClusterObject {
  hard?: Record<string, string>;
  used?: Record<string, string>;
}

/** Every kind that can be read, and its shape. Secret is not among them: listing Secrets fetches their values. */
export interface ObjectsByKind {
  Pod: Pod;
  Deployment: Workload;
  StatefulSet: Workload;
  DaemonSet: Workload;
  Rollout: Workload;
  CronJob: Workload;
  Job: Workload;
  ReplicaSet: WorkloadRevision;
  ControllerRevision: WorkloadRevision;
  Service: Service;
  Endpoints: Endpoints;
  Ingress: Ingress;
  IngressClass: ClusterObject;
  NetworkPolicy: NetworkPolicy;
  PersistentVolumeClaim: PersistentVolumeClaim;
  PersistentVolume: PersistentVolume;
  StorageClass: StorageClass;
  ResourceQuota: ResourceQuota;
  ServiceAccount: ClusterObject;
  PodDisruptionBudget: DisruptionBudget;
  HorizontalPodAutoscaler: Autoscaler;
  ConfigMap: ConfigMap;
  MutatingWebhookConfiguration: WebhookConfiguration;
  ValidatingWebhookConfiguration: WebhookConfiguration;
  Namespace: Namespace;
  Node: Node;
}
export type Kind = keyof ObjectsByKind;

interface KindNames {
  /** The API group and version. */
  api: string;
  plural: string;
  /** kubectl's abbreviation. */
  short?: string;
  clusterWide?: true;
  /** A report is complete without the permission to list it. */
  optional?: true;
  /** Only a cluster with its operator has it. */
  addOn?: true;
}

export const API_NAMES_BY_KIND: Record<Kind, KindNames> = {
  Pod: { api: 'v1', plural: 'pods', short: 'po' },
  Deployment: { api: 'apps/v1', plural: 'deployments', short: 'deploy' },
  StatefulSet: { api: 'apps/v1', plural: 'statefulsets', short: 'sts' },
  DaemonSet: { api: 'apps/v1', plural: 'daemonsets', short: 'ds' },
  Rollout: { api: 'argoproj.io/v1alpha1', plural: 'rollouts', short: 'ro', addOn: true },
  CronJob: { api: 'batch/v1', plural: 'cronjobs', short: 'cj' },
  Job: { api: 'batch/v1', plural: 'jobs' },
  ReplicaSet: { api: 'apps/v1', plural: 'replicasets', short: 'rs' },
  ControllerRevision: { api: 'apps/v1', plural: 'controllerrevisions' },
  Service: { api: 'v1', plural: 'services', short: 'svc' },
  Endpoints: { api: 'v1', plural: 'endpoints', short: 'ep' },
  Ingress: { api: 'networking.k8s.io/v1', plural: 'ingresses', short: 'ing' },
  IngressClass: { api: 'networking.k8s.io/v1', plural: 'ingressclasses', clusterWide: true, optional: true },
  NetworkPolicy: { api: 'networking.k8s.io/v1', plural: 'networkpolicies', short: 'netpol' },
  PersistentVolumeClaim: { api: 'v1', plural: 'persistentvolumeclaims', short: 'pvc' },
  PersistentVolume: { api: 'v1', plural: 'persistentvolumes', short: 'pv', clusterWide: true },
  StorageClass: { api: 'storage.k8s.io/v1', plural: 'storageclasses', short: 'sc', clusterWide: true },
  ResourceQuota: { api: 'v1', plural: 'resourcequotas', short: 'quota' },
  ServiceAccount: { api: 'v1', plural: 'serviceaccounts', short: 'sa' },
  PodDisruptionBudget: { api: 'policy/v1', plural: 'poddisruptionbudgets', short: 'pdb' },
  HorizontalPodAutoscaler: { api: 'autoscaling/v2', plural: 'horizontalpodautoscalers', short: 'hpa' },
  ConfigMap: { api: 'v1', plural: 'configmaps', short: 'cm' },
  MutatingWebhookConfiguration: {
    api: 'admissionregistration.k8s.io/v1',
    plural: 'mutatingwebhookconfigurations',
    clusterWide: true,
    optional: true,
  },
  ValidatingWebhookConfiguration: {
    api: 'admissionregistration.k8s.io/v1',
    plural: 'validatingwebhookconfigurations',
    clusterWide: true,
    optional: true,
  },
  Namespace: { api: 'v1', plural: 'namespaces', short: 'ns', clusterWide: true },
  Node: { api: 'v1', plural: 'nodes', short: 'no', clusterWide: true },
};

/** Accepts the spellings that kubectl does: `deploy`, `Deployment`, `deployments.apps`. */
export function parseKind(word: string): Kind | undefined {
  const [wanted, ...rest] = word.toLowerCase().split('.');
  // An operator's kind may have the same name, as `services.serving.knative.dev` does.
  const group = rest.filter((part) => !/^v\d/.test(part)).join('.');
  return (Object.keys(API_NAMES_BY_KIND) as Kind[]).find(
    (kind) =>
      [kind.toLowerCase(), API_NAMES_BY_KIND[kind].plural, API_NAMES_BY_KIND[kind].short].includes(wanted) &&
      (!group.includes('.') || API_NAMES_BY_KIND[kind].api.startsWith(group)),
  );
}

export const isValidNamespaceName = (name: string): boolean => /^[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?$/.test(name);

export const isValidObjectName = (name: string): boolean => /^[a-z\d][\w.:-]{0,252}$/.test(name);
