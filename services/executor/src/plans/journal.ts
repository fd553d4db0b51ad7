import { type Action, formatAction } from '@dod/procedures';
import { type Db, type JournalEntry, journal, type Tx } from '@dod/store';
import { and, eq, isNull } from 'drizzle-orm';
import { appendToJournal } from '../engine/journal.ts';
import type { ActionStep, StepNote } from '../engine/step.ts';
import type { PlanRun } from './plan-run.ts';

/** One write of a run: a step's own, or a follow-up to it. */
export interface PlanWrite {
  step: ActionStep;
  followUp?: string;
}

export type WriteDetails = { note: StepNote; undo?: Action; reason?: string };

export interface PlanStepProgress {
  applied?: WriteDetails & { at: Date };
  /** The latest intent, while any attempt has no known outcome. */
  unresolved?: WriteDetails;
}

export async function recordPlanWrite(
  tx: Tx,
  run: PlanRun,
  { step, followUp }: PlanWrite,
  phase: JournalEntry['phase'],
  details: WriteDetails,
): Promise<void> {
  const place = { step: run.steps.indexOf(step), followUp };
  const about = {
    ...place,
    what: formatAction(step.action).en,
    approver: run.approval.approver,
    reason: details.reason,
  };
  await appendToJournal(tx, run, [{ ...place, phase, details, about }]);
}

function summarizeEntries(entries: JournalEntry[]): PlanStepProgress {
  const inPhase = (wanted: string): JournalEntry[] => entries.filter(({ phase }) => phase === wanted);
  const [applied] = inPhase('applied');
  if (applied) return { applied: { ...(applied.details as WriteDetails), at: applied.at } };
  const intents = inPhase('intent');
  return intents.length > inPhase('failed').length ? { unresolved: intents.at(-1)?.details as WriteDetails } : {};
}

/** How far each step has come. */
export async function readPlanProgress(
  db: Db,
  { plan, steps }: PlanRun,
): Promise<(PlanStepProgress & { step: ActionStep })[]> {
  const entries = await db
    .select()
    .from(journal)
    .where(and(eq(journal.runId, plan.id), isNull(journal.followUp)))
    .orderBy(journal.id);
  const byStep = steps.map((): JournalEntry[] => []);
  for (const entry of entries) byStep[entry.step]?.push(entry);
  return steps.map((step, index) => ({ step, ...summarizeEntries(byStep[index] ?? []) }));
}
