import { type Action, isContainmentOnly } from '@dod/procedures';
import { joinSentences, mapText, text } from '@dod/runtime';
import { applyIncidentSignals, lockIncident } from '@dod/store';
import { endRun } from '../engine/end-run.ts';
import { isIncidentWaitingForRun } from '../engine/incident-waiting.ts';
import type { EngineContext, RunResult } from '../engine/types.ts';
import { type PlanStepProgress, readPlanProgress } from './journal.ts';
import type { PlanRun } from './plan-run.ts';

const NOTHING_CHANGED = text('Nothing was changed.', '没有做任何变更。');

/** A run that stops half way is reported as failed, not lapsed, because it has left changes behind. */
function addProgressToResult(
  { status, reason }: RunResult,
  progress: PlanStepProgress[],
): Pick<RunResult, 'status' | 'reason'> {
  const done = progress.filter(({ applied }) => applied).length;
  if (done === 0) return { status, reason: status === 'lapsed' ? joinSentences(reason, NOTHING_CHANGED) : reason };
  if (done === progress.length && status !== 'lapsed') return { status, reason };
  const total = progress.length;
  const partial = text(
    `${done} of the plan's ${total} steps had been applied.`,
    `方案的 ${total} 步中已执行 ${done} 步。`,
  );
  return { status: 'failed', reason: joinSentences(reason, partial) };
}

function listUndoActions(progress: PlanStepProgress[]): Action[] {
  return progress.flatMap(({ applied }) => applied?.undo ?? []).reverse();
}

/** Ends the run, releases its leases and updates the incident, in one transaction. */
export async function finishPlanRun(engine: EngineContext, run: PlanRun, result: RunResult): Promise<void> {
  const { id: planId, incidentId, kind } = run.plan;
  const ended = await engine.store.transaction(async (tx) => {
    const progress = await readPlanProgress(tx.db, run);
    const { status, reason } = addProgressToResult(
      { ...result, reason: mapText(result.reason, engine.redact) },
      progress,
    );
    await endRun(tx, run, status, reason[tx.config.language]);

    const incident = await lockIncident(tx, incidentId);
    if (status !== 'cancelled' && isIncidentWaitingForRun(incident, run)) {
      const mayUndo = status === 'failed' && kind !== 'undo' && !result.withholdsUndo;
      const actions = mayUndo ? listUndoActions(progress) : [];
      // If an agent's step has no undo, the undo of its previous step is still offered.
      const offersUndo = actions.length > 0 || (mayUndo && incident.agent?.offersUndo === true);
      const proposal = actions.length > 0 ? { kind: 'undo' as const, actions } : incident.proposal;
      const outcome = status === 'verified' && isContainmentOnly(run.plan) ? 'contained' : status;
      await applyIncidentSignals(
        tx,
        { ...incident, proposal },
        { type: 'run_ended', planId, outcome, offersUndo, reason },
      );
    }
    return { status, reason: reason.en };
  });
  engine.log.info({ incident: incidentId, plan: planId, ...ended }, 'the run ended');
}
