import { formatAction } from '@dod/procedures';
import { type Db, type JournalEntry, journal } from '@dod/store';
import { and, eq, isNull } from 'drizzle-orm';
import { type ActionStep, StaleWriteError } from '../engine/action-step.ts';
import { appendToJournalAndAudit } from '../engine/journal.ts';
import type { JournalledStep, JournalledWriteDetails } from '../engine/journalled-write.ts';
import { lockAndRenewLeases } from '../engine/leases.ts';
import type { EngineContext } from '../engine/types.ts';
import type { PlanRun } from './plan-run.ts';
import { authorizeWrite } from './write-checks.ts';

export interface PlanStepProgress {
  applied?: JournalledWriteDetails & { at: Date };
  /** The latest intent, while any attempt has no known outcome. */
  unresolved?: JournalledWriteDetails;
}

/** One transaction checks a write and journals its intent. */
export function createJournalledPlanStep(
  { store, clock }: EngineContext,
  run: PlanRun,
  step: ActionStep,
): JournalledStep {
  const index = run.steps.indexOf(step);
  const record = (phase: JournalEntry['phase'], details: JournalledWriteDetails, followUp?: string): Promise<Date> =>
    store.transaction(async (tx) => {
      const leasedUntil = await lockAndRenewLeases(tx, run.holder);
      if (phase === 'intent') await authorizeWrite(tx, run);
      const place = { step: index, followUp };
      const what = formatAction(step.action).en;
      const about = { ...place, what, approver: run.approval.approver, reason: details.reason };
      await appendToJournalAndAudit(tx, run, [{ ...place, phase, details, about }]);
      return leasedUntil;
    });
  return {
    step,
    lease: run,
    // An approval that lacks the step matches no target.
    approved: run.approval.targets[index] ?? { uid: '', priors: {} },
    async recordIntent(details, followUp) {
      const leasedUntil = await record('intent', details, followUp);
      if (clock() < leasedUntil) return;
      const reason = 'The lease ran out before the write was sent.';
      await record('failed', { ...details, reason }, followUp);
      throw new StaleWriteError(reason);
    },
    async recordOutcome(outcome, details, followUp) {
      await record(outcome, details, followUp);
    },
  };
}

function summarizeEntries(entries: JournalEntry[]): PlanStepProgress {
  const inPhase = (wanted: string): JournalEntry[] => entries.filter(({ phase }) => phase === wanted);
  const [applied] = inPhase('applied');
  if (applied) return { applied: { ...(applied.details as JournalledWriteDetails), at: applied.at } };
  const intents = inPhase('intent');
  return intents.length > inPhase('failed').length
    ? { unresolved: intents.at(-1)?.details as JournalledWriteDetails }
    : {};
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
