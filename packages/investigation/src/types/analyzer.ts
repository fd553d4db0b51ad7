// What an analyzer implements, and what it returns.

import type { ClusterObject, Kind, Ref } from '@dod/cluster';
import type { Quote } from '@dod/observations';
import type { Action } from '@dod/procedures';
import type { Text } from '@dod/runtime';
import type { Inventory, ListLookup, MetricQuery, Snapshot } from './snapshot.ts';
import type { Workload } from './workload.ts';

export interface Advice {
  action: Text;
  /** kubectl's arguments. */
  kubectl?: string;
  risk?: Text;
}

/** A possible finding. For each resource the most confident one wins. */
export interface Hypothesis {
  cause: string;
  resource: Ref;
  /** The one container that it is about. */
  container?: string;
  confidence: number;
  /** It only describes the trouble, so it gives way to any hypothesis that explains it. */
  fallback?: true;
  rootCause: Text;
  evidence: Quote[];
  /** The most useful first. */
  advice: Advice[];
  /** Only what addresses the cause. */
  fix?: Action[];
  /** Other resources whose trouble follows from this. Their own findings are folded into this one. */
  affects?: Ref[];
  /** As `affects`, but one that has a specific fault of its own keeps its finding. */
  mayAffect?: Ref[];
  /** The Services or workloads that it keeps from answering, though their pods may be Ready. Their callers are affected. */
  makesUnreachable?: Ref[];
  /** What tells this fault from another of the same cause, such as a key or a port. It must not vary with time. */
  detail?: string | undefined;
}

export type Explanation = Omit<Hypothesis, 'resource'>;

/** A pure function from what was read to possible causes. */
export interface Analyzer {
  /** Further kinds that it needs listed, in a suspect's namespace. */
  candidateKinds?(candidate: Workload): Kind[];
  /**
   * Kinds to list in the scope's namespace, whether or not a workload is abnormal. An identity that may read only its
   * namespace goes without the cluster-wide ones, and its report is still complete.
   */
  scopeKinds?(inventory: Inventory): Kind[];
  /** Further objects whose events it needs. It is asked once the lists have arrived. */
  eventSources?(inventory: Inventory, listed: ListLookup): ClusterObject[];
  /** What it wants from Prometheus. It is asked once the cluster has been read. */
  metricQueries?(snapshot: Snapshot): MetricQuery[];
  /** It may conclude about any object. With a target, only what is the target or `affects` it is reported. */
  analyze(snapshot: Snapshot): Hypothesis[];
  /** What it rules out by finding nothing, provided that the scene holds enough to tell. */
  rulesOut?: { what: Text; when(snapshot: Snapshot): boolean };
}

export interface Conclusion extends Hypothesis {
  affects: Ref[];
  outage: boolean;
}

export interface RankedCauses {
  /** The likeliest root cause first. */
  conclusions: Conclusion[];
  ruledOut: Text[];
}
