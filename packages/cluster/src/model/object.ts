// The cluster as analyzers see it, whichever source it came from. Two rules hold in every file of this folder:
//
// - `undefined` means that the source does not know, and is never evidence. "None" is `null`, `[]` or `{}`.
// - Text is redacted, and is spelt as Kubernetes spells it, so that it can be quoted from the object's observation.
import type { Observation } from '@dod/observations';

export type Labels = Record<string, string>;

export interface ObjectRef {
  kind: string;
  namespace?: string;
  name: string;
}

export interface WithObservation {
  observation: Observation;
}

/** The Helm release, or the GitOps application, that an object belongs to. */
export interface HelmOrGitOpsRelease {
  tool: 'helm' | 'argocd' | 'flux-helm' | 'flux-kustomize';
  name: string;
  namespace?: string;
  /** When Helm last changed the object, and the chart that it is labelled with. */
  appliedAt?: Date;
  chart?: string | undefined;
  /** The revision whose manifest it is from. It is known only where the chart writes it on the object. */
  revision?: number;
}

export interface ClusterObject extends ObjectRef, WithObservation {
  labels?: Labels;
  /** Its controller, in the same namespace. */
  owner?: ObjectRef | null;
  createdAt?: Date;
  deleting?: boolean;
  /** When its grace period ends, or ended. */
  deleteBy?: Date;
  finalizers?: string[];
}

export interface StatusCondition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  since?: Date;
}

/** Every term must hold. `a=b` is the term `a In (b)`. */
export type LabelSelector = { key: string; operator: string; values: string[] }[];

export interface ClusterEvent extends WithObservation {
  about: ObjectRef;
  container?: string;
  warning: boolean;
  reason: string;
  message: string;
  lastSeen?: Date;
  count?: number;
}

export interface ContainerLog extends WithObservation {
  lines: string[];
  /** When the kubelet received each line, in milliseconds, to within a second. */
  times?: number[];
}

export const toObjectRef = ({ kind, namespace, name }: ObjectRef): ObjectRef => ({
  kind,
  ...(namespace && { namespace }),
  name,
});

export const toObjectKey = ({ kind, namespace = '', name }: ObjectRef): string => `${kind}/${namespace}/${name}`;

export function findCondition(
  { conditions }: { conditions?: StatusCondition[] },
  type: string,
): StatusCondition | undefined {
  return conditions?.find((condition) => condition.type === type);
}

export function matchesSelector(selector: LabelSelector, labels: Labels): boolean {
  return selector.every(({ key, operator, values }) => {
    const value = Object.hasOwn(labels, key) ? labels[key] : undefined;
    if (operator === 'Exists' || operator === 'DoesNotExist') return (value !== undefined) === (operator === 'Exists');
    return (value !== undefined && values.includes(value)) === (operator === 'In');
  });
}
