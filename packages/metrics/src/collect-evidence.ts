import { errorMessage, Refusal } from '@dod/runtime';
import { explainAlerts } from './alerts/index.ts';
import { trimChart } from './chart.ts';
import { type EvidenceRequest, type EvidenceSource, type MetricEvidence, mergeEvidence } from './evidence-source.ts';
import { analysisFailedMessage } from './messages/reading.ts';
import { orderFindings } from './order-findings.ts';
import { findFaultyService } from './services/index.ts';

const SOURCES: EvidenceSource[] = [findFaultyService, explainAlerts];

/** Runs every source at once. Only a recording that cannot be used rejects. */
export async function collectMetricEvidence(request: EvidenceRequest): Promise<Required<MetricEvidence>> {
  const parts = await Promise.all(
    SOURCES.map((source) =>
      source(request).catch((error: unknown): MetricEvidence => {
        if (error instanceof Refusal) throw error;
        return { findings: [], limitations: [analysisFailedMessage(request.redact(errorMessage(error)))] };
      }),
    ),
  );
  const evidence = mergeEvidence(parts);
  return { ...evidence, charts: evidence.charts.map(trimChart), findings: orderFindings(evidence.findings) };
}
