// The statements of the alert path. Each takes a whole batch.
import { isDeepStrictEqual } from 'node:util';
import {
  alerts,
  anyOf,
  type Incident,
  incidentNumbers,
  incidents,
  insertRows,
  lockIncidents,
  pastAlerts,
  type Tx,
  updateRows,
} from '@dod/store';
import { getTableColumns, or, sql } from 'drizzle-orm';
import type { Update } from './grouping.ts';
import type { AlertRow } from './occurrence.ts';

export async function loadAlerts({ db }: Tx, keys: string[]): Promise<AlertRow[]> {
  const { id: _, ...columns } = getTableColumns(alerts);
  return db.select(columns).from(alerts).where(anyOf(alerts.key, keys));
}

/** The incident of each alert, and the latest incident of each group. */
export function lockRelatedIncidents(tx: Tx, updates: Update[]): Promise<Incident[]> {
  const ids = [...new Set(updates.flatMap(({ before }) => before?.incidentId ?? []))];
  const groups = [...new Set(updates.map(({ identity }) => identity.groupKey))];
  const latest = sql`${incidents.number} = any(array(
    select (select max(number) from incidents where group_key = wanted) from unnest(${sql.param(groups)}::text[]) wanted))`;
  return lockIncidents(tx, or(anyOf(incidents.id, ids), latest));
}

export async function drawIncidentNumbers({ db }: Tx, count: number): Promise<number[]> {
  if (count === 0) return [];
  const { rows } = await db.execute(
    sql`select nextval(${incidentNumbers.seqName}) as number from generate_series(1, ${count})`,
  );
  return rows.map(({ number }) => Number(number));
}

/** Most notices are repeats that move nothing but the time at which the alert was last seen. */
function isRepeat(before: AlertRow, after: AlertRow): boolean {
  return isDeepStrictEqual({ ...before, firedSeen: after.firedSeen }, after);
}

export async function saveAlerts({ db }: Tx, updates: Update[]): Promise<void> {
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
