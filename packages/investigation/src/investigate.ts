import type { ClusterSource } from '@dod/cluster';
import { collectMetricEvidence, createPrometheusReader } from '@dod/metrics';
import { untranslatedText } from '@dod/runtime';
import { ANALYZERS } from './analyzers/index.ts';
import { toFiringAlert } from './checks/alert-targets.ts';
import { readChangeEvents } from './collect/change-events.ts';
import { toClusterFacts } from './collect/cluster-facts.ts';
import { createClusterReader } from './collect/cluster-reader.ts';
import { readEarlierLogs } from './collect/earlier-logs.ts';
import { runAnalyzerMetricQueries } from './collect/metrics.ts';
import { buildReport } from './stages/build-report.ts';
import { gatherEvidence } from './stages/gather-evidence.ts';
import { locateCandidates } from './stages/locate-candidates.ts';
import { rankRootCauses } from './stages/rank-causes.ts';
import type { ClusterSnapshot, InvestigationRequest, InvestigationResult } from './types/index.ts';

const neverKnown = async (): Promise<undefined> => undefined;
const NO_CLUSTER: ClusterSource = { list: neverKnown, events: neverKnown, log: neverKnown };

/** Adds what metrics and traces show. They are read while the cluster is. */
async function addMetrics(reading: Promise<ClusterSnapshot>, request: InvestigationRequest): Promise<ClusterSnapshot> {
  const { metrics, source, scope, now, budget } = request;
  if (!metrics) return reading;
  const prometheus = metrics.prometheus && createPrometheusReader(metrics.prometheus, now, budget);
  const collecting = collectMetricEvidence({
    ...metrics,
    prometheus,
    now,
    language: request.language,
    alerts: [...(request.alerts ?? []), ...(source?.alerts ?? [])].filter(({ isRelated }) => !isRelated),
    namespace: scope.namespace,
    target: scope.target,
    cluster: reading.then((snapshot) => source && toClusterFacts(snapshot)).catch(neverKnown),
    signal: budget,
  });
  const querying = reading.then((snapshot) => runAnalyzerMetricQueries(prometheus, collecting, snapshot, ANALYZERS));
  const [snapshot, results] = await Promise.all([reading, querying, collecting]);
  return { ...snapshot, metrics: results };
}

/** Runs the four stages. A failed read never rejects: it makes the report partial. */
export async function investigate(request: InvestigationRequest): Promise<InvestigationResult> {
  const { source = NO_CLUSTER, scope, now } = request;
  const reader = createClusterReader(source, request.budget, request.source && request.onRead);
  const alerts = [...(request.alerts ?? []), ...(source.alerts ?? [])].map(toFiringAlert);
  const reading = locateCandidates(reader, scope, now, alerts).then(async (inventory) => {
    const [gathered, changeEvents] = await Promise.all([
      gatherEvidence(reader, inventory, ANALYZERS),
      readChangeEvents(reader, inventory),
    ]);
    return readEarlierLogs(reader, { ...gathered, changeEvents }, request.logStore, request.budget);
  });
  const snapshot = await addMetrics(reading, request);
  const verdict = rankRootCauses(snapshot, ANALYZERS);
  const flaws = (source.listUnreadableOutputs?.(scope.namespace) ?? []).map(({ command, reason }) => ({
    command,
    reason: untranslatedText(reason),
  }));
  return buildReport(snapshot, verdict, [...flaws, ...reader.failedReads], request);
}
