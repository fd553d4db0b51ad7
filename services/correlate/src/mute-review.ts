import { SECOND_MS } from '@dod/runtime';
import { alerts, equalsAnySql } from '@dod/store';
import { and, eq, gt, isNotNull, or, type SQL, sql } from 'drizzle-orm';
import type { Correlator } from './correlator.ts';
import type { Dependencies } from './dependencies.ts';
import type { ActiveMutes } from './mute-reader.ts';
import type { Mute } from './mutes.ts';

const PAGE = 1000;
/** In a longer gap between two looks, a whole maintenance window may have come and gone. */
const LONGEST_GAP = 30 * SECOND_MS;
/** For more silences than this at once, reading every firing alert costs less than searching for each. */
const MOST_SEARCHED = 20;

/**
 * Looks again at each selected firing alert whose mute is no longer the one on record. The search runs outside the
 * correlator's lock, where it cannot delay a page.
 */
async function reviewAlerts(
  { store }: Dependencies,
  correlator: Correlator,
  select: (mutes: ActiveMutes) => SQL | undefined,
): Promise<void> {
  // Taking the lock once waits for any batch that is still storing alerts by the earlier mutes.
  const mutes = await correlator.whileLocked(correlator.activeMutes);
  const selected = select(mutes);
  const { id, key, name, severity, cluster, labels, groupKey, incidentId, silencedBy, silencedUntil } = alerts;
  for (let after: number | undefined = 0; after !== undefined; ) {
    const where: SQL | undefined = and(eq(alerts.status, 'firing'), gt(id, after), selected);
    const page = await store.query((db) =>
      db
        .select({ id, key, name, severity, cluster, labels, groupKey, incidentId, silencedBy, silencedUntil })
        .from(alerts)
        .where(where)
        .orderBy(id)
        .limit(PAGE),
    );
    after = page.length === PAGE ? page.at(-1)?.id : undefined;
    const outdated = page.filter((alert) => {
      const mute = mutes.find(alert);
      return (mute?.id ?? null) !== alert.silencedBy || mute?.until.getTime() !== alert.silencedUntil?.getTime();
    });
    if (outdated.length > 0) await correlator.apply(async () => ({ review: outdated.map((alert) => alert.key) }));
  }
}

/** Selects at least the alerts that a silence by matchers covers. The cluster is left out, as it need not be a label. */
function mayBeCovered({ required }: Mute): SQL {
  const conditions = required
    .filter(({ label }) => label !== 'cluster')
    .map(({ label, texts }) =>
      or(...texts.map((text) => sql`strpos(${alerts.labels} ->> ${label}::text, ${text}) > 0`)),
    );
  return and(...conditions) ?? sql`true`;
}

/** Applies new silences to the alerts that are firing. Any others in a silenced incident's group are left to `watchMutes`. */
export function applyNewSilencesToAlerts(
  dependencies: Dependencies,
  correlator: Correlator,
  ids: string[],
): Promise<void> {
  return reviewAlerts(dependencies, correlator, (mutes) => {
    const added = ids.flatMap((id) => mutes.get(id) ?? []);
    const byMatchers = added.filter(({ incident }) => !incident);
    if (byMatchers.length > MOST_SEARCHED) return undefined;
    const incidentIds = added.flatMap(({ incident }) => incident?.id ?? []);
    return or(equalsAnySql(alerts.incidentId, incidentIds), ...byMatchers.map(mayBeCovered));
  });
}

export function releaseAlertsOfEndedSilences(
  dependencies: Dependencies,
  correlator: Correlator,
  ids: string[],
): Promise<void> {
  return reviewAlerts(dependencies, correlator, () => equalsAnySql(alerts.silencedBy, ids));
}

/** Returns a job that reviews the firing alerts whenever a silence or a maintenance window has begun or ended. */
export function createMuteReviewJob(dependencies: Dependencies, correlator: Correlator): () => Promise<void> {
  const { store, config, clock } = dependencies;
  let reviewed: string | undefined;
  let lookedAt = 0;
  return async () => {
    const now = clock();
    if (now.getTime() - lookedAt > LONGEST_GAP) reviewed = undefined;
    lookedAt = now.getTime();
    const { version, isEmpty } = (await store.query((db) => correlator.activeMutes({ db, config, now }))).sweep();
    if (version === reviewed) return;
    reviewed = undefined;
    await reviewAlerts(dependencies, correlator, () => (isEmpty ? isNotNull(alerts.silencedBy) : undefined));
    reviewed = version;
    // The time that the review took must not count as a gap, or it would repeat for ever.
    lookedAt = clock().getTime();
  };
}
