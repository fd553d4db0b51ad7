import { isTransitionAllowed } from '@dod/lifecycle';
import { text } from '@dod/runtime';
import type { Incident } from '@dod/store';
import type { RunLease, RunResult } from './types.ts';

export const INCIDENT_MOVED_ON_RESULT: RunResult = {
  status: 'cancelled',
  reason: text(
    'The change was applied, and the incident moved on before it was verified.',
    '变更已执行，但在验证完成前事件的状态已经改变。',
  ),
};

/** Whether the incident still waits for this run's result. It does after a time-out, but not once it is resolved. */
export function isIncidentWaitingForRun(incident: Incident, { runId }: RunLease): boolean {
  return incident.planId === runId && isTransitionAllowed(incident.state, 'verified');
}
