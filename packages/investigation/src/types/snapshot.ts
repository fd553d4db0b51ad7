// Everything that an investigation reads before it looks for causes.
import type {
  ClusterAlert,
  ClusterEvent,
  ClusterObject,
  ContainerLog,
  Kind,
  Node,
  NodeCommandOutput,
  ObjectRef,
  ObjectsByKind,
  Pod,
  WithObservation,
} from '@dod/cluster';
import type { ClientError } from '@dod/logs';
import type { InstantSample, MetricEvidence } from '@dod/metrics';
import type { Text } from '@dod/runtime';
import type { CustomResourceInventory } from './custom-resources.ts';
import type { ErrorHistory, ReadyContainerLog } from './logs.ts';
import type { ServiceGraph } from './service-graph.ts';
import type { CandidateWorkload, Workload } from './workload.ts';

/** An object to investigate. The kind `Workload` is any workload of that name, and a Node may be named by its address. */
export interface InvestigationTarget {
  kind: string;
  name: string;
  /** One of its pods. If given, the pod's owner is used in preference to `name`. */
  pod?: string | undefined;
  /** `name` is a label selector, and the target is every workload whose pods it matches. */
  isSelector?: boolean | undefined;
}

export interface InvestigationScope {
  /** Undefined for the whole cluster. */
  namespace: string | undefined;
  target?: InvestigationTarget | undefined;
}

export interface FiringAlert extends ClusterAlert, WithObservation {
  name: string;
  /** Its name and its annotations, each of which can be quoted. */
  lines: string[];
}

export interface CallError extends ClientError {
  log: ContainerLog;
  /** Whether the program exited because of this error. */
  isFatal: boolean;
}

export interface StatusMessage {
  from: WithObservation;
  message: string;
}

/** A PromQL query. Its name says what it measures, and appears in the source of the evidence. */
export interface MetricQuery {
  name: string;
  expression: string;
}

/** One time series from a query's result. */
export type MetricQuerySeries = Pick<InstantSample, 'labels' | 'values' | 'quote'>;

export interface MetricResults extends Required<MetricEvidence> {
  /** Empty when there is no such series, and when Prometheus could not be asked. */
  of(expression: string): MetricQuerySeries[];
}

/** What the locate stage finds from lists alone, before any event or log is read. */
export interface ClusterInventory {
  now: Date;
  scope: InvestigationScope;
  alerts: FiringAlert[];
  alertsAbout(this: void, workloadOrNode: ObjectRef): FiringAlert[];
  graph: ServiceGraph;
  custom: CustomResourceInventory;
  /** Whether the target, or the namespace, is there. */
  exists: boolean;
  /** Every workload that was read, in scope or not. */
  allWorkloads: Workload[];
  findWorkload(this: void, workload: ObjectRef): Workload | undefined;
  /** The workloads that the target refers to. Without a target, all the workloads in scope. */
  targeted: Workload[];
  /** The targeted workloads with all their dependencies, and the abnormal ones among them. */
  workloads: Workload[];
  candidates: Workload[];
  /** The nodes in scope, and the abnormal ones among them. */
  nodes: Node[];
  abnormalNodes: Node[];
}

/** Everything that was read from the cluster. As in the cluster model, `undefined` means not known. */
export interface ClusterSnapshot extends ClusterInventory {
  candidates: CandidateWorkload[];
  findCandidate(this: void, workload: ObjectRef): CandidateWorkload | undefined;
  listed: ListedObjectsLookup;
  nodeOutputs: NodeCommandOutput[];
  /** Present only when there are metrics or traces to read. */
  metrics?: MetricResults | undefined;
  /** Oldest first. */
  eventsOf(this: void, object: ClusterObject): ClusterEvent[] | undefined;
  /** The logs of a container's latest failed or unready runs. They are read for only a few pods of each candidate. */
  containerLogs(pod: Pod, container: string): ContainerLog[];
  /** Every log that was read of a workload, whether its pods are failing or Ready. */
  workloadLogs(this: void, workload: Workload): ContainerLog[];
  /** The logs of a workload's Ready containers, from several of its pods. */
  runningLogs(this: void, workload: Workload): ReadyContainerLog[];
  /** What a log store shows of each workload's main error. */
  logHistory?: { of(workload: Workload): ErrorHistory | undefined; limitations: Text[] };
  /** The events of Deployments, autoscalers and nodes, for the timeline. */
  changeEvents?: ClusterEvent[] | undefined;
  /** The errors in a workload's outgoing calls that either crashed it or keep repeating. */
  callErrorsOf(this: void, workload: Workload): CallError[];
}

/** Gives the objects that were already listed in a namespace, or `undefined` if that list was not read. */
export type ListedObjectsLookup = <K extends Kind>(
  kind: K,
  namespace: string | undefined,
) => ObjectsByKind[K][] | undefined;
