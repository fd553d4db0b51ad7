import { feedback } from './schema/index.ts';
import type { Tx } from './transaction.ts';

type Feedback = typeof feedback.$inferSelect;

/** Stores and audits feedback. The caller must have redacted its text. */
export async function recordFeedback(
  tx: Tx,
  given: Omit<typeof feedback.$inferInsert, 'createdAt'>,
): Promise<Feedback> {
  const [entry] = await tx.db
    .insert(feedback)
    .values({ ...given, createdAt: tx.now })
    .returning();
  const { author, incidentId, verdict, shouldEscalate } = given;
  tx.audit({ actor: author, action: 'incident.feedback', incidentId, details: { verdict, shouldEscalate } });
  return entry as Feedback;
}
