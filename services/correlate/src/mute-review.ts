import { SECOND } from '@dod/runtime';
import { alerts, anyOf, silences } from '@dod/store';
import { and, eq, gt, isNotNull, lte } from 'drizzle-orm';
import type { Correlator } from './correlator.ts';
import type { Dependencies } from './dependencies.ts';
import { createMuteFinder } from './mute-finder.ts';

const PAGE = 2000;
/** In a longer gap between two looks, a whole maintenance window may have come and gone. */
const LONGEST_GAP = 30 * SECOND;

/** Looks again at each firing alert whose silence is no longer the one on record, in some incidents or in all. */
export async function refreshAlertMutes(correlator: Correlator, incidentIds?: string[]): Promise<void> {
  for (let after: number | undefined = 0; after !== undefined; ) {
    const from: number = after;
    await correlator.apply(async (tx) => {
      const mutes = await correlator.activeMutes(tx);
      const findMute = createMuteFinder(mutes);
      const { id, key, labels, groupKey, incidentId, silencedBy, silencedUntil } = alerts;
      const page = await tx.db
        .select({ id, key, labels, groupKey, incidentId, silencedBy, silencedUntil })
        .from(alerts)
        .where(
          and(
            eq(alerts.status, 'firing'),
            gt(id, from),
            mutes.length === 0 ? isNotNull(silencedBy) : undefined,
            incidentIds && anyOf(incidentId, incidentIds),
          ),
        )
        .orderBy(id)
        .limit(PAGE);
      after = page.length === PAGE ? page.at(-1)?.id : undefined;
      const outdated = page.filter((alert) => {
        const mute = findMute(alert);
        return (mute?.id ?? null) !== alert.silencedBy || mute?.until.getTime() !== alert.silencedUntil?.getTime();
      });
      return { review: outdated.map((alert) => alert.key) };
    });
  }
}

/** Returns a job that reviews the firing alerts whenever a silence or a maintenance window has begun or ended. */
export function watchMutes({ store, config, clock }: Dependencies, correlator: Correlator): () => Promise<void> {
  let reviewed: string | undefined;
  let lookedAt = 0;
  return async () => {
    const now = clock();
    if (now.getTime() - lookedAt > LONGEST_GAP) reviewed = undefined;
    lookedAt = now.getTime();
    const inForce = await store.query(async (db) => {
      // A silence that came and went between two looks has muted alerts all the same.
      const ended = await db.$count(silences, lte(silences.endsAt, now));
      const mutes = await correlator.activeMutes({ db, config, now });
      return [ended, ...mutes.map(({ id, until }) => `${id} ${until.getTime()}`)].join();
    });
    if (inForce === reviewed) return;
    reviewed = undefined;
    await refreshAlertMutes(correlator);
    reviewed = inForce;
    // The time that the refresh took must not count as a gap, or it would repeat for ever.
    lookedAt = clock().getTime();
  };
}
