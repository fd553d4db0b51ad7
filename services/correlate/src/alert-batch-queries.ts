// The statements of the alert path. Each takes a whole batch.
import { isDeepStrictEqual } from 'node:util';
import {
  alerts,
  equalsAnyPlaceholderSql,
  type Incident,
  incidentNumbers,
  incidents,
  insertRows,
  lockIncidentsWhere,
  pastAlerts,
  prepareQuery,
  type Tx,
  updateRows,
} from '@dod/store';
import { getTableColumns, or, sql } from 'drizzle-orm';
import type { AlertRow } from './alert-notices.ts';
import type { AlertUpdate } from './grouping.ts';

const { id: _, ...ALERT_ROW } = getTableColumns(alerts);
const readAlerts = prepareQuery((db) =>
  db.select(ALERT_ROW).from(alerts).where(equalsAnyPlaceholderSql(alerts.key, 'keys')),
);

export function loadAlerts({ db }: Tx, keys: string[]): Promise<AlertRow[]> {
  return readAlerts(db, { keys });
}

const lockRelated = prepareQuery((db) => {
  const latest = sql`${incidents.number} = any(array(
    select (select max(number) from incidents where group_key = wanted) from unnest(${sql.placeholder('groups')}::text[]) wanted))`;
  return lockIncidentsWhere(db, or(equalsAnyPlaceholderSql(incidents.id, 'ids'), latest));
});

/** The incident of each alert, and the latest incident of each group. */
export function lockRelatedIncidents({ db }: Tx, updates: AlertUpdate[]): Promise<Incident[]> {
  const ids = [...new Set(updates.flatMap(({ before }) => before?.incidentId ?? []))];
  const groups = [...new Set(updates.map(({ identity }) => identity.groupKey))];
  return lockRelated(db, { ids, groups });
}

export async function allocateIncidentNumbers({ db }: Tx, count: number): Promise<number[]> {
  if (count === 0) return [];
  const { rows } = await db.execute(
    sql`select nextval(${incidentNumbers.seqName}) as number from generate_series(1, ${count})`,
  );
  return rows.map(({ number }) => Number(number));
}

const LASTING = Object.keys(ALERT_ROW).filter((field) => field !== 'firedSeen') as (keyof AlertRow)[];

/** Most notices are repeats that move nothing but the time at which the alert was last seen. */
function isRepeat(before: AlertRow, after: AlertRow): boolean {
  return LASTING.every((field) => before[field] === after[field] || isDeepStrictEqual(before[field], after[field]));
}

export async function saveAlerts({ db }: Tx, updates: AlertUpdate[]): Promise<void> {
  const added: AlertRow[] = [];
  const repeated: Pick<AlertRow, 'key' | 'firedSeen'>[] = [];
  const changed: AlertRow[] = [];
  const moved: (typeof pastAlerts.$inferInsert)[] = [];
  for (const { before, after } of updates) {
    if (!before) added.push(after);
    else if (!isRepeat(before, after)) changed.push(after);
    else if (before.firedSeen !== after.firedSeen) repeated.push({ key: after.key, firedSeen: after.firedSeen });
    if (before?.incidentId && before.incidentId !== after.incidentId)
      moved.push({ ...before, incidentId: before.incidentId });
  }
  await insertRows(db, alerts, added);
  await updateRows(db, alerts, 'key', repeated);
  await updateRows(db, alerts, 'key', changed);
  await insertRows(db, pastAlerts, moved);
}
