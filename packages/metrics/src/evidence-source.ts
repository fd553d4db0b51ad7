// How metrics and traces add evidence to an investigation. Their findings are ranked together with the cluster's.
import type { ClusterAlert, ContainerLog, ObjectRef } from '@dod/cluster';
import type { UnverifiedQuote } from '@dod/observations';
import type { Action } from '@dod/procedures';
import { type Language, type Text } from '@dod/runtime';
import type { Chart } from './chart.ts';
import type { MetricSources } from './metric-sources.ts';
import type { PrometheusReader } from './prometheus/reader.ts';

export interface WorkloadFacts {
  resource: ObjectRef;
  pods: string[];
  readyPods: string[];
  services: string[];
  /** The logs that were read of its Ready containers. */
  logs?: Pick<ContainerLog, 'lines' | 'times'>[];
  calls: ObjectRef[];
  /** The workload as the target of a fix, if it can take one. */
  target?: Extract<Action, { type: 'rollback' }>['target'] | undefined;
  replicas?: number | undefined;
  /** Undefined when the autoscalers were not read. */
  isAutoscaled?: boolean | undefined;
  /** The latest change of its pods' spec, if that was recent, and the revision to return to. */
  rollout?: { number: number; at: Date; previous: number | undefined; change: Text } | undefined;
}

/** What the cluster adds to an analysis of metrics. */
export interface ClusterFacts {
  workloads: WorkloadFacts[];
}

export interface MetricEvidenceRequest extends Omit<MetricSources, 'prometheus'> {
  now: Date;
  /** The language of the charts' titles. Default: English. */
  language?: Language;
  /** The alerts to explain. Those of other incidents are left out. */
  alerts: ClusterAlert[];
  namespace: string | undefined;
  target: { kind: string; name: string } | undefined;
  prometheus: PrometheusReader | undefined;
  /** The cluster is read at the same time, so await this last. Undefined when there is no cluster. */
  cluster: Promise<ClusterFacts | undefined>;
  /** It aborts when the time for reading is over. */
  signal: AbortSignal;
}

export interface MetricFinding {
  cause: string;
  /** A `Service` or `Workload` stands for the cluster's workload of that name, if there is one. */
  resource: ObjectRef;
  /** `confirmed`: the cause itself was measured. `likely`: it is inferred. `symptom`: what is wrong is known, but not why. */
  certainty: 'confirmed' | 'likely' | 'symptom';
  rootCause: Text;
  evidence: UnverifiedQuote[];
  /** The most useful first. `kubectl` holds its arguments, and `command` any other command. */
  advice: { action: Text; kubectl?: string; command?: string; risk?: Text }[];
  fix?: Action[];
  affects?: ObjectRef[];
  /** What tells this fault from another of the same cause. It must not vary with time. */
  detail?: string | undefined;
  /** Set when it comes from an alert's own expression. */
  ofAlert?: {
    /** The metric and the series that it is about. */
    subject: string;
    /** The label values that account for the change. */
    specifics?: Text | undefined;
  };
}

export interface MetricEvidence {
  /** The likeliest root cause first. */
  findings: MetricFinding[];
  charts?: Chart[];
  /** The services from the one that alerted to the one where the trouble starts. */
  callPath?: string[];
  /** The services whose latency or errors were judged against their history. */
  measured?: ObjectRef[];
  /** What the alerts' own expressions give now. */
  alertValues?: UnverifiedQuote[];
  /** What was looked at and is normal. */
  ruledOut?: Text[];
  /** What could not be read. Failed Prometheus queries are added by the reader. */
  limitations?: Text[];
}

/** One that throws only makes the report partial. */
export type MetricEvidenceCollector = (request: MetricEvidenceRequest) => Promise<MetricEvidence>;

export const mergeMetricEvidence = (parts: MetricEvidence[]): Required<MetricEvidence> => ({
  findings: parts.flatMap(({ findings }) => findings),
  charts: parts.flatMap(({ charts }) => charts ?? []),
  callPath: parts.find(({ callPath }) => callPath?.length)?.callPath ?? [],
  measured: parts.flatMap(({ measured }) => measured ?? []),
  alertValues: parts.flatMap(({ alertValues }) => alertValues ?? []),
  ruledOut: parts.flatMap(({ ruledOut }) => ruledOut ?? []),
  limitations: parts.flatMap(({ limitations }) => limitations ?? []),
});
