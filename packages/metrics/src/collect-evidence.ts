import { errorMessage, Refusal } from '@dod/runtime';
import { explainAlerts } from './alerts/index.ts';
import { trimChart } from './chart.ts';
import {
  type MetricEvidence,
  type MetricEvidenceCollector,
  type MetricEvidenceRequest,
  mergeMetricEvidence,
} from './evidence-source.ts';
import { analysisFailedMessage } from './messages/read-failures.ts';
import { orderFindings } from './order-findings.ts';
import { findFaultyService } from './services/index.ts';

const SOURCES: MetricEvidenceCollector[] = [findFaultyService, explainAlerts];

/** Runs every source at once. Only a recording that cannot be used rejects. */
export async function collectMetricEvidence(request: MetricEvidenceRequest): Promise<Required<MetricEvidence>> {
  const parts = await Promise.all(
    SOURCES.map((source) =>
      source(request).catch((error: unknown): MetricEvidence => {
        if (error instanceof Refusal) throw error;
        return { findings: [], limitations: [analysisFailedMessage(request.redact(errorMessage(error)))] };
      }),
    ),
  );
  const evidence = mergeMetricEvidence(parts);
  return { ...evidence, charts: evidence.charts.map(trimChart), findings: orderFindings(evidence.findings) };
}
