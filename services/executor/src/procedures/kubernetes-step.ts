// A step of a procedure that is a typed Kubernetes action. The engine writes, recovers and watches it.

import { isDeepStrictEqual } from 'node:util';
import {
  type Action,
  buildInterruptedStepConfirmation,
  buildKubernetesAction,
  getStepProgress,
  type RunState,
  resolveActionBackends,
  resolveDurationMs,
  type SkillAction,
  type StepToRun,
} from '@dod/procedures';
import { errorText, Outage, Refusal, type Text } from '@dod/runtime';
import { findPlan } from '@dod/store';
import { type ActionStep, StaleWriteError } from '../engine/action-step.ts';
import { applyStep, type JournalledStep, WriteInDoubtError } from '../engine/journalled-write.ts';
import { RunAbortedError } from '../engine/run-aborted.ts';
import { HEALTH_POLL_INTERVAL_MS, type RunResult } from '../engine/types.ts';
import { checkTargetAndFollowUp, watchTargetHealth } from '../engine/watch-targets.ts';
import { findClusterRefusal } from '../kubernetes/client.ts';
import { type ActiveProcedureRun, type RunStopRecord, sleepUnlessStopped } from './active-run.ts';
import type { ProcedureEngineContext } from './context.ts';

function resolveAction(state: RunState, action: SkillAction): { cluster: string; typed: Action } {
  const { cluster, typed } = buildKubernetesAction(action, state.params);
  return { cluster: cluster || (state.binding.cluster ?? ''), typed };
}

function buildStep(context: ProcedureEngineContext, state: RunState, action: SkillAction): ActionStep {
  const { cluster, typed } = resolveAction(state, action);
  return context.createStep(cluster, typed, context.clock());
}

/** Why one of these actions can never run here. Without this check, a run would do its earlier steps first. */
export function checkClusterAvailability(
  context: ProcedureEngineContext,
  state: RunState,
  actions: SkillAction[],
): string | undefined {
  const refusals = actions.map((action) => findClusterRefusal(context, resolveAction(state, action).cluster));
  return refusals.find(Boolean)?.text[state.binding.language];
}

/** The leases that stop a procedure and a plan from changing one object at once. Refuses an action that is not valid. */
export function listKubernetesTargets(context: ProcedureEngineContext, state: RunState): string[] {
  const names = Object.entries(resolveActionBackends(state)).filter(([, backend]) => backend === 'kubernetes');
  return names.map(([name]) => buildStep(context, state, state.binding.skill.actions[name] as SkillAction).target);
}

/**
 * The target as the run's approval saw it. There is none for a run that is no incident's plan, for a target that the
 * run has changed itself, or once a person has resumed the run after its end.
 */
async function findApprovedTarget(
  { context, lease, journal: { state } }: ActiveProcedureRun,
  name: string,
  { action }: ActionStep,
): Promise<JournalledStep['approved']> {
  if (!state.binding.approved || state.resumed || state.writtenActions.includes(name)) return undefined;
  const plan = await context.store.query((db) => findPlan(db, lease.runId));
  return plan?.previews[plan.actions.findIndex((one) => isDeepStrictEqual(one, action))];
}

async function journalStep(run: ActiveProcedureRun, next: StepToRun, step: ActionStep): Promise<JournalledStep> {
  const { journal, lease } = run;
  const { place } = next;
  return {
    step,
    lease,
    approved: await findApprovedTarget(run, next.step.run, step),
    recordIntent: ({ note }, followUp) => journal.commitIntent({ phase: 'intent', place, note, followUp }),
    recordOutcome(outcome, { note, reason }, followUp) {
      journal.record({ phase: outcome === 'applied' ? 'written' : 'refused', place, note, reason, followUp });
      return journal.commit();
    },
  };
}

async function applyAndWatch(run: ActiveProcedureRun, next: StepToRun, step: ActionStep): Promise<RunResult> {
  const { context, journal } = run;
  const journalled = await journalStep(run, next, step);
  const { note: earlier, isWritten } = getStepProgress(journal.state, next.place.ip).inFlight ?? {};
  const note = earlier && isWritten ? earlier : await applyStep(context, journalled, earlier && { note: earlier });
  return watchTargetHealth(context, context.clock().getTime(), async () => [
    await checkTargetAndFollowUp(context, { ...journalled, note }),
  ]);
}

export async function runKubernetesStep(
  run: ActiveProcedureRun,
  next: StepToRun,
  action: SkillAction,
): Promise<RunStopRecord | undefined> {
  const { context, journal } = run;
  const { state } = journal;
  const { place } = next;
  const { language } = state.binding;
  const step = buildStep(context, state, action);
  const giveUpAt = context.clock().getTime() + resolveDurationMs(action.timeout, state.params);
  const fail = (why: Text, unanswered = false): undefined => {
    journal.record({ phase: 'failed', place, reason: context.redact(why[language]), unanswered });
  };

  await journal.commit();
  for (; ; await sleepUnlessStopped(run, HEALTH_POLL_INTERVAL_MS)) {
    try {
      const { status, reason } = await applyAndWatch(run, next, step);
      if (status !== 'verified') return fail(reason);
      journal.record({ phase: 'applied', place, values: {} }, { raw_output: context.redact(reason[language]) });
      return undefined;
    } catch (error) {
      if (error instanceof WriteInDoubtError) return buildInterruptedStepConfirmation(state, place);
      if (error instanceof RunAbortedError) return fail(error.ending.reason);
      if (error instanceof Refusal) return fail(error.text);
      if (!(error instanceof Outage || error instanceof StaleWriteError) || context.signal.aborted) throw error;
      if (context.clock().getTime() >= giveUpAt) return fail(errorText(error), true);
    }
  }
}
