import type { Bus } from '@dod/bus';
import { inArray, lt, sql } from 'drizzle-orm';
import { outbox } from './schema/index.ts';
import type { Db } from './transaction.ts';

export type Letter = Pick<typeof outbox.$inferSelect, 'subject' | 'lane' | 'items'>;
export type StoredLetter = Letter & { id: number };

export const SWEEP_MS = 5000;

export async function storeLetters(db: Db, letters: Letter[]): Promise<StoredLetter[]> {
  if (letters.length === 0) return [];
  const rows = await db.insert(outbox).values(letters).returning({ id: outbox.id });
  return letters.map((letter, index) => ({ ...letter, id: rows[index]?.id ?? 0 }));
}

export async function publishLetters(bus: Bus, letters: Letter[]): Promise<void> {
  await Promise.all(letters.map(({ subject, lane, items }) => bus.publish({ subject }, lane, items)));
}

export async function forgetLetters(db: Db, ids: number[]): Promise<void> {
  if (ids.length > 0) await db.delete(outbox).where(inArray(outbox.id, ids));
}

/** Relays what the writer did not, because it crashed or NATS was away. Returns whether it found any. */
export async function sweepOutbox(db: Db, bus: Bus): Promise<boolean> {
  const letters = await db
    .select()
    .from(outbox)
    .where(lt(outbox.createdAt, sql`now() - ${SWEEP_MS} * interval '1 millisecond'`))
    .orderBy(outbox.id)
    .limit(200)
    .for('update', { skipLocked: true });
  await publishLetters(bus, letters);
  await forgetLetters(
    db,
    letters.map(({ id }) => id),
  );
  return letters.length > 0;
}
