// What the statuses of custom resources say, and how those resources relate.
import type { CustomResource, CustomResourceKind, ObjectRef } from '@dod/cluster';
import type { Workload } from './workload.ts';

/** One statement in a status that something is not as it should be. */
export interface CustomResourceProblem {
  /** The condition or field, and its value. */
  field: string;
  value: string;
  reason?: string | undefined;
  message?: string | undefined;
  /** The listener, parent or other part that it is about. */
  part?: string | undefined;
  since?: Date | undefined;
  /** The operator is still at work, so it is a fault only if it lasts. */
  isPending?: boolean;
}

export interface CustomResourceHealth {
  /** `stuck` has been pending for too long. `unknown` has no status that can be judged. */
  state: 'healthy' | 'pending' | 'stuck' | 'failing' | 'paused' | 'unknown';
  /** The most telling first. */
  problems: CustomResourceProblem[];
}

export interface ResourceReference extends ObjectRef {
  /** The field that it is in, such as `issuerRef`. */
  field: string;
  group: string | undefined;
}

export interface ResolvedReference extends ResourceReference {
  /** Null if it is known not to exist. Undefined if its kind is built in, or was not read. */
  target: CustomResource | null | undefined;
  /** An object of that name that does exist, as the cluster-wide kind. */
  clusterWideNamesake?: CustomResource | undefined;
}

export interface CustomResourceGraph {
  resources: CustomResource[];
  healthOf(this: void, resource: CustomResource): CustomResourceHealth;
  ownerOf(this: void, object: { owner?: ObjectRef | null | undefined }): CustomResource | undefined;
  /** It and its owners, the topmost last. */
  lineageOf(this: void, resource: CustomResource): CustomResource[];
  /** A Secret resolves to the resource that writes it. */
  referencesOf(this: void, resource: CustomResource): ResolvedReference[];
  /** Whether it is a run, such as a backup, that a later run or its owner's recovery has made irrelevant. */
  isPastRun(this: void, resource: CustomResource): boolean;
  /** The resources that own a workload, or that name it in their status as one that they deploy. */
  managersOf(this: void, workload: Workload): CustomResource[];
}

export interface CustomResourceInventory extends CustomResourceGraph {
  /** The custom resource that was asked about. */
  target: CustomResource | undefined;
  /** The target's kind is neither built in nor among the cluster's. */
  isKindUnknown: boolean;
  /** The kinds that matter here and that we may not list, the likeliest to matter first. */
  forbidden: CustomResourceKind[];
}
