// A model's second look at an incident that code could not decide. Linking and rechecking stay with what code found.
import { text } from '@dod/runtime';
import type { Draft } from '../draft.ts';
import type { Lifecycle } from '../incident.ts';
import { LIMITS } from '../limits.ts';
import type { SignalOf } from '../signals.ts';
import { isOpen, isRunning } from '../transitions.ts';

/** Whether a model's answer would still be taken. */
export function awaitsRevision({ revisingUntil, state, writeStarted, parentId }: Lifecycle, now: Date): boolean {
  const isInTime = revisingUntil !== null && now < revisingUntil;
  return isInTime && isOpen(state) && !isRunning(state) && !writeStarted && parentId === null;
}

/** A model that is already at work carries on, so that alerts which keep joining cannot make it start over. */
export function askForRevision(draft: Draft): void {
  if (draft.incident.revisingUntil !== null) return;
  draft.set({ revisingUntil: draft.after(LIMITS.revision) });
  draft.requests.add('revision');
}

export function revised(draft: Draft, { byModel, reason }: SignalOf<'revised'>): void {
  const { incident } = draft;
  const isAwaited = awaitsRevision(incident, draft.now);
  draft.set({ revisingUntil: null });
  if (!isAwaited) return;
  draft.note(byModel ? 'revised' : 'not_revised', reason);
  if (!byModel) return;
  draft.set({ byModel });
  draft.settlePlan();
  draft.tell();
  // A diagnosis that is on its way leads to a decision of its own.
  if (incident.pending !== 'diagnosis') draft.ask('decision');
}

export function revisionOverdue(draft: Draft): void {
  draft.set({ revisingUntil: null });
  draft.note(
    'not_revised',
    text(
      'The model gave no answer within 5 minutes, so the report from code stands.',
      '模型 5 分钟内没有答复，以规则得出的报告为准。',
    ),
  );
}
