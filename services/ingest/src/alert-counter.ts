import { type AlertEvent, SEVERITIES, type Severity } from '@dod/alerts';
import type { Metrics } from '@dod/telemetry';

/** Senders choose the `service` label, and each value is a time series for ever. */
const MAX_SERVICES = 200;

/** Counts accepted alerts, touching each series once for a batch. */
export function createAlertCounter(metrics: Metrics): (alerts: AlertEvent[]) => void {
  const named = new Set<string>();
  return (alerts) => {
    const counts = new Map<string, Record<Severity, number>>();
    for (const { labels, severity } of alerts) {
      const given = labels.service ?? '';
      if (named.size < MAX_SERVICES) named.add(given);
      const service = named.has(given) ? given : 'other';
      const count = counts.get(service) ?? { info: 0, warning: 0, critical: 0 };
      count[severity]++;
      counts.set(service, count);
    }
    for (const [service, count] of counts) {
      for (const severity of SEVERITIES) {
        if (count[severity] > 0) metrics.alertsReceived.inc({ severity, service }, count[severity]);
      }
    }
  };
}
