// Runs one step of a procedure: waits, journals the intent, calls the back end and journals the outcome.
import {
  type ActionResult,
  type BackendName,
  buildFailureRecord,
  buildWaitEvent,
  evaluateStepResult,
  getRunFilePaths,
  getRunVariables,
  isSafeStoppingPoint,
  resolveActionBackends,
  resolveDurationMs,
  runMessages,
  type SkillAction,
  type StepToRun,
} from '@dod/procedures';
import { formatDuration, SECOND_MS } from '@dod/runtime';
import { type ActiveProcedureRun, type RunStopRecord, sleepUnlessStopped } from './active-run.ts';
import { runKubernetesStep } from './kubernetes-step.ts';
import { findStopReason } from './stop-checks.ts';

/** At shutdown, a call may finish for this long. It is shorter than a lease. */
const GRACE_MS = 10 * SECOND_MS;
const SHORTEST_POLL_MS = 100;

async function pause(
  run: ActiveProcedureRun,
  next: StepToRun,
  ms: number,
  pending?: string,
): Promise<RunStopRecord | undefined> {
  const { journal } = run;
  if (ms === 0) return undefined;
  journal.addEvent(buildWaitEvent(journal.state, next.place, ms, pending));
  await journal.commit();
  return sleepUnlessStopped(
    run,
    ms,
    isSafeStoppingPoint(journal.state, next) ? () => findStopReason(run, next) : undefined,
  );
}

async function callBackend(
  run: ActiveProcedureRun,
  { place, step }: StepToRun,
  routes: SkillAction,
  backend: BackendName,
): Promise<ActionResult> {
  const { context, journal, backends } = run;
  const { state } = journal;
  const { parameters } = state.binding.skill;
  const cutOff = new AbortController();
  const onShutdown = (): unknown => setTimeout(() => cutOff.abort(), GRACE_MS).unref();
  if (context.signal.aborted) onShutdown();
  context.signal.addEventListener('abort', onShutdown);
  const result = await backends.run({
    action: step.run,
    backend,
    routes,
    parameters: Object.fromEntries(Object.entries(state.params).filter(([name]) => !parameters[name]?.control)),
    secrets: run.secrets(),
    variables: getRunVariables(state, place.ip),
    traceFile: getRunFilePaths(state).traceFilePath,
    timeoutMs: resolveDurationMs(routes.timeout, state.params),
    signal: cutOff.signal,
  });
  context.signal.removeEventListener('abort', onShutdown);
  // A call that a shutdown interrupted has not failed. Its intent stays in the journal without an outcome.
  if (context.signal.aborted && result.outcome === 'unknown') context.signal.throwIfAborted();
  context.metrics.toolExecutions.inc({ tool: step.run, status: result.outcome === 'ok' ? 'success' : 'error' });
  return result;
}

/** Journals the step's outcome, or returns why the run must stop first. */
export async function runProcedureStep(run: ActiveProcedureRun, next: StepToRun): Promise<RunStopRecord | undefined> {
  const { context, journal } = run;
  const { state } = journal;
  const { place, step } = next;
  const action = state.binding.skill.actions[step.run] as SkillAction;
  const backend = resolveActionBackends(state)[step.run] ?? 'fake';
  const stopped = await pause(run, next, backend === 'fake' ? 0 : next.pauseMs);
  if (stopped) return stopped;
  if (backend === 'kubernetes') return runKubernetesStep(run, next, action);

  await journal.commitIntent({ phase: 'intent', place });
  const limit = resolveDurationMs(action.poll?.timeout, state.params);
  for (const began = context.clock().getTime(); ; ) {
    const result = await callBackend(run, next, action, backend);
    const verdict = evaluateStepResult(state, place, result);
    if (!('pending' in verdict) || context.clock().getTime() - began >= limit) {
      const { language } = state.binding;
      const outcome =
        'pending' in verdict
          ? buildFailureRecord(
              place,
              runMessages.pollTimedOut(formatDuration(limit), verdict.pending)[language],
              result,
            )
          : verdict;
      journal.record(outcome, { ...result.values, raw_output: result.rawOutput });
      return undefined;
    }
    const every = Math.max(resolveDurationMs(action.poll?.every, state.params), SHORTEST_POLL_MS);
    const runStop = await pause(run, next, every, verdict.pending);
    if (runStop) return runStop;
  }
}
