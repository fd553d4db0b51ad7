import { ANALYZERS } from './analyzers/index.ts';
import { toFiringAlert } from './checks/alert-targets.ts';
import { createClusterReader } from './collect/cluster-reader.ts';
import { queryMetrics } from './collect/metrics.ts';
import { convergeOnCauses } from './stages/converge.ts';
import { gatherEvidence } from './stages/gather.ts';
import { locateCandidates } from './stages/locate.ts';
import { writeReport } from './stages/write.ts';
import type { Investigation, InvestigationRequest } from './types/index.ts';

/** Runs the four stages. A failed read of the cluster never rejects: it makes the report partial. */
export async function investigate(request: InvestigationRequest): Promise<Investigation> {
  const reader = createClusterReader(request.source, request.budget, request.onRead);
  const alerts = [...(request.alerts ?? []), ...(request.source.alerts ?? [])].map(toFiringAlert);
  const inventory = await locateCandidates(reader, request.scope, request.now, alerts);
  const read = await gatherEvidence(reader, inventory, ANALYZERS);
  const { prometheus, budget } = request;
  const snapshot = { ...read, metrics: prometheus && (await queryMetrics(prometheus, read, ANALYZERS, budget)) };
  const verdict = convergeOnCauses(snapshot, ANALYZERS);
  const flaws = request.source.listUnreadableOutputs?.(request.scope.namespace) ?? [];
  return writeReport(snapshot, verdict, [...flaws, ...reader.failedReads], request);
}
