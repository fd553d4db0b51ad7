// Prometheus's Watchdog alert always fires. It is not an incident; its absence is.
import type { AlertEvent } from '@dod/alerts';
import type { Config } from '@dod/config';
import { formatDuration, HOUR_MS, MINUTE_MS, SECOND_MS } from '@dod/runtime';
import { equalsAnySql, heartbeats, type Tx } from '@dod/store';
import { and, eq, not } from 'drizzle-orm';
import type { CorrelationBatch } from './alert-notices.ts';
import type { Dependencies } from './dependencies.ts';

type Heartbeat = typeof heartbeats.$inferSelect;

/** Closer beats are duplicates from Alertmanager's peers, and say nothing about the interval. */
const SHORTEST_INTERVAL = 45 * SECOND_MS;
/** kube-prometheus repeats alerts every 12 hours. Until a second beat shows otherwise, that is what we expect. */
const LONGEST_TIMEOUT = 13 * HOUR_MS;

/** Versions up to 0.2.0 took any alert named Watchdog for a heartbeat. The absence of a real alert must not page. */
export async function forgetFalseHeartbeats({ db }: Tx, realAlerts: AlertEvent[]): Promise<void> {
  const fingerprints = realAlerts.filter(({ name }) => name === 'Watchdog').map(({ fingerprint }) => fingerprint);
  if (fingerprints.length > 0)
    await db.delete(heartbeats).where(and(equalsAnySql(heartbeats.fingerprint, fingerprints), not(heartbeats.lost)));
}

function getTimeout(config: Config, { interval }: Heartbeat): number {
  return config.heartbeat_timeout ?? Math.min(Math.max(3 * (interval ?? Infinity), 5 * MINUTE_MS), LONGEST_TIMEOUT);
}

function createWatchdogNotice(cluster: string, at: number, why?: string): AlertEvent {
  const name = 'WatchdogMissing';
  return {
    source: 'dod-agent',
    cluster,
    fingerprint: name,
    name,
    status: why ? 'firing' : 'resolved',
    severity: 'critical',
    labels: { alertname: name, severity: 'critical', ...(cluster && { cluster }) },
    annotations: {
      summary: `${why ?? ''} Prometheus or Alertmanager may be down, and then no other alert can arrive.`,
    },
    startsAt: null,
    endsAt: null,
    url: '',
    receivedAt: at,
  };
}

/** Stores the beats, and returns the notices for each heartbeat that has stopped or come back. */
export async function recordHeartbeats({ db, now }: Tx, beats: AlertEvent[]): Promise<AlertEvent[]> {
  const notices: AlertEvent[] = [];
  for (const { cluster, fingerprint, status, receivedAt } of beats) {
    const [last] = await db.select().from(heartbeats).where(eq(heartbeats.cluster, cluster));
    const gap = last ? receivedAt - last.seen : 0;
    const lost = status === 'resolved';
    // A Watchdog whose labels changed resolves under its old fingerprint, while it beats on under the new one.
    if (gap < 0 || (lost && last?.fingerprint !== fingerprint)) continue;

    const interval = gap >= SHORTEST_INTERVAL && !lost ? gap : (last?.interval ?? null);
    const beat = { fingerprint, seen: receivedAt, interval, lost };
    await db
      .insert(heartbeats)
      .values({ cluster, ...beat })
      .onConflictDoUpdate({ target: heartbeats.cluster, set: beat });
    // Stamped now, so that a return is never ordered before the absence that we ourselves reported.
    const at = now.getTime() + notices.length / 1000;
    if (lost !== (last?.lost ?? false))
      notices.push(createWatchdogNotice(cluster, at, lost ? 'The Watchdog alert has resolved.' : undefined));
  }
  return notices;
}

/** Pages for each heartbeat that is overdue. While we were down, we could not have heard it, so that time is not counted. */
export async function reportLostHeartbeats(
  { store, config, clock }: Dependencies,
  applyBatch: (find: (tx: Tx) => Promise<CorrelationBatch>) => Promise<void>,
  since: Date,
): Promise<void> {
  const findOverdue = async (db: Tx['db']): Promise<Heartbeat[]> => {
    const beating = await db.select().from(heartbeats).where(not(heartbeats.lost));
    return beating.filter(
      (beat) => clock().getTime() - Math.max(beat.seen, since.getTime()) > getTimeout(config, beat),
    );
  };
  if ((await store.query(findOverdue)).length === 0) return;

  await applyBatch(async ({ db, now }) => {
    const overdue = await findOverdue(db);
    for (const { cluster } of overdue)
      await db.update(heartbeats).set({ lost: true }).where(eq(heartbeats.cluster, cluster));
    const silence = ({ seen }: Heartbeat): string =>
      `No Watchdog alert has come for ${formatDuration(now.getTime() - seen)}.`;
    return { notices: overdue.map((beat) => createWatchdogNotice(beat.cluster, now.getTime(), silence(beat))) };
  });
}
