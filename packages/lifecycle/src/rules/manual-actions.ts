// What people do to an incident by hand.
import { formatDuration, MINUTE_MS, Refusal, text } from '@dod/runtime';
import { toActorEmail } from '../incident.ts';
import type { IncidentEditor } from '../incident-editor.ts';
import type { IncidentSignalOfType } from '../incident-signals.ts';
import { LIFECYCLE_LIMITS } from '../time-limits.ts';
import { isOpenState } from '../transitions.ts';
import { pageNextEscalationStep } from './escalation.ts';

function requireOpen({ incident }: IncidentEditor): void {
  if (!isOpenState(incident.state))
    throw new Refusal(
      'conflict',
      text(`The incident is already ${incident.state}.`, `事件的状态已经是 ${incident.state}。`),
    );
}

/** A linked incident announces nothing, so a page about it would reach nobody. */
function requireOpenAndUnlinked(editor: IncidentEditor): void {
  requireOpen(editor);
  const { parentId } = editor.incident;
  if (parentId !== null)
    throw new Refusal(
      'conflict',
      text(`${parentId} speaks for this incident. Use that one.`, `此事件已并入 ${parentId} 处理。请对该事件操作。`),
    );
}

/** Clears the acknowledgement and the snooze, so that someone has to respond again. */
function resetAcknowledgement(editor: IncidentEditor): void {
  editor.set({ ackedBy: null, ackedUntil: null, snoozedUntil: null });
  editor.withholdConsent();
  editor.restartEscalation();
}

export function onAcknowledged(editor: IncidentEditor, { actor, unlessOwned }: IncidentSignalOfType<'acked'>): void {
  requireOpen(editor);
  const { ackedBy, ackedUntil, snoozedUntil } = editor.incident;
  // A later acknowledgement renews the first, but one within a minute is a double click or a retry.
  const isFresh = ackedUntil !== null && ackedUntil > editor.fromNow(LIFECYCLE_LIMITS.acknowledgement - MINUTE_MS);
  if (ackedBy === actor && isFresh && snoozedUntil === null) return;
  if (unlessOwned && ackedBy !== null && ackedBy !== actor)
    throw new Refusal('conflict', text(`${ackedBy} has already acknowledged it.`, `${ackedBy} 已经认领。`));
  editor.set({ ackedBy: actor, ackedUntil: editor.fromNow(LIFECYCLE_LIMITS.acknowledgement), snoozedUntil: null });
  if (editor.incident.assignee !== actor.toLowerCase()) editor.set({ assignee: null });
  editor.withholdConsent();
  editor.addHistory(
    'acked',
    text(`${actor} owns it, and escalation stops for 4 hours.`, `${actor} 已认领，4 小时内不再升级。`),
    actor,
  );
  editor.notify();
}

/** An assignment is not an acknowledgement: escalation goes on until the assignee acknowledges. */
export function onAssigned(editor: IncidentEditor, { actor, assignee }: IncidentSignalOfType<'assigned'>): void {
  requireOpenAndUnlinked(editor);
  resetAcknowledgement(editor);
  editor.set({ assignee });
  editor.addHistory(
    'assigned',
    text(`${actor} assigned it to ${assignee}.`, `${actor} 将此事件转交给了 ${assignee}。`),
    actor,
  );
  if (assignee === actor.toLowerCase()) onAcknowledged(editor, { type: 'acked', actor });
  else editor.page();
}

export function onSnoozed(editor: IncidentEditor, { actor, durationMs }: IncidentSignalOfType<'snoozed'>): void {
  requireOpenAndUnlinked(editor);
  const { severity } = editor.incident;
  const longest = severity === 'critical' ? LIFECYCLE_LIMITS.acknowledgement : LIFECYCLE_LIMITS.snooze;
  if (durationMs < MINUTE_MS || durationMs > longest)
    throw new Refusal(
      'invalid',
      text(
        `A snooze of this ${severity} incident lasts from 1m to ${formatDuration(longest)}.`,
        `${severity} 级别的事件可推迟 1m 到 ${formatDuration(longest)}。`,
      ),
    );
  editor.set({ snoozedUntil: editor.fromNow(durationMs) });
  // Whoever snoozes it is paged next, unless another owns it, or the snooze is long enough to outlast their shift.
  const snoozer = toActorEmail(actor);
  const owner = toActorEmail(editor.incident.ackedBy) ?? snoozer;
  if (snoozer && snoozer === owner && durationMs <= LIFECYCLE_LIMITS.acknowledgement) editor.set({ assignee: snoozer });
  editor.withholdConsent();
  editor.addHistory(
    'snoozed',
    text(
      `${actor} snoozed it for ${formatDuration(durationMs)}.`,
      `${actor} 将呼叫推迟了 ${formatDuration(durationMs)}。`,
    ),
    actor,
  );
  editor.notify();
}

export function onSnoozeEnded(editor: IncidentEditor): void {
  editor.set({ snoozedUntil: null });
  editor.restartEscalation();
  editor.addHistory('snooze_ended', text('The snooze is over, and it is still open.', '推迟时间已到，事件仍未结束。'));
  editor.pageOrNotify();
}

/** Escalates one level, even outside working hours. At the top level, or during a run, it pages the same people again. */
export function onEscalated(editor: IncidentEditor, { actor, reason }: IncidentSignalOfType<'escalated'>): void {
  requireOpenAndUnlinked(editor);
  resetAcknowledgement(editor);
  if (editor.canTransition('escalate_to_lead'))
    return pageNextEscalationStep(editor, 'escalate_to_lead', reason, actor);
  if (editor.canTransition('escalate')) editor.transition('escalate', reason, actor);
  else editor.addHistory('escalated', reason, actor);
  editor.page();
}

export function onResolved(editor: IncidentEditor, { actor, reason }: IncidentSignalOfType<'resolved'>): void {
  requireOpen(editor);
  editor.finish('resolve', 'person', reason, actor);
}

export function onClosed(editor: IncidentEditor, { actor, reason }: IncidentSignalOfType<'closed'>): void {
  if (editor.incident.state === 'RESOLVED') {
    editor.transition('close', reason, actor);
    return;
  }
  requireOpen(editor);
  if (!editor.canTransition('close'))
    throw new Refusal(
      'conflict',
      text(
        `The incident is ${editor.incident.state}. Resolve it first, or reject its plan.`,
        `事件的状态是 ${editor.incident.state}。请先将其标记为解决，或拒绝其方案。`,
      ),
    );
  editor.finish('close', 'person', reason, actor);
}
