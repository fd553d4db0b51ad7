// Watches the targets of applied steps, for plans and procedures alike.
import { setTimeout as sleep } from 'node:timers/promises';
import { errorText, Outage, Refusal } from '@dod/runtime';
import { StaleWriteError, type StepRecoveryNote, type TargetHealth } from './action-step.ts';
import { type JournalledStep, writeWithJournal } from './journalled-write.ts';
import { type EngineContext, HEALTH_POLL_INTERVAL_MS, type RunResult } from './types.ts';
import { evaluateVerification, type HealthyStreak } from './verification.ts';

export interface AppliedStep extends JournalledStep {
  note: StepRecoveryNote;
}

/** Checks a target once, and makes the further write that it needs, if any. */
export async function checkTargetAndFollowUp(engine: EngineContext, applied: AppliedStep): Promise<TargetHealth> {
  try {
    const health = await applied.step.check(applied.note);
    if (health.state === 'stuck') await writeWithJournal(engine, applied, health.followUp, health.reason.en);
    return health;
  } catch (error) {
    if (!(error instanceof Outage || error instanceof Refusal || error instanceof StaleWriteError)) throw error;
    return { state: 'unnoticed', reason: errorText(error) };
  }
}

/** Calls `check` until the targets have stayed healthy or have failed. It may end the watch by giving a result. */
export async function watchTargetHealth(
  { config, clock, signal }: EngineContext,
  appliedAt: number,
  check: () => Promise<TargetHealth[] | RunResult>,
): Promise<RunResult> {
  for (let streak: HealthyStreak | undefined; ; await sleep(HEALTH_POLL_INTERVAL_MS, undefined, { signal })) {
    const healths = await check();
    if (!Array.isArray(healths)) return healths;
    const verdict = evaluateVerification(config.verification, streak, { healths, appliedAt, now: clock().getTime() });
    if (verdict.ending) return verdict.ending;
    streak = verdict.streak;
  }
}
