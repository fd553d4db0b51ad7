import type { ClusterObject, StatusCondition, WithObservation } from './object.ts';

export interface Taint {
  key: string;
  value?: string;
  effect: string;
}

export interface Node extends ClusterObject {
  addresses?: string[];
  conditions?: StatusCondition[];
  cordoned?: boolean;
  taints?: Taint[];
  allocatable?: Record<string, string>;
  /** The sum of its pods' requests. Only `describe` gives it. */
  requested?: Record<string, string>;
}

/** What a command, such as `systemctl status kubelet`, printed on a node. */
export interface NodeCommandOutput extends WithObservation {
  node: string;
  command: string;
  lines: string[];
}
