import { resolveTeamPolicy } from '@dod/config';
import { applySignals, type IncidentUpdateResult } from '@dod/lifecycle';
import { MINUTE_MS } from '@dod/runtime';
import { type Incident, incidents, prepareQuery, saveIncidentChanges } from '@dod/store';
import { ne, sql } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';

const BATCH = 500;

const lockDue = prepareQuery((db) =>
  db
    .select()
    .from(incidents)
    .where(sql`${incidents.deadline} <= ${sql.placeholder('now')}`)
    .orderBy(ne(incidents.severity, 'critical'), incidents.deadline)
    .limit(BATCH)
    .for('update', { skipLocked: true }),
);

/** Fires the deadlines that are due, the critical ones first. Returns whether more may be. */
export function fireDueIncidentDeadlines({ store, log }: Dependencies): Promise<boolean> {
  return store.transaction(async (tx) => {
    const due = await lockDue(tx.db, { now: tx.now });

    const changes = due.map((incident): IncidentUpdateResult<Incident> => {
      try {
        return applySignals(incident, [{ type: 'deadline' }], resolveTeamPolicy(tx.config, incident.team), tx.now);
      } catch (error) {
        // One incident in a state that the rules cannot handle must not hold up every other page.
        log.error({ incident: incident.id, err: error }, 'a deadline failed, and will be tried again in a minute');
        const deadline = new Date(tx.now.getTime() + MINUTE_MS);
        return { incident: { ...incident, deadline }, history: [], announcement: undefined, requests: [] };
      }
    });
    await saveIncidentChanges(tx, changes);
    return due.length === BATCH;
  });
}
