import type { Alert, ClusterSource, Prometheus } from '@dod/cluster';
import { ANALYZERS } from './analyzers/index.ts';
import { measure } from './metrics/measure.ts';
import { createReader, type ReadListener } from './reader.ts';
import type { Report } from './report.ts';
import { observeAlert } from './signs/alerts.ts';
import { converge } from './stages/converge.ts';
import { gather } from './stages/gather.ts';
import { locate } from './stages/locate.ts';
import type { Scope } from './stages/scope.ts';
import { write } from './stages/write.ts';
import type { Language } from './words/text.ts';

export interface Inquiry {
  source: ClusterSource;
  prometheus?: Prometheus | undefined;
  scope: Scope;
  now: Date;
  /** What is firing, besides what the source itself knows of. */
  alerts?: Alert[];
  language: Language;
  /** When it aborts, reading stops, and the report is made from what has arrived. */
  budget: AbortSignal;
  /** The kubeconfig context, for the commands in the report. */
  context?: string | undefined;
  onRead?: ReadListener;
}

export interface Investigation {
  report: Report;
  /** The text behind each piece of evidence, by source. */
  observations: Record<string, string>;
  /** `absent`: the cluster was read, and has no such object. `unknown`: no fault was seen, but not all could be read. */
  condition: 'healthy' | 'abnormal' | 'absent' | 'unknown';
  /** The nodes under the abnormal pods, or the node that was asked about. */
  nodes: string[];
}

/** One investigation. Trouble with the cluster never rejects: it makes the report partial. */
export async function investigate(inquiry: Inquiry): Promise<Investigation> {
  const reader = createReader(inquiry.source, inquiry.budget, inquiry.onRead);
  const alerts = [...(inquiry.alerts ?? []), ...(inquiry.source.alerts ?? [])].map(observeAlert);
  const located = await locate(reader, inquiry.scope, inquiry.now, alerts);
  const read = await gather(reader, located, ANALYZERS);
  const { prometheus, budget } = inquiry;
  const scene = { ...read, measured: prometheus && (await measure(prometheus, read, ANALYZERS, budget)) };
  const verdict = converge(scene, ANALYZERS);
  const flaws = inquiry.source.flaws?.(inquiry.scope.namespace) ?? [];
  return write(scene, verdict, [...flaws, ...reader.gaps], inquiry);
}
