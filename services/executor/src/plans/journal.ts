import { type Action, formatAction } from '@dod/procedures';
import { type Db, type JournalEntry, journal, type Tx } from '@dod/store';
import { and, eq, isNull } from 'drizzle-orm';
import { append } from '../engine/journal.ts';
import type { Note, Step } from '../engine/step.ts';
import type { Claim } from './claim.ts';

/** One write of a run: a step's own, or a follow-up to it. */
export interface Place {
  step: Step;
  followUp?: string;
}

export type Details = { note: Note; undo?: Action; reason?: string };

export interface Progress {
  applied?: Details & { at: Date };
  /** The latest intent, while any attempt has no known outcome. */
  doubtful?: Details;
}

export async function record(
  tx: Tx,
  claim: Claim,
  { step, followUp }: Place,
  phase: JournalEntry['phase'],
  details: Details,
): Promise<void> {
  const place = { step: claim.steps.indexOf(step), followUp };
  const about = {
    ...place,
    what: formatAction(step.action).en,
    approver: claim.approval.approver,
    reason: details.reason,
  };
  await append(tx, claim, [{ ...place, phase, details, about }]);
}

function progressOf(entries: JournalEntry[]): Progress {
  const inPhase = (wanted: string): JournalEntry[] => entries.filter(({ phase }) => phase === wanted);
  const [applied] = inPhase('applied');
  if (applied) return { applied: { ...(applied.details as Details), at: applied.at } };
  const intents = inPhase('intent');
  return intents.length > inPhase('failed').length ? { doubtful: intents.at(-1)?.details as Details } : {};
}

/** How far each step has come. */
export async function readProgress(db: Db, { plan, steps }: Claim): Promise<(Progress & { step: Step })[]> {
  const entries = await db
    .select()
    .from(journal)
    .where(and(eq(journal.runId, plan.id), isNull(journal.followUp)))
    .orderBy(journal.id);
  const byStep = steps.map((): JournalEntry[] => []);
  for (const entry of entries) byStep[entry.step]?.push(entry);
  return steps.map((step, index) => ({ step, ...progressOf(byStep[index] ?? []) }));
}
