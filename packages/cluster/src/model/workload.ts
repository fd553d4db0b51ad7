import type { ClusterObject, HelmOrGitOpsRelease, Labels, StatusCondition } from './object.ts';
import type { PodSpec } from './pod.ts';

export interface PodTemplate extends PodSpec {
  labels?: Labels;
  /** The annotations that hold a hash of its configuration, such as `checksum/config`. */
  checksums?: Labels;
  /** The spec as opaque text by path, so that a change shows even in a field that the model does not spell out. */
  fields?: Record<string, string>;
}

export const WORKLOAD_KINDS = ['Deployment', 'StatefulSet', 'DaemonSet', 'Rollout', 'CronJob', 'Job'] as const;
export type WorkloadKind = (typeof WORKLOAD_KINDS)[number];

export interface Workload extends ClusterObject {
  kind: WorkloadKind;
  /** How many pods it should keep running, and how many are ready. Jobs and CronJobs have neither. */
  desired?: number;
  ready?: number;
  /** A paused rollout, or a suspended Job or CronJob. */
  paused?: boolean;
  /** How often a Job may be retried, and how long it may run. */
  backoffLimit?: number;
  deadlineSeconds?: number;
  conditions?: StatusCondition[];
  release?: HelmOrGitOpsRelease;
  template?: PodTemplate;
  /** How an Argo Rollout's update stands. */
  update?: ArgoRolloutProgress;
}

export interface ArgoRolloutProgress {
  phase?: string;
  message?: string;
  aborted: boolean;
  /** The names of the ReplicaSet that last rolled out in full, and of the one that the spec asks for. */
  stable?: string;
  current?: string;
}

/** One version of a workload's pod template. */
export interface WorkloadRevision extends ClusterObject {
  kind: 'ReplicaSet' | 'ControllerRevision';
  number?: number;
  /** The numbers that it had before the workload returned to it. */
  formerly?: number[];
  /** When it took its present number. */
  rolledOutAt?: Date;
  /** When its controller last renumbered or scaled it. A return to it was no later than this. */
  writtenAt?: Date;
  template?: PodTemplate;
}
