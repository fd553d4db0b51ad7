import type { Bus } from '@dod/bus';
import { incidentChangedEvent } from '@dod/events';
import type { IncidentUpdateResult } from '@dod/lifecycle';
import { type Logger, type Metrics, traceIncidentEvent } from '@dod/telemetry';
import type { Incident } from './schema/index.ts';

const OUTCOMES = new Map([
  ['verified', 'auto_resolved'],
  ['escalate', 'escalated'],
  ['analysis_failed', 'failed'],
  ['run_failed', 'failed'],
]);

/** Logs, counts and broadcasts changes that have been committed. */
export function announceIncidentChanges(
  changes: IncidentUpdateResult<Incident>[],
  { bus, log, metrics }: { bus: Bus; log: Logger; metrics: Metrics },
): void {
  const visible = changes.filter(({ history }) => history.length > 0);
  for (const { incident, history } of visible) {
    for (const { event, from, to, reason, actor } of history) {
      traceIncidentEvent(from === null ? incident.id : `${event}: ${to}`, incident.id, from === null);
      // NEW lasts no time, and the entry that leaves it has the same reason.
      if (to !== 'NEW') log.info({ incident: incident.id, event, from, to, actor }, reason);
      if (from === to) continue;
      metrics.transitions.inc({ from: from ?? '', to });
      const result = OUTCOMES.get(event);
      if (result) metrics.alertsDiagnosed.inc({ severity: incident.severity, result });
    }
  }
  bus.announce(
    incidentChangedEvent,
    visible.map(({ incident: { id, version, state } }) => ({ incidentId: id, version, state })),
  );
}
