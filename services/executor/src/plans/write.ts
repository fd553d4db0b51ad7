import { formatAction } from '@dod/procedures';
import { Refusal } from '@dod/runtime';
import { lockAndRenewLeases } from '../engine/leases.ts';
import { type PendingWrite, type PreparedWrite, StaleWrite } from '../engine/step.ts';
import type { EngineContext } from '../engine/types.ts';
import { type PlanWrite, recordPlanWrite, type WriteDetails } from './journal.ts';
import { type PlanRun, RunAborted } from './plan-run.ts';
import { authorizeWrite } from './write-checks.ts';

export async function recordOutcome(
  { store, metrics, log }: EngineContext,
  run: PlanRun,
  place: PlanWrite,
  phase: 'applied' | 'failed',
  details: WriteDetails,
): Promise<void> {
  await store.transaction(async (tx) => {
    await lockAndRenewLeases(tx, run.holder);
    await recordPlanWrite(tx, run, place, phase, details);
  });
  const { action } = place.step;
  metrics.toolExecutions.inc({ tool: action.type, status: phase === 'applied' ? 'success' : 'error' });
  const about = { incident: run.plan.incidentId, plan: run.plan.id, phase, reason: details.reason };
  log.info(about, place.followUp ?? formatAction(action).en);
}

/** Every write goes through here. One transaction checks it and journals the intent; the outcome is journalled after. */
export async function writeWithJournal(
  engine: EngineContext,
  run: PlanRun,
  place: PlanWrite,
  write: PendingWrite & Partial<Pick<PreparedWrite, 'undo'>>,
): Promise<void> {
  const intent = { note: write.note, undo: write.undo };
  const leasedUntil = await engine.store.transaction(async (tx) => {
    const until = await lockAndRenewLeases(tx, run.holder);
    await authorizeWrite(tx, run);
    await recordPlanWrite(tx, run, place, 'intent', intent);
    return until;
  });

  try {
    if (engine.clock() >= leasedUntil) throw new StaleWrite('The lease ran out before the write was sent.');
    const note = await write.send();
    await recordOutcome(engine, run, place, 'applied', { ...intent, note });
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof StaleWrite)) throw error;
    await recordOutcome(engine, run, place, 'failed', { ...intent, reason: engine.redact(error.message) });
    throw error instanceof Refusal ? new RunAborted('failed', error.text) : error;
  }
}
