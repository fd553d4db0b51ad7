import { changeIncident, findIncident, latestDiagnosis, lockIncident } from '@dod/store';
import type { Dependencies } from './dependencies.ts';
import type { Investigator } from './investigator.ts';

const FAULT = { healthy: 'gone', absent: 'gone', abnormal: 'remains', unknown: 'unknown' } as const;

/** Every alert has ended, which a dead Prometheus would also bring about. The cluster says whether the fault has. */
export async function recheck(
  { store, log }: Dependencies,
  investigator: Investigator,
  incidentId: string,
): Promise<void> {
  const incident = await store.query((db) => findIncident(db, incidentId));
  if (!incident?.recheckAt) return;

  const report = await store.query((db) => latestDiagnosis(db, incidentId));
  const { condition } = await investigator(incident.cluster, report?.findings[0]?.resource ?? incident.subject);
  const fault = FAULT[condition];
  await store.transaction(async (tx) => {
    const locked = await lockIncident(tx, incidentId);
    // It may have been diagnosed again meanwhile, as something else.
    if (locked.fault === incident.fault) await changeIncident(tx, locked, { type: 'rechecked', fault });
  });
  log.info({ incident: incidentId, fault }, 'rechecked');
}
