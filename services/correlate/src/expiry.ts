import { LIMITS } from '@dod/lifecycle';
import { alerts } from '@dod/store';
import { and, eq, lt, ne } from 'drizzle-orm';
import type { Correlator } from './correlator.ts';
import { endingOf } from './occurrence.ts';

const BATCH = 2000;

/** Our own alerts, such as a lost heartbeat, are never repeated. They last until we end them. */
const sentToUs = ne(alerts.source, 'dod-agent');

/** Ends the alerts that nothing has been heard of for a day. Returns whether there may be more. */
export async function expireAlerts(correlator: Correlator): Promise<boolean> {
  let found = 0;
  await correlator.apply(async ({ db, now }) => {
    const unseen = await db
      .select()
      .from(alerts)
      .where(and(eq(alerts.status, 'firing'), sentToUs, lt(alerts.firedSeen, now.getTime() - LIMITS.expiry)))
      .limit(BATCH);
    found = unseen.length;
    return { sightings: unseen.map((alert) => endingOf(alert, now, true)) };
  });
  return found === BATCH;
}
