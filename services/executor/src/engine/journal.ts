import { type JournalEntry, journal, type Tx } from '@dod/store';
import { ACTOR, type Hold } from './run.ts';

export type Entry = Pick<JournalEntry, 'step' | 'phase' | 'details'> & {
  followUp?: string;
  /** What the audit log says of a write. */
  about: Record<string, unknown>;
};

const AUDITED: Partial<Record<Entry['phase'], { action: string; result: 'ok' | 'failed' }>> = {
  intent: { action: 'action.start', result: 'ok' },
  applied: { action: 'action.apply', result: 'ok' },
  failed: { action: 'action.apply', result: 'failed' },
};

/** Adds to the journal, and each write to the audit log. */
export async function append(tx: Tx, run: Pick<Hold, 'runId' | 'incidentId'>, entries: Entry[]): Promise<void> {
  const { runId, incidentId } = run;
  await tx.db.insert(journal).values(entries.map(({ about: _about, ...entry }) => ({ ...entry, runId, at: tx.now })));
  for (const { phase, about } of entries) {
    const audited = AUDITED[phase];
    if (audited) tx.audit({ ...audited, actor: ACTOR, incidentId, details: { runId, ...about } });
  }
}
