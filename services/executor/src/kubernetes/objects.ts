// The parts of Kubernetes objects that actions read, and where the API keeps them.
import { createHash } from 'node:crypto';
import type { V1LabelSelector, V1ObjectMeta, V1OwnerReference, V1PodTemplateSpec } from '@kubernetes/client-node';

/** The library declares classes, and what we read is plain JSON. */
export type PlainJson<T> = { [K in keyof T]: PlainJson<T[K]> };

export type PodTemplate = PlainJson<V1PodTemplateSpec>;

export interface KubeObject {
  metadata: PlainJson<V1ObjectMeta> & { name: string; uid: string; resourceVersion: string };
  /** A ConfigMap has `data` instead of `spec`. */
  spec?: object;
  data?: Record<string, string>;
}

/** Whatever keeps pods running: a Deployment, StatefulSet, DaemonSet or ReplicaSet. */
export interface Workload extends KubeObject {
  spec: {
    replicas?: number;
    paused?: boolean;
    selector: V1LabelSelector;
    template: PodTemplate;
    updateStrategy?: { type?: string; rollingUpdate?: { partition?: number } };
  };
  status?: { observedGeneration?: number; desiredNumberScheduled?: number };
}

export interface ObjectReference {
  kind: string;
  namespace?: string;
  name: string;
}

/** The annotation of `kubectl rollout restart`. */
export const RESTARTED_AT_ANNOTATION = 'kubectl.kubernetes.io/restartedAt';

const GROUPS: Record<string, string> = {
  Pod: 'api/v1',
  Node: 'api/v1',
  ConfigMap: 'api/v1',
  Application: 'apis/argoproj.io/v1alpha1',
  Rollout: 'apis/argoproj.io/v1alpha1',
  HorizontalPodAutoscaler: 'apis/autoscaling/v2',
  VerticalPodAutoscaler: 'apis/autoscaling.k8s.io/v1',
};

export function collectionApiPath(kind: string, namespace: string | undefined): string {
  return `/${GROUPS[kind] ?? 'apis/apps/v1'}${namespace ? `/namespaces/${namespace}` : ''}/${kind.toLowerCase()}s`;
}

export function objectApiPath({ kind, namespace, name }: ObjectReference): string {
  return `${collectionApiPath(kind, namespace)}/${encodeURIComponent(name)}`;
}

export function findControllerOwnerReference({
  metadata,
}: Pick<KubeObject, 'metadata'>): PlainJson<V1OwnerReference> | undefined {
  return metadata.ownerReferences?.find(({ controller }) => controller);
}

export function formatLabelSelector({ spec: { selector } }: Workload): string {
  const expressions = (selector.matchExpressions ?? []).map(({ key, operator, values = [] }) => {
    if (operator === 'Exists') return key;
    return operator === 'DoesNotExist' ? `!${key}` : `${key} ${operator.toLowerCase()} (${values.join()})`;
  });
  return [...Object.entries(selector.matchLabels ?? {}).map((pair) => pair.join('=')), ...expressions].join();
}

/** Hashes a value that may hold a secret. The hash has no key, so every replica of the executor gets the same one. */
export function hashValue(value: unknown): string {
  return `sha256:${createHash('sha256').update(JSON.stringify(value)).digest('hex')}`;
}
