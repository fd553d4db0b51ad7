import { resolveTeamPolicy } from '@dod/config';
import { OPEN_INCIDENT_STATES } from '@dod/lifecycle';
import { MIN_CONFIDENCE_FOR_PLAN } from '@dod/policy';
import { findLatestDiagnosis, type Incident, incidents, lockIncidentsWhere, type Tx } from '@dod/store';
import { and, eq, inArray, isNull, ne } from 'drizzle-orm';

/** A linked incident stops paging, so a guess at its fault is not enough to link it. */
async function isFaultCertain({ db }: Tx, { id }: Incident): Promise<boolean> {
  const finding = (await findLatestDiagnosis(db, id))?.findings.find(({ foundBy }) => foundBy === 'code');
  return finding !== undefined && finding.confidence >= MIN_CONFIDENCE_FOR_PLAN;
}

/** Finds and locks the open incident that already handles the same fault. */
export async function findAndLockParentIncident(tx: Tx, incident: Incident): Promise<Incident | undefined> {
  if (incident.fault === null || incident.writeStarted) return undefined;
  const sameFault = await lockIncidentsWhere(
    tx.db,
    and(
      eq(incidents.fault, incident.fault),
      ne(incidents.id, incident.id),
      inArray(incidents.state, OPEN_INCIDENT_STATES),
      isNull(incidents.silencedUntil),
    ),
  );
  if (sameFault.some(({ parentId }) => parentId === incident.id)) return undefined;
  const candidates = sameFault.filter(
    (other) =>
      other.parentId === null &&
      // Of two that are still being decided, the older one becomes the parent.
      (other.number < incident.number || other.pending !== 'decision') &&
      resolveTeamPolicy(tx.config, other.team).autonomy !== 'shadow',
  );
  if (candidates.length === 0 || !(await isFaultCertain(tx, incident))) return undefined;
  for (const other of candidates) if (await isFaultCertain(tx, other)) return other;
  return undefined;
}
