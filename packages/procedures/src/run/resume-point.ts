import type { Text } from '@dod/runtime';
import type { SkillStep } from '../skill/schema.ts';
import { runMessages } from './messages.ts';
import { getStepKey, getStepProgress, type RunState, type StepProgress } from './state.ts';

export interface ResumePoint {
  step: string;
  /** Absent for a global step. */
  ip?: string;
}

const findUnfinishedStep = (steps: SkillStep[], { finishedKeys }: StepProgress): string | undefined =>
  steps.find(({ id }) => !finishedKeys.includes(getStepKey({ part: 'steps', step: id })))?.id;

/** The first step that a run has left to do, or to ask about. Undefined if nothing is left. */
export function findResumePoint(state: RunState): ResumePoint | undefined {
  const { flow, global, queue, hosts = [] } = state;
  const ip = queue[0] ?? [...hosts].find(([, { failure }]) => failure)?.[0];
  const progress = getStepProgress(state, ip);
  const rollbackStep = flow.rollback?.steps[0]?.id;
  if (rollbackStep && progress.rollback === 'PENDING_AGENT_CONFIRMATION') return { step: rollbackStep, ip };
  const globalStep = findUnfinishedStep(flow.steps, global);
  if (globalStep) return { step: globalStep };
  if (ip === undefined) return undefined;
  // A host that was rolled back starts over.
  const isUntouched = ['ROLLBACK_NOT_RUN', 'ROLLBACK_SKIPPED'].includes(progress.rollback);
  const hostStep = isUntouched ? findUnfinishedStep(flow.each_target, progress) : flow.each_target[0]?.id;
  const step = flow.rollback?.at_once ? rollbackStep : hostStep;
  return step ? { step, ip } : undefined;
}

export function describeResumePoint(state: RunState): Text {
  const point = findResumePoint(state);
  return point ? runMessages.resumesFrom(point.step, point.ip) : runMessages.nothingLeft;
}
