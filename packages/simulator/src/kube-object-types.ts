// The parts of Kubernetes objects that the simulator reads. It keeps the rest as it is.

type Strings = Record<string, string>;

export interface KubeObjectMetadata {
  name: string;
  namespace?: string | undefined;
  uid?: string | undefined;
  resourceVersion?: string | undefined;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  labels?: Strings;
  annotations?: Strings;
  ownerReferences?: { apiVersion: string; kind: string; name: string; uid: string | undefined; controller: boolean }[];
}

export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: KubeObjectMetadata;
  spec?: unknown;
}

export interface Container {
  name: string;
  image: string;
  resources?: { limits?: Strings };
}

export interface ContainerStatus extends Container {
  ready: boolean;
  started: boolean;
  restartCount: number;
  state: { waiting?: { reason: string; message: string }; running?: object };
  lastState: object;
}

export interface Pod extends KubeObject {
  spec: { containers: Container[] };
  status?: { containerStatuses: ContainerStatus[] };
}

/** A Deployment or a ReplicaSet. */
export interface DeploymentOrReplicaSet extends KubeObject {
  spec: {
    replicas?: number;
    paused?: boolean;
    strategy?: { type: string };
    selector: object;
    template: { metadata: { labels?: Strings }; spec: Pod['spec'] };
  };
  status?: { replicas?: number; readyReplicas?: number };
}
