import { changeIncident, findIncident, findLatestDiagnosis, lockIncident } from '@dod/store';
import type { Dependencies } from './dependencies.ts';
import { toFaultKey } from './diagnose.ts';
import type { Investigator } from './investigator.ts';
import { loadIncidentAlerts } from './related-alerts.ts';

const FAULT = { healthy: 'gone', absent: 'gone', abnormal: 'remains', unknown: 'unknown' } as const;

/** Checks in the cluster that the fault is gone, because alerts also end when Prometheus dies. */
export async function recheckFault(
  { store, log }: Dependencies,
  investigator: Investigator,
  incidentId: string,
): Promise<void> {
  const incident = await store.query((db) => findIncident(db, incidentId));
  if (!incident?.recheckAt) return;

  const report = await store.query((db) => findLatestDiagnosis(db, incidentId));
  const { others } = await loadIncidentAlerts(store, incident);
  const { cluster, subject } = incident;
  const cause = report?.findings.find(({ foundBy }) => foundBy === 'code')?.resource;
  let fault = FAULT[(await investigator(cluster, cause ?? subject, others)).condition];
  // A cause whose own pods are Ready may show only from where the alert was raised.
  if (fault === 'gone' && cause && subject && cause.name !== subject.name) {
    const { findings } = (await investigator(cluster, subject, others)).report;
    if (findings.some((finding) => toFaultKey(cluster, finding) === incident.fault)) fault = 'remains';
  }
  await store.transaction(async (tx) => {
    const locked = await lockIncident(tx, incidentId);
    // It may have been diagnosed again meanwhile, as something else.
    if (locked.fault === incident.fault) await changeIncident(tx, locked, { type: 'rechecked', fault });
  });
  log.info({ incident: incidentId, fault }, 'rechecked');
}
