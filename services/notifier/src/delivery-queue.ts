// The deliveries table as a queue that any number of replicas share.
import { HOUR_MS, SECOND_MS } from '@dod/runtime';
import { type Db, type Delivery, deliveries, equalsAnySql, prepareQuery, type Tx } from '@dod/store';
import { and, count, eq, lt, notInArray, or, type SQL, sql } from 'drizzle-orm';
import { SEND_TIMEOUT_MS } from './send-timeout.ts';

/** After this long, what a dead replica was sending is sent by another. */
const LEASE_MS = SEND_TIMEOUT_MS + 5 * SECOND_MS;
/** A page stops waiting for an earlier card that has failed this often: the card itself may be the trouble. */
const ATTEMPTS_BEFORE_OVERTAKING = 5;

/** Spelled out, so that the planner sees that the partial index applies. */
export const isPendingSql = sql`status = 'owed'`;
/**
 * The same, hidden from the planner, for rows found by id or incident. When a storm begins, its statistics say that
 * nearly nothing is owed, and it would read the whole backlog for each look-up.
 */
export const isPendingWithoutIndexSql = sql`status || '' = 'owed'`;

export type NewDelivery = typeof deliveries.$inferInsert;
export type DeliveryQueueName = Extract<Delivery['queue'], 'urgent' | 'normal'>;

const lease = prepareQuery((db) => {
  const given = sql.placeholder;
  const due = sql`
    select id from deliveries mine
    where ${isPendingSql} and queue = ${given('queue')} and channel = ${given('channel')} and next_attempt_at <= ${given('now')}
      and (leased_until is null or leased_until < now())
      and (kind = 'digest' or not exists (
        select from deliveries other
        where other.incident_id = mine.incident_id and other.channel = mine.channel and other.id <> mine.id
          and ${isPendingWithoutIndexSql} and other.kind <> 'digest'
          and (other.leased_until >= now() or (other.notification_id < mine.notification_id
            and not (mine.kind = 'page' and other.kind = 'card' and other.attempts >= ${ATTEMPTS_BEFORE_OVERTAKING})))
        offset 0))
    order by attempts, id limit ${given('limit')} for update skip locked`;
  return db
    .update(deliveries)
    .set({ attempts: sql`attempts + 1`, leasedUntil: sql`now() + ${LEASE_MS} * interval '1 millisecond'` })
    .where(sql`id = any(array(${due}))`)
    .returning();
});

/** Leases deliveries that are due and are next in line for their incident. First attempts go before retries. */
export function claimDeliveries(
  db: Db,
  channel: string,
  queue: DeliveryQueueName,
  limit: number,
  now: Date,
): Promise<Delivery[]> {
  return lease(db, { channel, queue, limit, now });
}

export type DeliveryUpdate = Pick<Delivery, 'status' | 'error'> &
  Partial<Pick<Delivery, 'deliveredAt' | 'nextAttemptAt'>>;

/** Ends the lease, for a digest on all that it carries. A failure is not recorded over another replica's later attempt. */
export async function finishDeliveryAttempt(db: Db, { id, attempts }: Delivery, update: DeliveryUpdate): Promise<void> {
  const isLatest = update.status === 'delivered' ? undefined : sql`attempts <= ${attempts}`;
  await db
    .update(deliveries)
    .set({ ...update, attempts: sql`greatest(attempts, ${attempts})`, leasedUntil: null })
    .where(and(or(eq(deliveries.id, id), eq(deliveries.digestId, id)), isPendingWithoutIndexSql, isLatest));
}

/** For a statement that changes many deliveries. Two such cannot deadlock, since both lock in the order of the ids. */
export function lockDeliveriesInIdOrderSql(which: SQL | undefined): SQL {
  return sql`id = any(array(select id from deliveries where ${which} order by id for update))`;
}

/** Marks pages and cards delivered. Older cards that a page overtook are dropped, as they would arrive out of order. */
export async function markDelivered({ db, now }: Pick<Tx, 'db' | 'now'>, sent: Delivery[]): Promise<void> {
  const ids = sent.map(({ id }) => id);
  await db
    .update(deliveries)
    .set({ status: 'delivered', error: null, deliveredAt: now, leasedUntil: null })
    .where(lockDeliveriesInIdOrderSql(and(equalsAnySql(deliveries.id, ids), isPendingWithoutIndexSql)));
  const paged = sent.filter(({ kind }) => kind === 'page').map(({ incidentId }) => incidentId);
  if (paged.length === 0) return;
  const isOvertaken = sql`exists (
    select from deliveries page where page.id = any(${sql.param(ids)}) and page.kind = 'page'
      and page.incident_id = deliveries.incident_id and page.channel = deliveries.channel
      and page.notification_id > deliveries.notification_id)`;
  await db
    .update(deliveries)
    .set({ status: 'superseded' })
    .where(
      and(
        equalsAnySql(deliveries.incidentId, paged),
        isPendingWithoutIndexSql,
        eq(deliveries.kind, 'card'),
        isOvertaken,
      ),
    );
}

/** Gives up on channels that are no longer configured, after time enough for every replica to have the same file. */
export function failDeliveriesToRemovedChannels(
  db: Db,
  channels: string[],
  now: Date,
): Promise<Pick<Delivery, 'incidentId' | 'channel' | 'kind'>[]> {
  const isStale = lt(deliveries.nextAttemptAt, new Date(now.getTime() - HOUR_MS));
  return db
    .update(deliveries)
    .set({ status: 'failed', error: 'The channel is no longer configured.' })
    .where(and(isPendingSql, notInArray(deliveries.channel, channels), isStale))
    .returning({ incidentId: deliveries.incidentId, channel: deliveries.channel, kind: deliveries.kind });
}

export function countPendingDeliveries(db: Db): Promise<{ kind: Delivery['kind']; owed: number }[]> {
  return db
    .select({ kind: deliveries.kind, owed: count() })
    .from(deliveries)
    .where(isPendingSql)
    .groupBy(deliveries.kind);
}
