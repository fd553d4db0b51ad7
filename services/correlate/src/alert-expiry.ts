import { LIFECYCLE_LIMITS } from '@dod/lifecycle';
import { alerts, equalsAnySql } from '@dod/store';
import { and, eq, lt, ne } from 'drizzle-orm';
import { createResolveNotice } from './alert-notices.ts';
import type { Correlator } from './correlator.ts';
import type { Dependencies } from './dependencies.ts';

const BATCH = 2000;

/** Our own alerts, such as a lost heartbeat, are never repeated. They last until we end them. */
const isExternal = ne(alerts.source, 'dod-agent');

/** Ends the alerts that nothing has been heard of for a day. Returns whether there may be more. */
export async function expireAlerts({ store, clock }: Dependencies, correlator: Correlator): Promise<boolean> {
  const isUnseen = and(
    eq(alerts.status, 'firing'),
    isExternal,
    lt(alerts.firedSeen, clock().getTime() - LIFECYCLE_LIMITS.expiry),
  );
  // The search reads every firing alert, so it runs outside the correlator's lock, where it cannot delay a page.
  const found = await store.query((db) => db.select({ key: alerts.key }).from(alerts).where(isUnseen).limit(BATCH));
  if (found.length === 0) return false;
  const keys = found.map(({ key }) => key);
  await correlator.apply(async ({ db, now }) => {
    const unseen = await db
      .select()
      .from(alerts)
      .where(and(equalsAnySql(alerts.key, keys), isUnseen));
    return { notices: unseen.map((alert) => createResolveNotice(alert, now, true)) };
  });
  return found.length === BATCH;
}
