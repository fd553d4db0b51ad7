// A model revises a diagnosis that code was unsure of. Linking and rechecking still use the fault that code found.
import { text } from '@dod/runtime';
import type { IncidentLifecycleFields } from '../incident.ts';
import type { IncidentEditor } from '../incident-editor.ts';
import type { IncidentSignalOfType } from '../incident-signals.ts';
import { LIFECYCLE_LIMITS } from '../time-limits.ts';
import { isFixRunningState, isOpenState } from '../transitions.ts';

/** Whether a model's answer would still be taken. */
export function awaitsDiagnosisRevision(
  { revisingUntil, state, writeStarted, parentId }: IncidentLifecycleFields,
  now: Date,
): boolean {
  const isInTime = revisingUntil !== null && now < revisingUntil;
  return isInTime && isOpenState(state) && !isFixRunningState(state) && !writeStarted && parentId === null;
}

/** A model that is already at work carries on, so that alerts which keep joining cannot make it start over. */
export function requestDiagnosisRevision(editor: IncidentEditor): void {
  if (editor.incident.revisingUntil !== null) return;
  editor.set({ revisingUntil: editor.fromNow(LIFECYCLE_LIMITS.revision) });
  editor.requests.add('revision');
}

export function onDiagnosisRevised(editor: IncidentEditor, { byModel, reason }: IncidentSignalOfType<'revised'>): void {
  const { incident } = editor;
  const isAwaited = awaitsDiagnosisRevision(incident, editor.now);
  editor.set({ revisingUntil: null });
  if (!isAwaited) return;
  editor.addHistory(byModel ? 'revised' : 'not_revised', reason);
  if (!byModel) return;
  editor.set({ byModel });
  editor.settlePlan();
  editor.notify();
  // A diagnosis that is on its way leads to a decision of its own.
  if (incident.pending !== 'diagnosis') editor.request('decision');
}

export function onDiagnosisRevisionTimeout(editor: IncidentEditor): void {
  editor.set({ revisingUntil: null });
  editor.addHistory(
    'not_revised',
    text(
      'The model gave no answer within 5 minutes, so the report from code stands.',
      '模型 5 分钟内没有答复，以规则得出的报告为准。',
    ),
  );
}
