import type { ClusterAlert } from '@dod/cluster';
import type { MetricCheck } from '@dod/config';
import { groupBy } from '@dod/runtime';
import { type MetricEvidenceCollector, type MetricEvidenceRequest, mergeMetricEvidence } from '../evidence-source.ts';
import { alertsLeftOutMessage } from '../messages/read-failures.ts';

const MAX_ALERTS = 4;
const CERTAINTIES = ['confirmed', 'likely', 'symptom'];

const getName = ({ labels }: ClusterAlert): string => labels.alertname ?? 'alert';

/** A recording keeps a team's own checks, so that it replays alike without their configuration. */
async function loadOwnChecks({ settings, recording, record }: MetricEvidenceRequest): Promise<MetricCheck[]> {
  if (recording?.checks) return (await import('@dod/config')).metricCheckConfig.array().parse(recording.checks);
  const checks = settings?.checks ?? [];
  if (checks.length > 0) record?.('checks', checks);
  return checks;
}

/** Explains each alert from its own expression: one of each name first, and the most certain finding first. */
export const explainAlerts: MetricEvidenceCollector = async (request) => {
  const { prometheus, alerts } = request;
  if (!prometheus || alerts.length === 0) return { findings: [] };
  const namesakes = [...groupBy(alerts, getName).values()];
  const firsts = namesakes.flatMap((same) => same.slice(0, 1));
  const chosen = [...firsts, ...namesakes.flatMap((same) => same.slice(1))].slice(0, MAX_ALERTS);

  // The parser is loaded only when there is an alert to explain.
  const [{ explainAlert }, checks] = await Promise.all([import('./explain-alert.ts'), loadOwnChecks(request)]);
  const evidence = mergeMetricEvidence(
    await Promise.all(chosen.map((alert) => explainAlert(alert, { ...request, prometheus }, checks))),
  );
  evidence.findings.sort((one, other) => CERTAINTIES.indexOf(one.certainty) - CERTAINTIES.indexOf(other.certainty));
  // An incident's alerts share a subject, so a few stand for all. Without one, each is a matter of its own.
  if (!request.target && firsts.length > MAX_ALERTS)
    evidence.limitations.push(alertsLeftOutMessage(firsts.slice(MAX_ALERTS).map(getName)));
  return evidence;
};
