import type { ClusterObject, LabelSelector, StatusCondition } from './object.ts';

/** A ConfigMap or a Secret, or one key of it. */
export interface ConfigMapOrSecretRef {
  kind: 'ConfigMap' | 'Secret';
  name: string;
  key?: string;
}

export interface EnvVar {
  name: string;
  value?: string;
  /** Set when the value is not written in the spec. */
  from?: ConfigMapOrSecretRef | { kind: 'Field'; name: string };
}

export interface Probe {
  protocol: 'http' | 'https' | 'tcp' | 'grpc' | 'exec';
  /** A number, or the name of a container port. */
  port?: string;
  /** The path of an HTTP probe, or the command of an exec probe. */
  target?: string;
  delaySeconds: number;
  timeoutSeconds: number;
  periodSeconds: number;
  failureThreshold: number;
}

export interface Container {
  name: string;
  /** A sidecar is an init container that keeps running. */
  role: 'init' | 'sidecar' | 'main';
  image?: string;
  /** The command and its arguments, joined by spaces. Null when the image's own are used. */
  command?: string | null;
  env?: EnvVar[];
  envFrom?: ConfigMapOrSecretRef[];
  /** Older versions of `describe` print no names, so a port that is known to have none has the name null. */
  ports?: { name?: string | null; port: number; protocol: string; hostPort?: number }[];
  limits?: Record<string, string>;
  requests?: Record<string, string>;
  probes?: { liveness?: Probe; readiness?: Probe; startup?: Probe };
  /** The command or path of each lifecycle hook. */
  hooks?: { postStart?: string; preStop?: string };
  /** Its own setting, or else its pod's. */
  runAsUser?: number | null;
  readOnlyRoot?: boolean;
  mounts?: { volume: string; path: string; subPath?: string; readOnly: boolean }[];
}

export interface Volume {
  name: string;
  /** What it is made from. A projected volume may have several, and an emptyDir has none. */
  from: { kind: 'ConfigMap' | 'Secret' | 'PersistentVolumeClaim'; name: string }[];
  /** As in the spec, such as emptyDir or hostPath. */
  type?: string;
  sizeLimit?: string;
}

export interface PodAffinityTerm {
  selector: LabelSelector;
  topologyKey: string;
}

export interface PodSpec {
  /** Init containers first. */
  containers: Container[];
  volumes?: Volume[];
  serviceAccount?: string;
  nodeSelector?: Record<string, string>;
  imagePullSecrets?: string[];
  tolerations?: { key?: string; operator?: string; value?: string; effect?: string }[];
  /** The required terms alone. A node must fit one of `nodeAffinity`; every one of the others must hold. */
  nodeAffinity?: LabelSelector[];
  podAffinity?: PodAffinityTerm[];
  podAntiAffinity?: PodAffinityTerm[];
  spread?: (PodAffinityTerm & { maxSkew: number })[];
  scheduler?: string;
  schedulingGates?: string[];
  dns?: { policy: string; nameservers: string[]; searches: string[] };
  hostAliases?: { ip: string; hostnames: string[] }[];
  hostNetwork?: boolean;
  fsGroup?: number | null;
  gracePeriodSeconds?: number;
}

/** One run of a container that has ended. */
export interface ContainerExit {
  code?: number;
  reason?: string;
  message?: string;
  startedAt?: Date;
  finishedAt?: Date;
}

export type ContainerState =
  | { is: 'waiting'; reason?: string; message?: string }
  | { is: 'running'; since?: Date }
  | { is: 'terminated'; exit: ContainerExit };

/** Stands in for a container's name when only `kubectl get pods` was seen, which does not name containers. */
export const CONTAINER_NAME_PLACEHOLDER = '(unnamed)';

export interface ContainerStatus {
  name: string;
  ready?: boolean;
  restarts?: number;
  state?: ContainerState;
  /** The run before the one that `state` describes. */
  previous?: ContainerExit | null;
}

export interface Pod extends ClusterObject {
  kind: 'Pod';
  phase?: string;
  /** Why the pod as a whole ended, such as Evicted. */
  reason?: string;
  message?: string;
  ready?: boolean;
  node?: string | null;
  ip?: string | null;
  restartPolicy?: string;
  conditions?: StatusCondition[];
  spec?: PodSpec;
  statuses?: ContainerStatus[];
}

export const findContainer = (spec: PodSpec | undefined, name: string | undefined): Container | undefined =>
  spec?.containers.find((one) => one.name === name);

/** The names of the PersistentVolumeClaims that a pod mounts. */
export const listClaimNames = ({ spec }: Pod): string[] =>
  (spec?.volumes ?? []).flatMap(({ from }) =>
    from.flatMap(({ kind, name }) => (kind === 'PersistentVolumeClaim' ? [name] : [])),
  );
