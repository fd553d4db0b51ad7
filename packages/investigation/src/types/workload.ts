// A workload with its pods, and what its rollouts changed.
import type * as Cluster from '@dod/cluster';
import type { ConfigMap, ObjectRef, Pod, WithObservation, WorkloadRevision } from '@dod/cluster';

/** The Kubernetes object that manages a workload's pods, such as a Deployment or a Job. */
export type WorkloadController = Cluster.Workload;

/** A top-level controller, or a pod that has none, with everything that it owns. It may be healthy. */
export interface Workload {
  resource: ObjectRef;
  /** Undefined for a bare pod, and for a controller that the model does not know or could not read. */
  controller: WorkloadController | undefined;
  /** The latest first. */
  revisions: WorkloadRevision[];
  /** A CronJob's Jobs. */
  jobs: WorkloadController[];
  /** Its current pods, without those that are terminating, have succeeded or were replaced. */
  pods: Pod[];
  /** Those of `pods` that are not ready, or are failing. They may be merely starting. */
  unhealthy: Pod[];
  /** Those of the ConfigMaps that its pods use that were read. */
  configMaps?: ConfigMap[];
  /** The commit that Argo CD or Flux synced last, and the one before. Read only after a change of configuration. */
  gitRevisions?: { latest: string; previous: string | undefined } | undefined;
  /** The keys of everything that it owns, its own included. */
  ownedKeys: Set<string>;
}

/** A workload that is abnormal, and so may be the root cause. */
export interface CandidateWorkload extends Workload {
  /** The unhealthy pods to analyze: those of the current revision, if its containers are failing. */
  examined: Pod[];
  /** The latest change of its pods' spec, if that was recent. */
  rollout: Rollout | undefined;
}

export interface Rollout {
  /** The revision that brought the present spec, and when. */
  revision: WorkloadRevision;
  number: number;
  at: Date;
  /** The last revision that is not known to be bad, and what differs from it. */
  baseline: WorkloadRevision;
  changes: SpecChange[];
  /** What changed with it outside the pod template. `changes` has the field `configuration` for these. */
  configuration: ConfigChange[];
  /** Whether the fault came with it. */
  blamed: boolean;
}

/** A ConfigMap that was written, or a checksum annotation that changed. */
export interface ConfigChange {
  /** Undefined when it is not known what the checksum is of. */
  object?: ObjectRef;
  checksum?: string;
  written?: ConfigMap['written'];
  from: WithObservation;
}

/** One difference between two pod templates. A null value was not set; both are undefined when only the field is known. */
export interface SpecChange {
  container?: string;
  /** Such as `image`, `limits.memory`, `env.DB_HOST` or `readinessProbe`. */
  field: string;
  before?: string | null;
  after?: string | null;
}

/** Tells whether a change could have caused the fault. */
export type SpecChangeFilter = (change: SpecChange) => boolean;
