import { alerts, equalsAnySql, incidents, pastAlerts } from '@dod/store';
import { and, eq, exists, inArray, isNull, lt, ne, or, sql } from 'drizzle-orm';
import type { Correlator } from './correlator.ts';
import type { Dependencies } from './dependencies.ts';

const BATCH = 2000;

/** Deletes alerts that ended long ago, as did their incident. Returns whether there may be more. */
export async function deleteOldAlerts(
  { store, config, clock }: Dependencies,
  correlator: Correlator,
): Promise<boolean> {
  const cutOff = new Date(clock().getTime() - config.retention.alerts);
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
    const past = db.select({ id: pastAlerts.id }).from(pastAlerts).where(isLongOver(pastAlerts)).limit(BATCH);
    const { rowCount } = await db.delete(pastAlerts).where(inArray(pastAlerts.id, past));
    const rows = await db.select({ key: alerts.key }).from(alerts).where(isOld).limit(BATCH);
    return { isOld, keys: rows.map(({ key }) => key), past: rowCount };
  });
  // The search is slow, so only the deletion takes the correlator's lock. An alert may have fired again by then.
  if (found.keys.length > 0) {
    await correlator.apply(async ({ db }) => {
      await db.delete(alerts).where(and(equalsAnySql(alerts.key, found.keys), found.isOld));
      return {};
    });
  }
  return found.keys.length === BATCH || found.past === BATCH;
}
