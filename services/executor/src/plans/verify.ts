import { setTimeout as sleep } from 'node:timers/promises';
import { formatPlan } from '@dod/procedures';
import { Outage, Refusal, text } from '@dod/runtime';
import { findIncident } from '@dod/store';
import { type Ending, type Engine, POLL_MS } from '../engine/run.ts';
import { type Health, type Note, Stale, type Step } from '../engine/step.ts';
import { judge, type Streak } from '../engine/verdict.ts';
import { errorText } from '../messages.ts';
import { awaitsRun } from './authority.ts';
import type { Claim } from './claim.ts';
import { readProgress } from './journal.ts';
import { journalledWrite } from './write.ts';

const INCIDENT_MOVED_ON = text(
  'The change was applied, and the incident moved on before it was verified.',
  '变更已执行，但在验证完成前事件的状态已经改变。',
);

async function look(engine: Engine, claim: Claim, step: Step, note: Note): Promise<Health> {
  try {
    const health = await step.check(note);
    if (health.state === 'stuck')
      await journalledWrite(engine, claim, { step, followUp: health.reason.en }, health.followUp);
    return health;
  } catch (error) {
    if (!(error instanceof Outage || error instanceof Refusal || error instanceof Stale)) throw error;
    return { state: 'unnoticed', reason: errorText(error) };
  }
}

/** Watches the targets of a run whose steps are all applied, until there is a verdict. */
export async function verify(engine: Engine, claim: Claim): Promise<Ending> {
  const { store, clock, config, signal } = engine;
  const { plan } = claim;
  const progress = await store.query((db) => readProgress(db, claim));
  const applied = progress.flatMap(({ step, applied }) => (applied ? [{ step, ...applied }] : []));
  const appliedAt = Math.max(...applied.map(({ at }) => at.getTime()));
  const lastOnEachTarget = [...new Map(applied.map((one) => [one.step.target, one])).values()];

  for (let streak: Streak | undefined; ; await sleep(POLL_MS, undefined, { signal })) {
    const incident = await store.query((db) => findIncident(db, plan.incidentId));
    if (!incident || !awaitsRun(incident, claim)) return { status: 'cancelled', reason: INCIDENT_MOVED_ON };
    const healths = await Promise.all(lastOnEachTarget.map(({ step, note }) => look(engine, claim, step, note)));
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
    const verdict = judge(config.verification, streak, { healths, appliedAt, now: clock().getTime() });
    if (verdict.ending) return verdict.ending;
    streak = verdict.streak;
  }
}
