import {
  alerts,
  deleteRowBatch,
  equalsAnySql,
  getRetentionCutOff,
  pastAlerts,
  RETENTION_BATCH,
  silences,
} from '@dod/store';
import { and, gt, isNull, lt, ne, or, type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { Correlator } from './correlator.ts';
import type { Dependencies } from './dependencies.ts';

const INCIDENT_BATCH = 100;
/** A batch of incidents ends early once it holds this many history entries. */
const HISTORY_BATCH = 5000;

/**
 * Deletes alerts that ended before the cut-off, as did their incident. It yields after each batch.
 * With `incidentIds`, it deletes only the alerts of those incidents.
 */
async function* deleteOldAlerts(
  { store }: Dependencies,
  correlator: Correlator,
  cutOff: Date,
  incidentIds?: string[],
): AsyncGenerator<void> {
  // Written with `exists`, this would make Postgres read every incident for each batch.
  const isLongOver = (incidentId: PgColumn): SQL =>
    sql`(select own.ended_at from incidents own where own.id = ${incidentId}) < ${cutOff}`;
  const isOldAlert = and(
    ne(alerts.status, 'firing'),
    lt(sql`greatest(${alerts.firedSeen}, ${alerts.resolvedSeen})`, cutOff.getTime()),
    or(isNull(alerts.incidentId), isLongOver(alerts.incidentId)),
  );

  /** Each search goes on from the last, so the table is read once however many batches there are. */
  async function* findBatches(
    table: typeof alerts | typeof pastAlerts,
    isOld: SQL | undefined,
  ): AsyncGenerator<number[]> {
    let ids: number[] = [];
    do {
      const where = and(
        gt(table.id, ids.at(-1) ?? 0),
        incidentIds && equalsAnySql(table.incidentId, incidentIds),
        isOld,
      );
      const rows = await store.query((db) =>
        db.select({ id: table.id }).from(table).where(where).orderBy(table.id).limit(RETENTION_BATCH),
      );
      ids = rows.map(({ id }) => id);
      if (ids.length > 0) yield ids;
    } while (ids.length === RETENTION_BATCH);
  }

  for await (const ids of findBatches(pastAlerts, isLongOver(pastAlerts.incidentId))) {
    await store.query((db) => db.delete(pastAlerts).where(equalsAnySql(pastAlerts.id, ids)));
    yield;
  }
  for await (const ids of findBatches(alerts, isOldAlert)) {
    // The search may be slow, so only the deletion takes the correlator's lock. An alert may have fired again by then.
    await correlator.apply(async ({ db }) => {
      await db.delete(alerts).where(and(equalsAnySql(alerts.id, ids), isOldAlert));
      return {};
    });
    yield;
  }
}

async function deleteEndedSilences(dependencies: Dependencies): Promise<boolean> {
  const cutOff = getRetentionCutOff(dependencies, 'silences');
  if (!cutOff) return false;
  return dependencies.store.query((db) => deleteRowBatch(db, silences, lt(silences.endsAt, cutOff)));
}

/** Whether the incident `old` ended before the cut-off, and nothing about it has happened since or is still going on. */
function isDueSql(cutOff: Date, now: Date): SQL {
  return sql`ended_at < ${cutOff}
    and not exists (select from history where incident_id = old.id and at >= ${cutOff})
    and not exists (select from notes where incident_id = old.id and created_at >= ${cutOff})
    and not exists (select from feedback where incident_id = old.id and created_at >= ${cutOff})
    and not exists (select from incidents where parent_id = old.id and (ended_at is null or ended_at >= ${cutOff}))
    and not exists (select from runs where incident_id = old.id and (ended_at is null or ended_at >= ${cutOff}))
    and not exists (select from silences where incident_id = old.id and ends_at > ${now})
    and not exists (select from notifications where incident_id = old.id and not routed)
    and not exists (select from deliveries where incident_id = old.id and status = 'owed')
    and not exists (select from ticketed_incidents join tickets on tickets.id = ticket_id
      where incident_id = old.id and (wanted = 'open' or actual <> 'closed'))`;
}

/** An incident is deleted only after its alerts, so those of a due incident go even if `retention.alerts` is longer. */
async function* deleteAlertsOfOldIncidents(dependencies: Dependencies, correlator: Correlator): AsyncGenerator<void> {
  const { store, config, clock } = dependencies;
  const cutOff = getRetentionCutOff(dependencies, 'incidents');
  if (!cutOff || config.retention.alerts <= (config.retention.incidents ?? Infinity)) return;
  let due: { id: string; number: number }[] = [];
  do {
    const after = due.at(-1)?.number ?? 0;
    ({ rows: due } = await store.query((db) =>
      db.execute<{ id: string; number: number }>(sql`
        select id, number from incidents old
        where number > ${after} and ${isDueSql(cutOff, clock())}
          and not exists (select from alerts where incident_id = old.id
            and (status = 'firing' or greatest(fired_seen, resolved_seen) >= ${cutOff.getTime()}))
        order by number limit ${INCIDENT_BATCH}`),
    ));
    const ids = due.map(({ id }) => id);
    if (ids.length > 0) yield* deleteOldAlerts(dependencies, correlator, cutOff, ids);
  } while (due.length === INCIDENT_BATCH);
}

/** Deletes the due incidents whose alerts are gone, each with its whole record. */
async function deleteOldIncidents(dependencies: Dependencies): Promise<boolean> {
  const cutOff = getRetentionCutOff(dependencies, 'incidents');
  if (!cutOff) return false;
  const { rows } = await dependencies.store.query((db) =>
    db.execute<{ deleted: number }>(sql`
      with due as (
        select id, version from incidents old
        where ${isDueSql(cutOff, dependencies.clock())}
          and not exists (select from alerts where incident_id = old.id)
          and not exists (select from past_alerts where incident_id = old.id)
        order by number limit ${INCIDENT_BATCH} for update skip locked),
      sized as (select id, sum(version) over (order by id) - version as entries_before from due)
      select delete_ended_incidents(array(select id from sized where entries_before < ${HISTORY_BATCH})) as deleted`),
  );
  return Boolean(rows[0]?.deleted);
}

async function* deleteExpiredRecords(dependencies: Dependencies, correlator: Correlator): AsyncGenerator<void> {
  while (await deleteEndedSilences(dependencies)) yield;
  const { config, clock } = dependencies;
  yield* deleteOldAlerts(dependencies, correlator, new Date(clock().getTime() - config.retention.alerts));
  yield* deleteAlertsOfOldIncidents(dependencies, correlator);
  while (await deleteOldIncidents(dependencies)) yield;
}

/** Each call of the job deletes one batch of whatever has outlived its retention, and returns whether there may be more. */
export function createRetentionJob(dependencies: Dependencies, correlator: Correlator): () => Promise<boolean> {
  let unfinished: AsyncGenerator<void> | undefined;
  return async () => {
    const sweep = unfinished ?? deleteExpiredRecords(dependencies, correlator);
    unfinished = undefined;
    const { done } = await sweep.next();
    if (!done) unfinished = sweep;
    return !done;
  };
}
