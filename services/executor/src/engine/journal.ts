import { type JournalEntry, journal, type Tx } from '@dod/store';
import { AUDIT_ACTOR, type RunLease } from './types.ts';

export type NewJournalEntry = Pick<JournalEntry, 'step' | 'phase' | 'details'> & {
  followUp?: string;
  /** The details for the audit log, when the entry is a write. */
  about: Record<string, unknown>;
};

const AUDITED: Partial<Record<NewJournalEntry['phase'], { action: string; result: 'ok' | 'failed' }>> = {
  intent: { action: 'action.start', result: 'ok' },
  applied: { action: 'action.apply', result: 'ok' },
  written: { action: 'action.write', result: 'ok' },
  refused: { action: 'action.write', result: 'failed' },
  failed: { action: 'action.apply', result: 'failed' },
};

/** Appends the entries to the journal, and records each write in the audit log. */
export async function appendToJournalAndAudit(
  tx: Tx,
  run: Pick<RunLease, 'runId' | 'incidentId'>,
  entries: NewJournalEntry[],
): Promise<void> {
  const { runId, incidentId } = run;
  await tx.db.insert(journal).values(entries.map(({ about: _about, ...entry }) => ({ ...entry, runId, at: tx.now })));
  for (const { phase, about } of entries) {
    const audited = AUDITED[phase];
    if (audited) tx.audit({ ...audited, actor: AUDIT_ACTOR, incidentId, details: { runId, ...about } });
  }
}
