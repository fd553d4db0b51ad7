import {
  alerts,
  deleteRowBatch,
  equalsAnySql,
  getRetentionCutOff,
  incidents,
  pastAlerts,
  RETENTION_BATCH,
  silences,
} from '@dod/store';
import { and, eq, exists, inArray, isNull, lt, ne, or, sql } from 'drizzle-orm';
import type { Correlator } from './correlator.ts';
import type { Dependencies } from './dependencies.ts';

const INCIDENT_BATCH = 100;
/** A batch of incidents ends early once it holds this many history entries. */
const HISTORY_BATCH = 5000;

/** Deletes alerts that ended long ago, as did their incident. Returns whether there may be more. */
async function deleteOldAlerts({ store, config, clock }: Dependencies, correlator: Correlator): Promise<boolean> {
  // An incident is deleted only after its alerts, so the shorter limit applies to them.
  const cutOff = new Date(
    clock().getTime() - Math.min(config.retention.alerts, config.retention.incidents ?? Infinity),
  );
  const found = await store.query(async (db) => {
    const isLongOver = (table: typeof alerts | typeof pastAlerts): ReturnType<typeof exists> =>
      exists(
        db
          .select({ id: incidents.id })
          .from(incidents)
          .where(and(eq(incidents.id, table.incidentId), lt(incidents.endedAt, cutOff))),
      );
    const isOld = and(
      ne(alerts.status, 'firing'),
      lt(sql`greatest(${alerts.firedSeen}, ${alerts.resolvedSeen})`, cutOff.getTime()),
      or(isNull(alerts.incidentId), isLongOver(alerts)),
    );
    const past = db.select({ id: pastAlerts.id }).from(pastAlerts).where(isLongOver(pastAlerts)).limit(RETENTION_BATCH);
    const { rowCount } = await db.delete(pastAlerts).where(inArray(pastAlerts.id, past));
    const rows = await db.select({ key: alerts.key }).from(alerts).where(isOld).limit(RETENTION_BATCH);
    return { isOld, keys: rows.map(({ key }) => key), past: rowCount };
  });
  // The search is slow, so only the deletion takes the correlator's lock. An alert may have fired again by then.
  if (found.keys.length > 0) {
    await correlator.apply(async ({ db }) => {
      await db.delete(alerts).where(and(equalsAnySql(alerts.key, found.keys), found.isOld));
      return {};
    });
  }
  return found.keys.length === RETENTION_BATCH || found.past === RETENTION_BATCH;
}

async function deleteEndedSilences(dependencies: Dependencies): Promise<boolean> {
  const cutOff = getRetentionCutOff(dependencies, 'silences');
  if (!cutOff) return false;
  return dependencies.store.query((db) => deleteRowBatch(db, silences, lt(silences.endsAt, cutOff)));
}

/** Deletes incidents that ended long ago, with their whole record, unless anything about them is still going on. */
async function deleteOldIncidents(dependencies: Dependencies): Promise<boolean> {
  const cutOff = getRetentionCutOff(dependencies, 'incidents');
  if (!cutOff) return false;
  const { rows } = await dependencies.store.query((db) =>
    db.execute<{ deleted: number }>(sql`
      with due as (
        select id, version from incidents old
        where ended_at < ${cutOff}
          and not exists (select from history where incident_id = old.id and at >= ${cutOff})
          and not exists (select from notes where incident_id = old.id and created_at >= ${cutOff})
          and not exists (select from feedback where incident_id = old.id and created_at >= ${cutOff})
          and not exists (select from alerts where incident_id = old.id)
          and not exists (select from past_alerts where incident_id = old.id)
          and not exists (select from incidents where parent_id = old.id and (ended_at is null or ended_at >= ${cutOff}))
          and not exists (select from runs where incident_id = old.id and (ended_at is null or ended_at >= ${cutOff}))
          and not exists (select from silences where incident_id = old.id and ends_at > ${dependencies.clock()})
          and not exists (select from notifications where incident_id = old.id and not routed)
          and not exists (select from deliveries where incident_id = old.id and status = 'owed')
          and not exists (select from ticketed_incidents join tickets on tickets.id = ticket_id
            where incident_id = old.id and (wanted = 'open' or actual <> 'closed'))
        order by number limit ${INCIDENT_BATCH} for update skip locked),
      sized as (select id, sum(version) over (order by id) - version as entries_before from due)
      select delete_ended_incidents(array(select id from sized where entries_before < ${HISTORY_BATCH})) as deleted`),
  );
  return Boolean(rows[0]?.deleted);
}

/** Deletes one batch of whatever has outlived its retention. Returns whether there may be more. */
export async function deleteExpiredRecords(dependencies: Dependencies, correlator: Correlator): Promise<boolean> {
  return (
    (await deleteEndedSilences(dependencies)) ||
    (await deleteOldAlerts(dependencies, correlator)) ||
    deleteOldIncidents(dependencies)
  );
}
