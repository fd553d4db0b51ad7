// Runs one step of a procedure: waits, journals the intent, calls the back end and journals the outcome.
import {
  type Act,
  type ActionResult,
  type BackendName,
  failureOf,
  filesOf,
  isSafePoint,
  judge,
  millisecondsOf,
  routesOf,
  runMessages,
  type SkillAction,
  variablesOf,
  waitNews,
} from '@dod/procedures';
import { formatDuration, SECOND } from '@dod/runtime';
import { actOnCluster } from './kubernetes.ts';
import { whyStop } from './stops.ts';
import { nap, type Rest, type Walk } from './walk.ts';

/** At shutdown, a call may finish for this long. It is shorter than a lease. */
const GRACE_MS = 10 * SECOND;
const SHORTEST_POLL_MS = 100;

async function pause(walk: Walk, move: Act, ms: number, pending?: string): Promise<Rest | undefined> {
  const { ledger } = walk;
  if (ms === 0) return undefined;
  ledger.tell(waitNews(ledger.state, move.place, ms, pending));
  await ledger.commit();
  return nap(walk, ms, isSafePoint(ledger.state, move) ? () => whyStop(walk, move) : undefined);
}

async function call(
  walk: Walk,
  { place, step }: Act,
  routes: SkillAction,
  backend: BackendName,
): Promise<ActionResult> {
  const { runner, ledger, backends } = walk;
  const { state } = ledger;
  const { parameters } = state.binding.skill;
  const cutOff = new AbortController();
  const onShutdown = (): unknown => setTimeout(() => cutOff.abort(), GRACE_MS).unref();
  if (runner.signal.aborted) onShutdown();
  runner.signal.addEventListener('abort', onShutdown);
  const result = await backends.run({
    action: step.run,
    backend,
    routes,
    parameters: Object.fromEntries(Object.entries(state.params).filter(([name]) => !parameters[name]?.control)),
    secrets: walk.secrets(),
    variables: variablesOf(state, place.ip),
    traceFile: filesOf(state).traceFilePath,
    timeoutMs: millisecondsOf(routes.timeout, state.params),
    signal: cutOff.signal,
  });
  runner.signal.removeEventListener('abort', onShutdown);
  // A call that a shutdown interrupted has not failed. Its intent stays in the journal without an outcome.
  if (runner.signal.aborted && result.outcome === 'unknown') runner.signal.throwIfAborted();
  runner.metrics.toolExecutions.inc({ tool: step.run, status: result.outcome === 'ok' ? 'success' : 'error' });
  return result;
}

/** Journals the step's outcome, or returns why the run must stop first. */
export async function act(walk: Walk, move: Act): Promise<Rest | undefined> {
  const { runner, ledger } = walk;
  const { state } = ledger;
  const { place, step } = move;
  const action = state.binding.skill.actions[step.run] as SkillAction;
  const backend = routesOf(state)[step.run] ?? 'fake';
  const stopped = await pause(walk, move, backend === 'fake' ? 0 : move.pauseMs);
  if (stopped) return stopped;
  if (backend === 'kubernetes') return actOnCluster(walk, move, action);

  await ledger.intend({ phase: 'intent', place });
  const limit = millisecondsOf(action.poll?.timeout, state.params);
  for (const began = runner.clock().getTime(); ; ) {
    const result = await call(walk, move, action, backend);
    const verdict = judge(state, place, result);
    if (!('pending' in verdict) || runner.clock().getTime() - began >= limit) {
      const { language } = state.binding;
      const outcome =
        'pending' in verdict
          ? failureOf(place, runMessages.pollTimedOut(formatDuration(limit), verdict.pending)[language], result)
          : verdict;
      ledger.note(outcome, { ...result.values, raw_output: result.rawOutput });
      return undefined;
    }
    const every = Math.max(millisecondsOf(action.poll?.every, state.params), SHORTEST_POLL_MS);
    const rest = await pause(walk, move, every, verdict.pending);
    if (rest) return rest;
  }
}
