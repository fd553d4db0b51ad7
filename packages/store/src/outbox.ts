import type { Bus } from '@dod/bus';
import { inArray, lt, sql } from 'drizzle-orm';
import { outbox } from './schema/index.ts';
import type { Db } from './transaction.ts';

export type OutboxMessage = Pick<typeof outbox.$inferSelect, 'subject' | 'lane' | 'items'>;
export type StoredOutboxMessage = OutboxMessage & { id: number };

export const OUTBOX_SWEEP_INTERVAL_MS = 5000;

export async function insertOutboxMessages(db: Db, messages: OutboxMessage[]): Promise<StoredOutboxMessage[]> {
  if (messages.length === 0) return [];
  const rows = await db.insert(outbox).values(messages).returning({ id: outbox.id });
  return messages.map((message, index) => ({ ...message, id: rows[index]?.id ?? 0 }));
}

export async function publishOutboxMessages(bus: Bus, messages: OutboxMessage[]): Promise<void> {
  await Promise.all(messages.map(({ subject, lane: priority, items }) => bus.publish({ subject }, priority, items)));
}

export async function deleteOutboxMessages(db: Db, ids: number[]): Promise<void> {
  if (ids.length > 0) await db.delete(outbox).where(inArray(outbox.id, ids));
}

/** Relays what the writer did not, because it crashed or NATS was unavailable. Returns whether it found any. */
export async function sweepOutbox(db: Db, bus: Bus): Promise<boolean> {
  const messages = await db
    .select()
    .from(outbox)
    .where(lt(outbox.createdAt, sql`now() - ${OUTBOX_SWEEP_INTERVAL_MS} * interval '1 millisecond'`))
    .orderBy(outbox.id)
    .limit(200)
    .for('update', { skipLocked: true });
  await publishOutboxMessages(bus, messages);
  await deleteOutboxMessages(
    db,
    messages.map(({ id }) => id),
  );
  return messages.length > 0;
}
