// The checks that can stop a run, whatever its next step is.
import { policyOf } from '@dod/config';
import { askStrategy, type Move, millisecondsOf, type RunState, routesOf, runMessages } from '@dod/procedures';
import { formatDuration } from '@dod/runtime';
import { findIncident, predatesRestore, runs } from '@dod/store';
import { eq } from 'drizzle-orm';
import { isInShadow } from '../plans/authority.ts';
import { whyUnwanted } from './incident.ts';
import type { Runner } from './runner.ts';
import type { Rest, Walk } from './walk.ts';

export async function cancelledBy({ store }: Runner, runId: string): Promise<string | null> {
  const [row] = await store.query((db) => db.select({ by: runs.cancelledBy }).from(runs).where(eq(runs.id, runId)));
  return row?.by ?? null;
}

/** Checks for a cancellation, the incident's state and the deadline. Call it only at a safe point. */
export async function whyStop({ runner, hold, ledger }: Walk, move: Move): Promise<Rest | undefined> {
  const { binding, params, answeredAt } = ledger.state;
  const { language } = binding;
  await ledger.commit();
  const by = await cancelledBy(runner, hold.runId);
  if (by !== null) return { phase: 'ended', status: 'cancelled', reason: runMessages.stoppedBy(by)[language] };
  const unwanted = hold.incidentId && (await runner.store.query((db) => whyUnwanted(db, hold, ledger.state)));
  if (unwanted) return { phase: 'ended', status: 'cancelled', reason: unwanted[language] };
  const limit = millisecondsOf(binding.skill.deadline, params);
  if (move.phase === 'asked' || runner.clock().getTime() - answeredAt < limit) return undefined;
  return { phase: 'ended', status: 'failed', reason: runMessages.overdue(formatDuration(limit))[language] };
}

async function whyUnavailable(
  { runner, backends }: Walk,
  state: RunState,
  strategy: string,
): Promise<string | undefined> {
  const routes = Object.entries(routesOf(state, strategy));
  for (const backend of new Set(routes.map(([, one]) => one))) {
    if (backend === 'kubernetes') continue;
    const actions = routes.flatMap(([name, one]) => (one === backend && state.binding.skill.actions[name]) || []);
    const why = await backends.whyUnavailable(backend, actions, runner.signal);
    runner.signal.throwIfAborted();
    if (why) return why;
  }
  return undefined;
}

/** An incident's run follows its teams' autonomy, and any other run the top level's. */
function isShadowedRun({ runner: { store, config }, hold: { incidentId } }: Walk): Promise<boolean> {
  return store.query(async (db) => {
    const incident = incidentId && (await findIncident(db, incidentId));
    return incident ? isInShadow(db, config, incident) : policyOf(config, null).autonomy === 'shadow';
  });
}

/** Runs before the first action after each claim. If the default strategy is unavailable, it offers another. */
export async function whyNotReady(walk: Walk): Promise<Rest | undefined> {
  const { state } = walk.ledger;
  const { binding, strategy } = state;
  const { language } = binding;
  if (strategy !== 'fake' && (await isShadowedRun(walk)))
    return { phase: 'ended', status: 'failed', reason: runMessages.shadow[language] };
  if (await walk.runner.store.query((db) => predatesRestore(db, state.answeredAt)))
    return { phase: 'ended', status: 'failed', reason: runMessages.restored[language] };
  // Secrets that cannot be read must show before an intent is journalled.
  walk.secrets();
  const why = await whyUnavailable(walk, state, strategy);
  if (why === undefined) return undefined;
  const others = binding.strategyChosen ? [] : Object.keys(binding.skill.strategies).filter((one) => one !== strategy);
  for (const other of others) {
    if ((await whyUnavailable(walk, state, other)) === undefined) return askStrategy(state, why, other);
  }
  return { phase: 'ended', status: 'failed', reason: runMessages.unavailable(strategy, why)[language] };
}
