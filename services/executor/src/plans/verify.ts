import { setTimeout as sleep } from 'node:timers/promises';
import { formatPlan } from '@dod/procedures';
import { Outage, Refusal, text } from '@dod/runtime';
import { findIncident } from '@dod/store';
import { type ActionStep, StaleWrite, type StepNote, type TargetHealth } from '../engine/step.ts';
import { type EngineContext, POLL_MS, type RunResult } from '../engine/types.ts';
import { evaluateVerification, type HealthyStreak } from '../engine/verification.ts';
import { errorToText } from '../messages.ts';
import { readPlanProgress } from './journal.ts';
import type { PlanRun } from './plan-run.ts';
import { writeWithJournal } from './write.ts';
import { isIncidentWaitingForRun } from './write-checks.ts';

const INCIDENT_MOVED_ON = text(
  'The change was applied, and the incident moved on before it was verified.',
  '变更已执行，但在验证完成前事件的状态已经改变。',
);

async function checkHealth(
  engine: EngineContext,
  run: PlanRun,
  step: ActionStep,
  note: StepNote,
): Promise<TargetHealth> {
  try {
    const health = await step.check(note);
    if (health.state === 'stuck')
      await writeWithJournal(engine, run, { step, followUp: health.reason.en }, health.followUp);
    return health;
  } catch (error) {
    if (!(error instanceof Outage || error instanceof Refusal || error instanceof StaleWrite)) throw error;
    return { state: 'unnoticed', reason: errorToText(error) };
  }
}

/** Watches the targets of a run whose steps are all applied, until there is a verdict. */
export async function verifyPlan(engine: EngineContext, run: PlanRun): Promise<RunResult> {
  const { store, clock, config, signal } = engine;
  const { plan } = run;
  const progress = await store.query((db) => readPlanProgress(db, run));
  const applied = progress.flatMap(({ step, applied }) => (applied ? [{ step, ...applied }] : []));
  const appliedAt = Math.max(...applied.map(({ at }) => at.getTime()));
  const lastOnEachTarget = [...new Map(applied.map((one) => [one.step.target, one])).values()];

  for (let streak: HealthyStreak | undefined; ; await sleep(POLL_MS, undefined, { signal })) {
    const incident = await store.query((db) => findIncident(db, plan.incidentId));
    if (!incident || !isIncidentWaitingForRun(incident, run)) return { status: 'cancelled', reason: INCIDENT_MOVED_ON };
    const healths = await Promise.all(lastOnEachTarget.map(({ step, note }) => checkHealth(engine, run, step, note)));
    // An undo returns to a state that had a fault, so there is no health to wait for.
    if (plan.kind === 'undo' && healths.every(({ state }) => state !== 'unnoticed' && state !== 'stuck')) {
      const done = formatPlan(plan);
      return {
        status: 'undone',
        reason: text(
          `The fix was undone: ${done.en}. The fault itself still needs a person.`,
          `修复已撤销：${done['zh-CN']}。故障本身仍需人工处理。`,
        ),
      };
    }
    const verdict = evaluateVerification(config.verification, streak, { healths, appliedAt, now: clock().getTime() });
    if (verdict.ending) return verdict.ending;
    streak = verdict.streak;
  }
}
