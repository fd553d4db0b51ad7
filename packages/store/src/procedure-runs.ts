import { type JournalRecord, type RunState, replayJournal } from '@dod/procedures';
import { eq } from 'drizzle-orm';
import { journal, procedureRuns } from './schema/index.ts';
import type { Db } from './transaction.ts';

export interface StoredProcedureRun {
  state: RunState;
  /** How many facts its journal has. */
  facts: number;
  sealedSecrets: string | null;
}

/** Rebuilds a procedure run from its journal. Returns undefined for any other run. */
export async function readProcedureRun(db: Db, runId: string): Promise<StoredProcedureRun | undefined> {
  const [row] = await db.select().from(procedureRuns).where(eq(procedureRuns.runId, runId));
  if (!row) return undefined;
  const entries = await db
    .select({ details: journal.details })
    .from(journal)
    .where(eq(journal.runId, runId))
    .orderBy(journal.id);
  const facts = entries.map(({ details }) => details as JournalRecord);
  return { state: replayJournal(row.binding, facts), facts: facts.length, sealedSecrets: row.sealedSecrets };
}
