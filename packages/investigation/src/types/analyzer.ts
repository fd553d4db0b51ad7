// What an analyzer implements, and what it returns.

import type { ClusterObject, Kind, ObjectRef } from '@dod/cluster';
import type { UnverifiedQuote } from '@dod/observations';
import type { Action } from '@dod/procedures';
import type { Text } from '@dod/runtime';
import { type Cause } from '../causes/catalog.ts';
import { type Certainty } from '../causes/certainty.ts';
import type { ClusterInventory, ClusterSnapshot, ListedObjectsLookup, MetricQuery } from './snapshot.ts';
import type { Workload } from './workload.ts';

export interface Advice {
  action: Text;
  /** kubectl's arguments. */
  kubectl?: string;
  /** Helm's arguments. */
  helm?: string;
  /** Any other command. */
  command?: string;
  risk?: Text;
}

/** A possible finding. For each resource the best one wins. */
export interface Hypothesis {
  cause: Cause;
  resource: ObjectRef;
  /** The one container that it is about. */
  container?: string;
  /** How good the evidence for the cause is. It never serves to order causes: the catalog does that. */
  certainty: Certainty;
  rootCause: Text;
  evidence: UnverifiedQuote[];
  /** The most useful first. */
  advice: Advice[];
  /** Actions that remove the cause. Workarounds belong in `advice`. */
  fix?: Action[];
  /** How good the evidence is that the fix will help, where that differs from the evidence for the cause. */
  fixCertainty?: Certainty;
  /** Other resources that fail because of this. Their own findings are merged into this one. */
  affects?: ObjectRef[];
  /** As `affects`, but one that has a specific fault of its own keeps its finding. */
  mayAffect?: ObjectRef[];
  /** Resources in whose diagnosis it is reported, although it explains no fault of theirs. */
  concerns?: ObjectRef[];
  /** The Services or workloads that cannot be reached, even if their pods are Ready. Their callers are affected. */
  makesUnreachable?: ObjectRef[];
  /** What tells this fault from another of the same cause, such as a key or a port. It must not vary with time. */
  detail?: string | undefined;
  /** Set when it rests on an error in a Ready pod's log. `standing`: nothing shows that the error is new or does harm. */
  readyPodError?: 'standing' | 'active';
  /** Its place among the findings from metrics and traces, if it is one. Those are always in scope, and keep their order. */
  metricRank?: number;
  /** Set when it explains an alert from its own expression. `subject` is the metric and the series. */
  ofAlert?: { subject: string };
}

export type HypothesisWithoutResource = Omit<Hypothesis, 'resource'>;

/** A pure function from what was read to possible causes. */
export interface Analyzer {
  /** Further kinds to list in a candidate's namespace. */
  candidateKinds?(candidate: Workload): Kind[];
  /**
   * Kinds to list in the scope's namespace, whether or not a workload is abnormal. An identity that may read only its
   * namespace goes without the cluster-wide ones, and its report is still complete.
   */
  scopeKinds?(inventory: ClusterInventory): Kind[];
  /** Further objects whose events to read. It is called once the lists have arrived. */
  eventSources?(inventory: ClusterInventory, listed: ListedObjectsLookup): ClusterObject[];
  /** The queries to send to Prometheus. It is called once the cluster has been read. */
  metricQueries?(snapshot: ClusterSnapshot): MetricQuery[];
  /** It may blame any object. With a target, a hypothesis is reported only if it blames or `affects` the target. */
  analyze(snapshot: ClusterSnapshot): Hypothesis[];
  /** The fault to report as ruled out when it finds nothing, and `when` the snapshot holds enough to say so. */
  rulesOut?: { what: Text; when(snapshot: ClusterSnapshot): boolean };
}

export interface Conclusion extends Hypothesis {
  affects: ObjectRef[];
  outage: boolean;
}

export interface RankedCauses {
  /** The likeliest root cause first. */
  conclusions: Conclusion[];
  ruledOut: Text[];
}
