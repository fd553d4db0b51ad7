import { and, desc, eq, isNull, sql } from 'drizzle-orm';
import { takeAdvisoryLock } from './advisory-lock.ts';
import { getDuplicateWriteWindowStart } from './duplicate-write-window.ts';
import { cards, feedback } from './schema/index.ts';
import type { Tx } from './transaction.ts';

type Feedback = typeof feedback.$inferSelect;

const CONTENT = ['author', 'verdict', 'shouldEscalate', 'actualRootCause', 'actualResolution', 'comment'] as const;

/** Stores and audits feedback, unless it only repeats the latest. The caller must have redacted its text. */
export async function recordFeedback(
  tx: Tx,
  given: Omit<typeof feedback.$inferInsert, 'createdAt'>,
): Promise<Feedback> {
  await takeAdvisoryLock(tx, `feedback ${given.incidentId}`);
  const [latest] = await tx.db
    .select()
    .from(feedback)
    .where(eq(feedback.incidentId, given.incidentId))
    .orderBy(desc(feedback.id))
    .limit(1);
  if (
    latest &&
    latest.createdAt > getDuplicateWriteWindowStart(tx.now) &&
    CONTENT.every((name) => latest[name] === (given[name] ?? null))
  )
    return latest;
  const [entry] = await tx.db
    .insert(feedback)
    .values({ ...given, createdAt: tx.now })
    .returning();
  const { author, incidentId, verdict, shouldEscalate } = given;
  // The cards of a closed incident are no longer kept up to date, so they are marked as outdated for one more update.
  await tx.db
    .update(cards)
    .set({ version: 0 })
    .where(
      and(
        eq(cards.incidentId, incidentId),
        isNull(cards.version),
        sql`(select state from incidents where id = ${incidentId}) = 'CLOSED'`,
      ),
    );
  tx.audit({ actor: author, action: 'incident.feedback', incidentId, details: { verdict, shouldEscalate } });
  return entry as Feedback;
}
