// A step of a procedure that is a typed Kubernetes action. It is written and verified as a plan's action is.

import {
  type Act,
  askInterrupted,
  clusterActionOf,
  laneOf,
  millisecondsOf,
  type RunState,
  routesOf,
  type SkillAction,
} from '@dod/procedures';
import { Outage, Refusal, type Text } from '@dod/runtime';
import { type Ending, POLL_MS } from '../engine/run.ts';
import { type Note, Stale, type Step } from '../engine/step.ts';
import { judge, type Streak } from '../engine/verdict.ts';
import { errorText } from '../messages.ts';
import type { Runner } from './runner.ts';
import { nap, type Rest, type Walk } from './walk.ts';

function stepOf(runner: Runner, state: RunState, action: SkillAction): Step {
  const { cluster, typed } = clusterActionOf(action, state.params);
  return runner.stepOf(cluster || (state.binding.cluster ?? ''), typed, runner.clock());
}

/** The leases that stop a procedure and a plan from changing one object at once. Refuses an action that is not valid. */
export function clusterTargetsOf(runner: Runner, state: RunState): string[] {
  const names = Object.entries(routesOf(state)).filter(([, backend]) => backend === 'kubernetes');
  return names.map(([name]) => stepOf(runner, state, state.binding.skill.actions[name] as SkillAction).target);
}

/** Makes the write and returns its note. Returns undefined when a person must check whether an earlier one took effect. */
async function write({ ledger }: Walk, { place }: Act, step: Step): Promise<Note | undefined> {
  const earlier = laneOf(ledger.state, place.ip).open?.note;
  const found = earlier ? await step.settle(earlier) : 'untouched';
  if (found === 'applied') return earlier;
  if (found === 'unknown') return undefined;
  const prepared = await step.prepare();
  await ledger.intend({ phase: 'intent', place, note: prepared.note });
  return prepared.send();
}

async function watch(walk: Walk, { place }: Act, step: Step, note: Note): Promise<Ending> {
  const { config, clock } = walk.runner;
  const appliedAt = clock().getTime();
  for (let streak: Streak | undefined; ; await nap(walk, POLL_MS)) {
    const health = await step.check(note);
    if (health.state === 'stuck') {
      await walk.ledger.intend({ phase: 'intent', place, note });
      // A follow-up write that is refused is tried again at the next check.
      await health.followUp.send().catch(() => {});
    }
    const verdict = judge(config.verification, streak, { healths: [health], appliedAt, now: clock().getTime() });
    if (verdict.ending) return verdict.ending;
    streak = verdict.streak;
  }
}

export async function actOnCluster(walk: Walk, move: Act, action: SkillAction): Promise<Rest | undefined> {
  const { runner, ledger } = walk;
  const { state } = ledger;
  const { place } = move;
  const { language } = state.binding;
  const step = stepOf(runner, state, action);
  const giveUpAt = runner.clock().getTime() + millisecondsOf(action.timeout, state.params);
  const fail = (why: Text, unanswered = false): undefined => {
    ledger.note({ phase: 'failed', place, reason: runner.redact(why[language]), unanswered });
  };

  await ledger.commit();
  for (let note: Note | undefined; ; await nap(walk, POLL_MS)) {
    try {
      note ??= await write(walk, move, step);
      if (!note) return askInterrupted(state, place);
      const { status, reason } = await watch(walk, move, step, note);
      if (status !== 'verified') return fail(reason);
      ledger.note({ phase: 'applied', place, values: {} }, { raw_output: runner.redact(reason[language]) });
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return fail(error.text);
      if (!(error instanceof Outage || error instanceof Stale) || runner.signal.aborted) throw error;
      if (runner.clock().getTime() >= giveUpAt) return fail(errorText(error), true);
    }
  }
}
