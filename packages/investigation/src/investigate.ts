import type { ClusterSource } from '@dod/cluster';
import { collectMetricEvidence, createPrometheusReader } from '@dod/metrics';
import { ANALYZERS } from './analyzers/index.ts';
import { toFiringAlert } from './checks/alert-targets.ts';
import { readChangeEvents } from './collect/change-events.ts';
import { toClusterFacts } from './collect/cluster-facts.ts';
import { createClusterReader } from './collect/cluster-reader.ts';
import { readEarlierLogs } from './collect/earlier-logs.ts';
import { runAnalyzerMetricQueries } from './collect/metrics.ts';
import { convergeOnCauses } from './stages/converge.ts';
import { gatherEvidence } from './stages/gather.ts';
import { locateCandidates } from './stages/locate.ts';
import { writeReport } from './stages/write.ts';
import type { Investigation, InvestigationRequest, Snapshot } from './types/index.ts';

const neverKnown = async (): Promise<undefined> => undefined;
const NO_CLUSTER: ClusterSource = { list: neverKnown, events: neverKnown, log: neverKnown };

/** Adds what metrics and traces show. They are read while the cluster is. */
async function addMetrics(reading: Promise<Snapshot>, request: InvestigationRequest): Promise<Snapshot> {
  const { metrics, source, scope, now, budget } = request;
  if (!metrics) return reading;
  const prometheus = metrics.prometheus && createPrometheusReader(metrics.prometheus, now, budget);
  const collecting = collectMetricEvidence({
    ...metrics,
    prometheus,
    now,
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
export async function investigate(request: InvestigationRequest): Promise<Investigation> {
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
  const verdict = convergeOnCauses(snapshot, ANALYZERS);
  const flaws = source.listUnreadableOutputs?.(scope.namespace) ?? [];
  return writeReport(snapshot, verdict, [...flaws, ...reader.failedReads], request);
}
