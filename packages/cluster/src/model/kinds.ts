import type { ClusterObject, Condition, Ref, Selector } from './object.ts';
import type { Pod } from './pod.ts';
import type { Revision, Workload } from './workload.ts';

export interface Node extends ClusterObject {
  addresses?: string[];
  conditions?: Condition[];
}

/** A Service or a PodDisruptionBudget. With a null selector it selects nothing. */
export interface Selecting extends ClusterObject {
  selector?: Selector | null;
}

export interface Autoscaler extends ClusterObject {
  target?: Ref;
}

export interface ConfigMap extends ClusterObject {
  keys?: string[];
}

/** Every kind that can be read, and its shape. Secret is not among them: listing Secrets fetches their values. */
export interface Objects {
  Pod: Pod;
  Deployment: Workload;
  StatefulSet: Workload;
  DaemonSet: Workload;
  CronJob: Workload;
  Job: Workload;
  ReplicaSet: Revision;
  ControllerRevision: Revision;
  Service: Selecting;
  PodDisruptionBudget: Selecting;
  HorizontalPodAutoscaler: Autoscaler;
  ConfigMap: ConfigMap;
  Namespace: ClusterObject;
  Node: Node;
}
export type Kind = keyof Objects;

interface KindNames {
  /** The API group and version. */
  api: string;
  plural: string;
  /** kubectl's abbreviation. */
  short?: string;
  clusterWide?: true;
}

export const KINDS: Record<Kind, KindNames> = {
  Pod: { api: 'v1', plural: 'pods', short: 'po' },
  Deployment: { api: 'apps/v1', plural: 'deployments', short: 'deploy' },
  StatefulSet: { api: 'apps/v1', plural: 'statefulsets', short: 'sts' },
  DaemonSet: { api: 'apps/v1', plural: 'daemonsets', short: 'ds' },
  CronJob: { api: 'batch/v1', plural: 'cronjobs', short: 'cj' },
  Job: { api: 'batch/v1', plural: 'jobs' },
  ReplicaSet: { api: 'apps/v1', plural: 'replicasets', short: 'rs' },
  ControllerRevision: { api: 'apps/v1', plural: 'controllerrevisions' },
  Service: { api: 'v1', plural: 'services', short: 'svc' },
  PodDisruptionBudget: { api: 'policy/v1', plural: 'poddisruptionbudgets', short: 'pdb' },
  HorizontalPodAutoscaler: { api: 'autoscaling/v2', plural: 'horizontalpodautoscalers', short: 'hpa' },
  ConfigMap: { api: 'v1', plural: 'configmaps', short: 'cm' },
  Namespace: { api: 'v1', plural: 'namespaces', short: 'ns', clusterWide: true },
  Node: { api: 'v1', plural: 'nodes', short: 'no', clusterWide: true },
};

/** The kind that a word means to kubectl: `deploy`, `Deployment`, `deployments.apps`. */
export function kindNamed(word: string): Kind | undefined {
  const [wanted] = word.toLowerCase().split('.');
  return (Object.keys(KINDS) as Kind[]).find((kind) =>
    [kind.toLowerCase(), KINDS[kind].plural, KINDS[kind].short].includes(wanted),
  );
}

export const isNamespaceName = (name: string): boolean => /^[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?$/.test(name);
