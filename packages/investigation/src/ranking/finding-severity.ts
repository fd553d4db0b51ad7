import { getCauseTraits } from '../causes/catalog.ts';
import type { ClusterSnapshot, Conclusion } from '../types/index.ts';
import type { Finding, FindingSeverity } from '../types/report.ts';
import { isOldAndSymptomless } from './fault-urgency.ts';

export const isCriticalAlert = ({ labels }: { labels: Record<string, string> }): boolean =>
  labels.severity?.toLowerCase() === 'critical';

/** How much harm a fault does now. It says nothing of how sure the finding is. */
export function rateConclusionSeverity(conclusion: Conclusion, snapshot: ClusterSnapshot): FindingSeverity {
  const { cause, resource, affects, outage, metricRank } = conclusion;
  // A finding from metrics was reached from the alerts, which may name no workload.
  const alerts =
    metricRank === undefined
      ? [resource, ...affects].flatMap(snapshot.alertsAbout)
      : snapshot.alerts.filter(({ isRelated }) => !isRelated);
  const isLatent = getCauseTraits(cause).isLatent ?? false;
  if (outage || (!isLatent && alerts.some(isCriticalAlert))) return 'critical';
  return (isLatent && alerts.length === 0) || isOldAndSymptomless(conclusion, snapshot) ? 'info' : 'warning';
}

/** A finding from before 0.3.0, whether stored or a peer's, has no severity of its own. */
export const getFindingSeverity = ({ severity, outage }: Pick<Finding, 'severity' | 'outage'>): FindingSeverity =>
  severity ?? (outage ? 'critical' : 'warning');
