import { formatAction } from '@dod/procedures';
import { Refusal } from '@dod/runtime';
import { holdLeases } from '../engine/leases.ts';
import type { Engine } from '../engine/run.ts';
import { type Prepared, Stale, type Write } from '../engine/step.ts';
import { beginWrite } from './authority.ts';
import { type Claim, Halt } from './claim.ts';
import { type Details, type Place, record } from './journal.ts';

export async function recordOutcome(
  { store, metrics, log }: Engine,
  claim: Claim,
  place: Place,
  phase: 'applied' | 'failed',
  details: Details,
): Promise<void> {
  await store.transaction(async (tx) => {
    await holdLeases(tx, claim.holder);
    await record(tx, claim, place, phase, details);
  });
  const { action } = place.step;
  metrics.toolExecutions.inc({ tool: action.type, status: phase === 'applied' ? 'success' : 'error' });
  const about = { incident: claim.plan.incidentId, plan: claim.plan.id, phase, reason: details.reason };
  log.info(about, place.followUp ?? formatAction(action).en);
}

/** Every write goes through here. One transaction checks it and journals the intent; the outcome is journalled after. */
export async function journalledWrite(
  engine: Engine,
  claim: Claim,
  place: Place,
  write: Write & Partial<Pick<Prepared, 'undo'>>,
): Promise<void> {
  const intent = { note: write.note, undo: write.undo };
  const leasedUntil = await engine.store.transaction(async (tx) => {
    const until = await holdLeases(tx, claim.holder);
    await beginWrite(tx, claim);
    await record(tx, claim, place, 'intent', intent);
    return until;
  });

  try {
    if (engine.clock() >= leasedUntil) throw new Stale('The lease ran out before the write was sent.');
    const note = await write.send();
    await recordOutcome(engine, claim, place, 'applied', { ...intent, note });
  } catch (error) {
    if (!(error instanceof Refusal || error instanceof Stale)) throw error;
    await recordOutcome(engine, claim, place, 'failed', { ...intent, reason: engine.redact(error.message) });
    throw error instanceof Refusal ? new Halt('failed', error.text) : error;
  }
}
