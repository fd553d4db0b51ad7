// Alertmanager sends no resolve for an alert that it has silenced or inhibited, so we ask it what still fires.
import { ALERTMANAGER_ALERTS_REQUEST } from '@dod/alerts';
import { type Config, findClusterConfig } from '@dod/config';
import { errorMessage, HOUR_MS, MINUTE_MS, sendRequestOrThrow } from '@dod/runtime';
import { alerts, equalsAnySql } from '@dod/store';
import { and, eq, lt } from 'drizzle-orm';
import * as z from 'zod';
import { createResolveNotice } from './alert-notices.ts';
import type { Correlator } from './correlator.ts';
import type { Dependencies } from './dependencies.ts';

type Alertmanager = Config['alertmanagers'][number];

/** A restarted Alertmanager holds nothing until Prometheus sends again, which it does each minute. */
const ABSENT_FOR = 3 * MINUTE_MS;

const listing = z.array(z.object({ fingerprint: z.string() }));

async function fingerprintsAt({ url, token }: Alertmanager, stopping: AbortSignal): Promise<Set<string>> {
  const response = await sendRequestOrThrow({ url, token, ...ALERTMANAGER_ALERTS_REQUEST, signal: stopping });
  return new Set(listing.parse(response.json()).map(({ fingerprint }) => fingerprint));
}

/** Returns the job. An alert is resolved once every Alertmanager that could hold it has been without it for a while. */
export function createAlertmanagerReconcileJob(
  { config, store, clock, log, lifetime }: Dependencies,
  correlator: Correlator,
): () => Promise<void> {
  let absentSince = new Map<string, number>();

  return async () => {
    if (config.alertmanagers.length === 0) return;
    const now = clock().getTime();
    const answers = await Promise.all(
      config.alertmanagers.map(async (server) => ({
        cluster: server.cluster,
        firing: await fingerprintsAt(server, lifetime.signal).catch((error: unknown) => {
          log.warn(
            { alertmanager: new URL(server.url).host, reason: errorMessage(error) },
            'cannot reconcile with Alertmanager',
          );
        }),
      })),
    );

    const { key, cluster, fingerprint, firedSeen } = alerts;
    const unheardSince = (time: number): ReturnType<typeof and> =>
      and(eq(alerts.source, 'alertmanager'), eq(alerts.status, 'firing'), lt(firedSeen, time));
    const ours = await store.query((db) =>
      db.select({ key, cluster, fingerprint }).from(alerts).where(unheardSince(now)),
    );
    const present: string[] = [];
    const absent = new Map<string, number>();
    for (const alert of ours) {
      const assigned = findClusterConfig(config, alert.cluster)?.name ?? alert.cluster;
      const holders = answers.filter((answer) => (answer.cluster ?? assigned) === assigned);
      if (holders.some(({ firing }) => firing?.has(alert.fingerprint))) present.push(alert.key);
      else if (holders.length > 0 && holders.every(({ firing }) => firing))
        absent.set(alert.key, absentSince.get(alert.key) ?? now);
    }
    absentSince = absent;
    const gone = [...absent].flatMap(([one, since]) => (now - since >= ABSENT_FOR ? [one] : []));

    await correlator.apply(async (tx) => {
      // What Alertmanager still holds must not expire.
      await tx.db
        .update(alerts)
        .set({ firedSeen: now })
        .where(and(equalsAnySql(key, present), unheardSince(now - HOUR_MS)));
      const ended = await tx.db
        .select()
        .from(alerts)
        .where(and(equalsAnySql(key, gone), unheardSince(now - ABSENT_FOR)));
      return { notices: ended.map((alert) => createResolveNotice(alert, tx.now, false)) };
    });
  };
}
