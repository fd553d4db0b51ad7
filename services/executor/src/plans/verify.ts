import { formatPlan, isContainmentOnly } from '@dod/procedures';
import { joinSentences, text } from '@dod/runtime';
import { findIncident } from '@dod/store';
import { waitForAlertsToClear } from '../alerts/wait-for-alerts-to-clear.ts';
import type { TargetHealth } from '../engine/action-step.ts';
import { INCIDENT_MOVED_ON_RESULT, isIncidentWaitingForRun } from '../engine/incident-waiting.ts';
import type { EngineContext, RunResult } from '../engine/types.ts';
import { checkTargetAndFollowUp, watchTargetHealth } from '../engine/watch-targets.ts';
import { createJournalledPlanStep, readPlanProgress } from './journal.ts';
import type { PlanRun } from './plan-run.ts';

function describeUndo({ plan }: PlanRun): RunResult {
  const done = formatPlan(plan);
  const reason = text(
    `The fix was undone: ${done.en}. The fault itself still needs a person.`,
    `修复已撤销：${done['zh-CN']}。故障本身仍需人工处理。`,
  );
  return { status: 'undone', reason };
}

/** Watches the targets of a run whose steps are all applied, and then its alerts, until there is a verdict. */
export async function verifyPlan(engine: EngineContext, run: PlanRun): Promise<RunResult> {
  const { store } = engine;
  const { plan } = run;
  const progress = await store.query((db) => readPlanProgress(db, run));
  const applied = progress.flatMap(({ step, applied }) =>
    applied ? [{ ...createJournalledPlanStep(engine, run, step), ...applied }] : [],
  );
  const appliedAt = Math.max(...applied.map(({ at }) => at.getTime()));
  const lastOnEachTarget = [...new Map(applied.map((one) => [one.step.target, one])).values()];
  const checkTargets = (): Promise<TargetHealth[]> =>
    Promise.all(lastOnEachTarget.map((one) => checkTargetAndFollowUp(engine, one)));

  const health = await watchTargetHealth(engine, appliedAt, async () => {
    const incident = await store.query((db) => findIncident(db, plan.incidentId));
    if (!incident || !isIncidentWaitingForRun(incident, run)) return INCIDENT_MOVED_ON_RESULT;
    // The targets have passed already, before this replica took the run over.
    if (incident.clearBy) return { status: 'verified', reason: text('The change was applied.', '变更已执行。') };
    const healths = await checkTargets();
    // An undo returns to a state that had a fault, so there is no health to wait for.
    const isUndone = plan.kind === 'undo' && healths.every(({ state }) => state !== 'unnoticed' && state !== 'stuck');
    return isUndone ? describeUndo(run) : healths;
  });
  if (health.status !== 'verified' || isContainmentOnly(plan)) return health;
  const result = await waitForAlertsToClear(engine, run, checkTargets);
  return result.status === 'verified' ? { ...result, reason: joinSentences(health.reason, result.reason) } : result;
}
