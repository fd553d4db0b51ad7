// One run from its claim to its end. All progress is in the journal, so after any setback it simply begins again.
import { setTimeout as sleep } from 'node:timers/promises';
import { policyOf } from '@dod/config';
import { messageOf, Outage } from '@dod/runtime';
import { findIncident } from '@dod/store';
import { applySteps } from './apply.ts';
import { finish } from './finish.ts';
import { readProgress } from './journal.ts';
import { handOverLeases, LeaseLost } from './leases.ts';
import { type Claim, type Ending, type Engine, Halt, POLL_MS } from './run.ts';
import { Stale } from './step.ts';
import { verify } from './verify.ts';

/** Setbacks are waited out for as long as a run may take. */
async function giveUp({ store, config, clock }: Engine, claim: Claim, setback: Error): Promise<Ending | undefined> {
  const incident = await store.query((db) => findIncident(db, claim.plan.incidentId));
  const limit = policyOf(config, incident?.team ?? null).timeouts.sop_execution;
  if (clock().getTime() - claim.startedAt.getTime() < limit) return undefined;
  const doubt = (await store.query((db) => readProgress(db, claim))).some(({ doubtful }) => doubtful);
  const advice = doubt ? ' A write got no answer: check whether it took effect.' : '';
  return { status: 'failed', reason: `The run was given up. ${setback.message}${advice}`, withholdsUndo: doubt };
}

/** Undefined means that it is worth another attempt. */
async function attempt(engine: Engine, claim: Claim): Promise<Ending | undefined> {
  const about = { incident: claim.plan.incidentId, plan: claim.plan.id };
  try {
    await applySteps(engine, claim);
    return await verify(engine, claim);
  } catch (error) {
    if (engine.signal.aborted || error instanceof LeaseLost) throw error;
    if (error instanceof Halt) return error.ending;
    const reason = engine.redact(messageOf(error));
    if (error instanceof Outage || error instanceof Stale) {
      engine.log.warn({ ...about, reason }, 'the run met a setback');
      return giveUp(engine, claim, error);
    }
    engine.log.error({ ...about, reason }, 'the run met an unexpected error');
    return { status: 'failed', reason: `The executor failed: ${reason}. Check the target.`, withholdsUndo: true };
  }
}

/** Whatever this throws, such as an outage of Postgres, leaves the run to be claimed again when its lease runs out. */
export async function drive(engine: Engine, claim: Claim): Promise<void> {
  const { signal, store, log } = engine;
  try {
    for (; ; await sleep(POLL_MS, undefined, { signal })) {
      const ending = await attempt(engine, claim);
      if (ending) return await finish(engine, claim, ending);
    }
  } catch (error) {
    if (signal.aborted) await store.transaction((tx) => handOverLeases(tx, claim.holder));
    else if (error instanceof LeaseLost)
      log.warn({ incident: claim.plan.incidentId, plan: claim.plan.id }, error.message);
    else throw error;
  }
}
