// A step of a procedure that is a typed Kubernetes action. It is written and verified as a plan's action is.

import {
  buildKubernetesAction,
  confirmInterruptedStep,
  getStepProgress,
  type RunState,
  resolveActionBackends,
  resolveDurationMs,
  type SkillAction,
  type StepToRun,
} from '@dod/procedures';
import { Outage, Refusal, type Text } from '@dod/runtime';
import { type ActionStep, StaleWrite, type StepNote } from '../engine/step.ts';
import { POLL_MS, type RunResult } from '../engine/types.ts';
import { evaluateVerification, type HealthyStreak } from '../engine/verification.ts';
import { errorToText } from '../messages.ts';
import { type ActiveRun, type RunStop, sleepUnlessStopped } from './active-run.ts';
import type { ExecutorContext } from './context.ts';

function buildStep(context: ExecutorContext, state: RunState, action: SkillAction): ActionStep {
  const { cluster, typed } = buildKubernetesAction(action, state.params);
  return context.createStep(cluster || (state.binding.cluster ?? ''), typed, context.clock());
}

/** The leases that stop a procedure and a plan from changing one object at once. Refuses an action that is not valid. */
export function listKubernetesTargets(context: ExecutorContext, state: RunState): string[] {
  const names = Object.entries(resolveActionBackends(state)).filter(([, backend]) => backend === 'kubernetes');
  return names.map(([name]) => buildStep(context, state, state.binding.skill.actions[name] as SkillAction).target);
}

/** Makes the write and returns its note. Returns undefined when a person must check whether an earlier one took effect. */
async function write({ journal }: ActiveRun, { place }: StepToRun, step: ActionStep): Promise<StepNote | undefined> {
  const earlier = getStepProgress(journal.state, place.ip).inFlight?.note;
  const found = earlier ? await step.findWriteOutcome(earlier) : 'untouched';
  if (found === 'applied') return earlier;
  if (found === 'unknown') return undefined;
  const prepared = await step.prepare();
  await journal.commitIntent({ phase: 'intent', place, note: prepared.note });
  return prepared.send();
}

async function verifyWrite(run: ActiveRun, { place }: StepToRun, step: ActionStep, note: StepNote): Promise<RunResult> {
  const { config, clock } = run.context;
  const appliedAt = clock().getTime();
  for (let streak: HealthyStreak | undefined; ; await sleepUnlessStopped(run, POLL_MS)) {
    const health = await step.check(note);
    if (health.state === 'stuck') {
      await run.journal.commitIntent({ phase: 'intent', place, note });
      // A follow-up write that is refused is tried again at the next check.
      await health.followUp.send().catch(() => {});
    }
    const verdict = evaluateVerification(config.verification, streak, {
      healths: [health],
      appliedAt,
      now: clock().getTime(),
    });
    if (verdict.ending) return verdict.ending;
    streak = verdict.streak;
  }
}

export async function runKubernetesStep(
  run: ActiveRun,
  next: StepToRun,
  action: SkillAction,
): Promise<RunStop | undefined> {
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
  for (let note: StepNote | undefined; ; await sleepUnlessStopped(run, POLL_MS)) {
    try {
      note ??= await write(run, next, step);
      if (!note) return confirmInterruptedStep(state, place);
      const { status, reason } = await verifyWrite(run, next, step, note);
      if (status !== 'verified') return fail(reason);
      journal.record({ phase: 'applied', place, values: {} }, { raw_output: context.redact(reason[language]) });
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return fail(error.text);
      if (!(error instanceof Outage || error instanceof StaleWrite) || context.signal.aborted) throw error;
      if (context.clock().getTime() >= giveUpAt) return fail(errorToText(error), true);
    }
  }
}
