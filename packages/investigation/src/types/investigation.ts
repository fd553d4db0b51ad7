import type { ClusterAlert, ClusterSource } from '@dod/cluster';
import type { MetricSources } from '@dod/metrics';
import type { Language } from '@dod/runtime';
import type { StoredLogSearcher } from './logs.ts';
import type { Report } from './report.ts';
import type { InvestigationScope } from './snapshot.ts';

export type ClusterReadListener = (read: keyof ClusterSource, succeeded: boolean) => void;

export interface InvestigationRequest {
  /** Undefined when there is no cluster, and only metrics are read. */
  source: ClusterSource | undefined;
  metrics?: MetricSources | undefined;
  logStore?: StoredLogSearcher | undefined;
  scope: InvestigationScope;
  now: Date;
  /** Firing alerts, in addition to those that the source supplies. */
  alerts?: ClusterAlert[];
  language: Language;
  /** When it aborts, reading stops, and the report is made from what has arrived. */
  budget: AbortSignal;
  /** The kubeconfig context, for the commands in the report. */
  context?: string | undefined;
  onRead?: ClusterReadListener;
}

export interface InvestigationResult {
  report: Report;
  /** The text behind each piece of evidence, by source. */
  observations: Record<string, string>;
  /** `absent`: the cluster was read, and has no such object. `unknown`: no fault was seen, but not all could be read. */
  condition: 'healthy' | 'abnormal' | 'absent' | 'unknown';
  /** The target is of a kind that the cluster does not have. */
  isKindUnknown?: boolean;
  /** Neither the pods nor the Deployments in scope could be listed, nor the node that was asked about. */
  isScopeUnread?: boolean;
  /** The nodes under the abnormal pods, or the node that was asked about. */
  nodes: string[];
}
