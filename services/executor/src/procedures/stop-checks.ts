// The checks that can stop a run, whatever its next step is.
import { resolveTeamPolicy } from '@dod/config';
import {
  buildOtherStrategyConfirmation,
  type NextRunStep,
  type RunState,
  resolveActionBackends,
  resolveDurationMs,
  runMessages,
} from '@dod/procedures';
import { formatDuration } from '@dod/runtime';
import { approvalPredatesRestore, findIncident } from '@dod/store';
import { isIncidentInShadowMode } from '../plans/write-checks.ts';
import { type ActiveProcedureRun, findWhoCancelled, type RunStopRecord } from './active-run.ts';
import { findIncidentStopReason } from './incident-fix.ts';
import { checkClusterAvailability } from './kubernetes-step.ts';

/** Checks for a cancellation, the incident's state and the deadline. Call it only at a safe point. */
export async function findStopReason(
  { context, lease, journal }: ActiveProcedureRun,
  next: NextRunStep,
): Promise<RunStopRecord | undefined> {
  const { binding, params, answeredAt } = journal.state;
  const { language } = binding;
  await journal.commit();
  const by = await findWhoCancelled(context, lease.runId);
  if (by !== null) return { phase: 'ended', status: 'cancelled', reason: runMessages.stoppedBy(by)[language] };
  const unwanted =
    lease.incidentId && (await context.store.query((db) => findIncidentStopReason(db, lease, journal.state)));
  if (unwanted) return { phase: 'ended', status: 'cancelled', reason: unwanted[language] };
  const limit = resolveDurationMs(binding.skill.deadline, params);
  if (next.phase === 'asked' || context.clock().getTime() - answeredAt < limit) return undefined;
  return { phase: 'ended', status: 'failed', reason: runMessages.overdue(formatDuration(limit))[language] };
}

async function checkBackends(
  { context, backends }: ActiveProcedureRun,
  state: RunState,
  strategy: string,
): Promise<string | undefined> {
  const routes = Object.entries(resolveActionBackends(state, strategy));
  for (const backend of new Set(routes.map(([, one]) => one))) {
    const actions = routes.flatMap(([name, one]) => (one === backend && state.binding.skill.actions[name]) || []);
    const why =
      backend === 'kubernetes'
        ? checkClusterAvailability(context, state, actions)
        : await backends.checkAvailability(backend, actions, context.signal);
    context.signal.throwIfAborted();
    if (why) return why;
  }
  return undefined;
}

/** An incident's run follows its teams' autonomy, and any other run the top level's. */
function isShadowedRun({ context: { store, config }, lease: { incidentId } }: ActiveProcedureRun): Promise<boolean> {
  return store.query(async (db) => {
    const incident = incidentId && (await findIncident(db, incidentId));
    return incident
      ? isIncidentInShadowMode(db, config, incident)
      : resolveTeamPolicy(config, null).autonomy === 'shadow';
  });
}

/** Runs before the first action after each claim. If the default strategy is unavailable, it offers another. */
export async function runPreflightChecks(run: ActiveProcedureRun): Promise<RunStopRecord | undefined> {
  const { state } = run.journal;
  const { binding, strategy } = state;
  const { language } = binding;
  if (strategy !== 'fake' && (await isShadowedRun(run)))
    return { phase: 'ended', status: 'failed', reason: runMessages.shadow[language] };
  if (await run.context.store.query((db) => approvalPredatesRestore(db, state.answeredAt)))
    return { phase: 'ended', status: 'failed', reason: runMessages.restored[language] };
  // Secrets that cannot be read must show before an intent is journalled.
  run.secrets();
  const why = await checkBackends(run, state, strategy);
  if (why === undefined) return undefined;
  const others = binding.strategyChosen ? [] : Object.keys(binding.skill.strategies).filter((one) => one !== strategy);
  for (const other of others) {
    if ((await checkBackends(run, state, other)) === undefined)
      return buildOtherStrategyConfirmation(state, why, other);
  }
  return { phase: 'ended', status: 'failed', reason: runMessages.unavailable(strategy, why)[language] };
}
