import type { ClusterAlert } from '@dod/cluster';
import type { Shop } from '../shop/index.ts';

/** What a step can do in its fault's namespace of the lab. `{ns}` in an argument or an alert stands for its name. */
export interface FaultNamespace {
  /** The real shop in this namespace, which a step has to install. */
  shop: Shop;
  apply(manifests: object[]): Promise<unknown>;
  kubectl(args: string[]): Promise<string>;
  /** The namespace's objects of a core kind, such as `pods`, as the API server gives them. */
  list(plural: string): Promise<any[]>;
  log(pod: string): Promise<string>;
  waitUntil(what: string, look: () => Promise<unknown>): Promise<unknown>;
  /** Repeats `work` every ten seconds until the fault has been scored. */
  repeat(work: () => Promise<unknown>): void;
  /** Stops one of the lab's own programs until the fault has been scored. */
  freeze(program: string): void;
}

/** Manifests to apply, or something to do or wait for. */
export type FaultStep = object[] | ((lab: FaultNamespace) => Promise<unknown>);

/** The cause, `Kind/name`, and then all that `rootCause` must hold. A pattern admits several answers. */
export type ExpectedFinding = [cause: string | RegExp, resource: string | RegExp, ...signature: (string | RegExp)[]];

export interface Fault {
  /** Also the name of its recording. */
  name: string;
  steps: FaultStep[];
  /** Null for a healthy control. */
  finds: ExpectedFinding | null;
  /** A second, unrelated fault. The two may be reported in either order. */
  also?: ExpectedFinding;
  /**
   * What it does beyond its namespace. Those that load the node run a few at a time, those that add nodes run after
   * the rest, and those that break the cluster run alone.
   */
  reach?: 'loads-node' | 'adds-nodes' | 'breaks-cluster';
  /** The part that the lab cannot cause for real, and that is written by hand. */
  staged?: 'log lines' | 'status' | 'alerts' | 'node output';
  /** These two are added to the recording, which is then scored in place of the live cluster. */
  alerts?: ClusterAlert[];
  nodes?: Record<string, Record<string, string>>;
}
