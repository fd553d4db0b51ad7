import { type Action, onlyContains } from '@dod/procedures';
import { changeIncident, lockIncident } from '@dod/store';
import { endRun } from '../engine/end.ts';
import type { Ending, Engine } from '../engine/run.ts';
import { awaitsRun } from './authority.ts';
import type { Claim } from './claim.ts';
import { type Progress, readProgress } from './journal.ts';

/** A run that stops half way has not lapsed: it leaves something behind, and a person must hear of that. */
function account({ status, reason }: Ending, progress: Progress[]): Pick<Ending, 'status' | 'reason'> {
  const done = progress.filter(({ applied }) => applied).length;
  if (done === 0) return { status, reason: status === 'lapsed' ? `${reason} Nothing was changed.` : reason };
  if (done === progress.length && status !== 'lapsed') return { status, reason };
  return { status: 'failed', reason: `${reason} ${done} of the plan's ${progress.length} steps had been applied.` };
}

function undoOf(progress: Progress[]): Action[] {
  return progress.flatMap(({ applied }) => applied?.undo ?? []).reverse();
}

/** Ends the run, frees its targets and tells the incident, all at once. */
export async function finish(engine: Engine, claim: Claim, ending: Ending): Promise<void> {
  const { id: planId, incidentId, kind } = claim.plan;
  const ended = await engine.store.transaction(async (tx) => {
    const progress = await readProgress(tx.db, claim);
    const { status, reason } = account({ ...ending, reason: engine.redact(ending.reason) }, progress);
    await endRun(tx, claim, status, reason);

    const incident = await lockIncident(tx, incidentId);
    if (status !== 'cancelled' && awaitsRun(incident, claim)) {
      const mayUndo = status === 'failed' && kind !== 'undo' && !ending.withholdsUndo;
      const actions = mayUndo ? undoOf(progress) : [];
      // After an agent's step that has no undo, that of the step before it stands.
      const offersUndo = actions.length > 0 || (mayUndo && incident.agent?.offersUndo === true);
      const proposal = actions.length > 0 ? { kind: 'undo' as const, actions } : incident.proposal;
      const outcome = status === 'verified' && onlyContains(claim.plan) ? 'contained' : status;
      await changeIncident(tx, { ...incident, proposal }, { type: 'run_ended', planId, outcome, offersUndo, reason });
    }
    return { status, reason };
  });
  engine.log.info({ incident: incidentId, plan: planId, ...ended }, 'the run ended');
}
