import { type Action, onlyContains } from '@dod/procedures';
import { joinSentences, text } from '@dod/runtime';
import { changeIncident, lockIncident } from '@dod/store';
import { endRun } from '../engine/end.ts';
import type { Ending, Engine } from '../engine/run.ts';
import { redactText } from '../messages.ts';
import { awaitsRun } from './authority.ts';
import type { Claim } from './claim.ts';
import { type Progress, readProgress } from './journal.ts';

const NOTHING_CHANGED = text('Nothing was changed.', '没有做任何变更。');

/** A run that stops half way is reported as failed, not lapsed, because it has left changes behind. */
function account({ status, reason }: Ending, progress: Progress[]): Pick<Ending, 'status' | 'reason'> {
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

function undoOf(progress: Progress[]): Action[] {
  return progress.flatMap(({ applied }) => applied?.undo ?? []).reverse();
}

/** Ends the run, releases its leases and updates the incident, in one transaction. */
export async function finish(engine: Engine, claim: Claim, ending: Ending): Promise<void> {
  const { id: planId, incidentId, kind } = claim.plan;
  const ended = await engine.store.transaction(async (tx) => {
    const progress = await readProgress(tx.db, claim);
    const { status, reason } = account({ ...ending, reason: redactText(ending.reason, engine.redact) }, progress);
    await endRun(tx, claim, status, reason.en);

    const incident = await lockIncident(tx, incidentId);
    if (status !== 'cancelled' && awaitsRun(incident, claim)) {
      const mayUndo = status === 'failed' && kind !== 'undo' && !ending.withholdsUndo;
      const actions = mayUndo ? undoOf(progress) : [];
      // If an agent's step has no undo, the undo of its previous step is still offered.
      const offersUndo = actions.length > 0 || (mayUndo && incident.agent?.offersUndo === true);
      const proposal = actions.length > 0 ? { kind: 'undo' as const, actions } : incident.proposal;
      const outcome = status === 'verified' && onlyContains(claim.plan) ? 'contained' : status;
      await changeIncident(tx, { ...incident, proposal }, { type: 'run_ended', planId, outcome, offersUndo, reason });
    }
    return { status, reason: reason.en };
  });
  engine.log.info({ incident: incidentId, plan: planId, ...ended }, 'the run ended');
}
