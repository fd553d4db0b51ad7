// Everything that an investigation reads before it looks for causes.
import type {
  Alert,
  ClusterEvent,
  ClusterObject,
  Kind,
  Labels,
  Log,
  Node,
  NodeOutput,
  Objects,
  Observed,
  Pod,
  Ref,
} from '@dod/cluster';
import type { ClientError } from '@dod/logs';
import type { Quote } from '@dod/observations';
import type { Text } from '@dod/runtime';
import type { ServiceGraph } from './graph.ts';
import type { Candidate, Workload } from './workload.ts';

/** An object to investigate. The kind `Workload` is any workload of that name, and a Node may be named by its address. */
export interface Target {
  kind: string;
  name: string;
  /** One of its pods, whose real owner is surer than `name`. */
  pod?: string | undefined;
}

export interface Scope {
  /** Undefined for the whole cluster. */
  namespace: string | undefined;
  target?: Target | undefined;
}

export interface FiringAlert extends Alert, Observed {
  name: string;
  /** Its name and its annotations, each of which can be quoted. */
  lines: string[];
}

export interface CallError extends ClientError {
  log: Log;
  /** The program ended of it. */
  isFatal: boolean;
}

export interface StatusMessage {
  from: Observed;
  message: string;
}

/** A question for Prometheus. The name says what it measures, in the source of the evidence. */
export interface MetricQuery {
  name: string;
  expression: string;
}

/** One series of an answer. */
export interface Measurement {
  labels: Labels;
  /** Oldest first, and finite. */
  values: number[];
  quote: Quote;
}

export interface MetricResults {
  /** Empty when there is no such series, and when Prometheus could not be asked. */
  of(expression: string): Measurement[];
  /** What the expressions of the alerts' own rules give now. */
  alertValues: Quote[];
  limitations: Text[];
}

export interface Inventory {
  now: Date;
  scope: Scope;
  alerts: FiringAlert[];
  alertsAbout(this: void, workloadOrNode: Ref): FiringAlert[];
  graph: ServiceGraph;
  /** Whether the target, or the namespace, is there. */
  exists: boolean;
  /** Every workload that was read, in scope or not. */
  allWorkloads: Workload[];
  findWorkload(this: void, workload: Ref): Workload | undefined;
  /** The workloads that the target stands for, or without one all those in scope. */
  targeted: Workload[];
  /** Those and all that they depend on, and the abnormal ones among them. */
  workloads: Workload[];
  candidates: Workload[];
  /** The nodes in scope, and the abnormal ones among them. */
  nodes: Node[];
  abnormalNodes: Node[];
}

/** All that was read. As in the cluster model, `undefined` means not known. */
export interface Snapshot extends Inventory {
  candidates: Candidate[];
  findCandidate(this: void, workload: Ref): Candidate | undefined;
  listed: ListLookup;
  nodeOutputs: NodeOutput[];
  /** Only where there is a Prometheus. */
  metrics?: MetricResults | undefined;
  /** Oldest first. */
  eventsOf(object: ClusterObject): ClusterEvent[] | undefined;
  /** The logs of a container's latest failed runs, or of its unready one. Only a few pods of each suspect have any. */
  containerLogs(pod: Pod, container: string): Log[];
  /** Every log that was read of a workload, whether its pods are failing or Ready. */
  workloadLogs(this: void, workload: Workload): Log[];
  /** The errors of its calls to others that ended it, or that go on and on. */
  callErrorsOf(this: void, workload: Workload): CallError[];
}

/** Gives the objects that were already listed in a namespace, or `undefined` if that list was not read. */
export type ListLookup = <K extends Kind>(kind: K, namespace: string | undefined) => Objects[K][] | undefined;
