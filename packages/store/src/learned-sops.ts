import { and, eq } from 'drizzle-orm';
import { drafts, type LearningDraft } from './schema/index.ts';
import type { Db } from './transaction.ts';

export const learnedSopName = (patternId: string): string => `learned-${patternId}`;

/** The drafted SOPs that an admin has approved. A pattern has at most one. */
export function listApprovedSops(db: Db): Promise<LearningDraft[]> {
  return db
    .select()
    .from(drafts)
    .where(and(eq(drafts.kind, 'sop'), eq(drafts.status, 'approved')));
}
