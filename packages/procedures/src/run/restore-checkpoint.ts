// Restores a run's state from a checkpoint.

import { Refusal, type Text, text } from '@dod/runtime';
import { adviseRollbackOptions, fromSavedRollbackOptions, pickRollbackOptions } from '../pam-deploy-options.ts';
import type { SkillStep } from '../skill/schema.ts';
import { normalizeName } from '../skill/templates.ts';
import type { Checkpoint } from './checkpoint-schema.ts';
import { createStepProgress, getStepKey, type RunState, type StepProgress } from './state.ts';
import { validateHosts } from './step-result.ts';

type HostState = Checkpoint['ipStates'][string];

function refuse(why: Text): never {
  throw new Refusal(
    'invalid',
    text(`The checkpoint cannot be resumed: ${why.en}.`, `无法从此检查点恢复：${why['zh-CN']}。`),
  );
}

function findStepId(steps: SkillStep[], name: string | null | undefined): string | undefined {
  return steps.find(({ id }) => normalizeName(id) === normalizeName(name ?? ''))?.id;
}

function restoreProgress(
  steps: SkillStep[],
  done: string[],
  begun: string | null | undefined,
  ip?: string,
): StepProgress {
  const completed = done.map(
    (name) =>
      findStepId(steps, name) ??
      refuse(text(`${name} is not one of the procedure's steps`, `${name} 不是此流程的步骤`)),
  );
  const step = findStepId(steps, begun);
  const finishedKeys = completed.map((id) => getStepKey({ part: 'steps', step: id }));
  const inFlight = step && !completed.includes(step) ? { place: { ip, part: 'steps' as const, step } } : undefined;
  return { ...createStepProgress(), completed, finishedKeys, inFlight };
}

function restoreHost({ flow }: RunState, ip: string, saved: HostState | undefined, isAsked: boolean): StepProgress {
  const { status = 'PENDING', completedSteps = [], currentStage, failedStage, failureReason } = saved ?? {};
  const progress = restoreProgress(
    flow.each_target,
    completedSteps,
    status === 'RUNNING' ? currentStage : undefined,
    ip,
  );
  const rollback = saved?.rollbackStatus ?? 'ROLLBACK_NOT_RUN';
  // A file cannot confirm a rollback, so one that was under way is asked about again.
  const isPending = isAsked || rollback === 'PENDING_AGENT_CONFIRMATION' || rollback === 'ROLLBACK_RUNNING';
  progress.rollback = isPending ? 'PENDING_AGENT_CONFIRMATION' : rollback;
  progress.status = status === 'SKIPPED' && rollback === 'ROLLBACK_NOT_RUN' ? 'PENDING' : status;
  if (saved?.logFile) progress.values.LOG_FILE = saved.logFile;
  if (status === 'FAILED' || (isPending && !flow.rollback?.at_once)) {
    progress.status = 'FAILED';
    progress.inFlight = undefined;
    progress.failure = { stage: failedStage ?? '', reason: failureReason ?? '' };
    const advised = adviseRollbackOptions(flow.rollback, progress.failure.stage);
    progress.rollbackOptions = pickRollbackOptions(fromSavedRollbackOptions(saved), advised);
    progress.finishedKeys.push(...flow.on_failure.map(({ id }) => getStepKey({ part: 'on_failure', step: id })));
  }
  return progress;
}

/** Throws a `Refusal` when the checkpoint does not belong to this procedure. */
export function restoreCheckpoint(state: RunState, saved: Checkpoint): void {
  const { flow, binding } = state;
  const problem = validateHosts([...saved.onlineIps, ...saved.targetIps, ...Object.keys(saved.ipStates)], Infinity);
  if (problem) refuse(problem);
  state.resumed = true;
  state.global = restoreProgress(flow.steps, saved.completedGlobalSteps, saved.currentGlobalStep);
  state.lastSuccess = saved.lastSuccessStep ?? undefined;
  state.lastFailed = saved.lastFailedStep ?? undefined;

  const artifacts = new Map(Object.entries(saved.artifacts).map(([name, value]) => [normalizeName(name), value]));
  const listed = saved.onlineIps.length > 0 ? saved.onlineIps : saved.targetIps;
  // A pending rollback runs first and needs these outputs, even if the file lists too few steps as done.
  const known = flow.steps.filter(({ id }) => saved.targetIps.length > 0 || state.global.completed.includes(id));
  for (const { run } of known) {
    for (const name of binding.skill.actions[run]?.produces ?? []) {
      const value = name === flow.targets?.from ? listed : artifacts.get(normalizeName(name));
      if (value) state.global.values[name] = Array.isArray(value) ? value.map(String) : String(value);
    }
  }

  const targets = [...new Set(saved.targetIps.length > 0 ? saved.targetIps : Object.keys(saved.ipStates))];
  if (!flow.targets || targets.length === 0) return;
  const asked = /^rollback[\w-]*:(.+)$/.exec(saved.pendingConfirmation ?? '')?.[1];
  const hosts = targets.map((ip) => [ip, restoreHost(state, ip, saved.ipStates[ip], ip === asked)] as const);
  const pending = hosts.filter(([, progress]) => progress.rollback === 'PENDING_AGENT_CONFIRMATION');
  const unfinished = hosts.filter(([, { status }]) => status === 'PENDING' || status === 'RUNNING');
  state.hosts = new Map(hosts);
  state.queue = [...new Set([...pending, ...unfinished].map(([ip]) => ip))];
  if (state.queue.length === 0 && hosts.some(([, { failure }]) => failure))
    state.pendingConfirmation = { kind: 'failed_targets' };
}
