import type { ClusterObject, LabelSelector, ObjectRef } from './object.ts';

interface Storage extends ClusterObject {
  phase?: string;
  /** '' asks for, or has, no class. Null leaves a claim to the default class. */
  storageClass?: string | null;
  /** In full, such as ReadWriteOnce. */
  accessModes?: string[];
  /** What a claim requests, or a volume holds. */
  size?: string;
}

export interface PersistentVolumeClaim extends Storage {
  /** The volume that it is bound to, or asks for by name. */
  volume?: string | null;
  selector?: LabelSelector | null;
}

export interface PersistentVolume extends Storage {
  claim?: ObjectRef | null;
}

export interface StorageClass extends ClusterObject {
  provisioner?: string;
  isDefault?: boolean;
  waitsForConsumer?: boolean;
}
