import { resolveTeamPolicy } from '@dod/config';
import { OPEN_STATES } from '@dod/lifecycle';
import { type Incident, incidents, lockIncidentsWhere, type Tx } from '@dod/store';
import { and, eq, inArray, isNull, ne } from 'drizzle-orm';

/** Finds and locks the open incident that already handles the same fault. */
export async function findParent(tx: Tx, incident: Incident): Promise<Incident | undefined> {
  if (incident.fault === null || incident.writeStarted) return undefined;
  const sameFault = await lockIncidentsWhere(
    tx.db,
    and(
      eq(incidents.fault, incident.fault),
      ne(incidents.id, incident.id),
      inArray(incidents.state, OPEN_STATES),
      isNull(incidents.silencedUntil),
    ),
  );
  if (sameFault.some(({ parentId }) => parentId === incident.id)) return undefined;
  return sameFault.find(
    (other) =>
      other.parentId === null &&
      // Of two that are still being decided, the older one becomes the parent.
      (other.number < incident.number || other.pending !== 'decision') &&
      resolveTeamPolicy(tx.config, other.team).autonomy !== 'shadow',
  );
}
