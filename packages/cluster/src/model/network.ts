import type { ClusterObject, LabelSelector } from './object.ts';

export interface Service extends ClusterObject {
  /** With a null selector it selects nothing, and someone else fills its endpoints. */
  selector?: LabelSelector | null;
  type?: string;
  /** `None` when it is headless. */
  ip?: string | null;
  externalName?: string | null;
  /** `target` is a number, or the name of a container port. */
  ports?: { name?: string; port: number; target?: string; protocol: string }[];
}

/** The addresses behind the Service of the same name. */
export interface Endpoints extends ClusterObject {
  ready?: string[];
  notReady?: string[];
}

export interface Ingress extends ClusterObject {
  className?: string | null;
  /** Whether an ingress controller has published an address for it. */
  hasAddress?: boolean;
  /** The Secrets that hold its certificates. */
  tlsSecrets?: string[];
  /** The default back end is a route with neither host nor path. */
  routes?: { host?: string; path?: string; service: string; port: string }[];
}

export interface NetworkPolicyPeer {
  /** Null when the peer does not narrow by it. An empty selector selects everything. */
  pods: LabelSelector | null;
  namespaces: LabelSelector | null;
  cidr: string | null;
}

/** Allows traffic with any of its peers on any of its ports. An empty list means all. */
export interface NetworkPolicyRule {
  peers: NetworkPolicyPeer[];
  ports: { port?: string; endPort?: number; protocol: string }[];
}

export interface NetworkPolicy extends ClusterObject {
  selector?: LabelSelector;
  /** Null when the policy does not restrict that direction. With no rules, it allows nothing. */
  ingress?: NetworkPolicyRule[] | null;
  egress?: NetworkPolicyRule[] | null;
}
