import { errorMessage, Refusal } from '@dod/runtime';
import { explainAlerts } from './alerts/index.ts';
import type { EvidenceRequest, EvidenceSource, MetricEvidence } from './evidence-source.ts';
import { analysisFailed } from './messages/reading.ts';

/** Of two equally certain findings, that of the earlier source is ranked first. */
const SOURCES: EvidenceSource[] = [explainAlerts];

/** Runs every source at once. Only a recording that cannot be used rejects. */
export async function collectMetricEvidence(request: EvidenceRequest): Promise<Required<MetricEvidence>> {
  const parts = await Promise.all(
    SOURCES.map((source) =>
      source(request).catch((error: unknown): MetricEvidence => {
        if (error instanceof Refusal) throw error;
        return { findings: [], limitations: [analysisFailed(request.redact(errorMessage(error)))] };
      }),
    ),
  );
  return {
    findings: parts.flatMap(({ findings }) => findings),
    charts: parts.flatMap(({ charts }) => charts ?? []),
    callPath: parts.find(({ callPath }) => callPath?.length)?.callPath ?? [],
    alertValues: parts.flatMap(({ alertValues }) => alertValues ?? []),
    ruledOut: parts.flatMap(({ ruledOut }) => ruledOut ?? []),
    limitations: parts.flatMap(({ limitations }) => limitations ?? []),
  };
}
