// What people do to an incident by hand.
import { formatDuration, MINUTE, Refusal, text } from '@dod/runtime';
import type { Draft } from '../draft.ts';
import { LIMITS } from '../limits.ts';
import type { SignalOf } from '../signals.ts';
import { isOpen } from '../transitions.ts';

function mustBeOpen({ incident }: Draft): void {
  if (!isOpen(incident.state))
    throw new Refusal(
      'conflict',
      text(`The incident is already ${incident.state}.`, `事件的状态已经是 ${incident.state}。`),
    );
}

/** A linked incident announces nothing, so a page about it would reach nobody. */
function mustSpeakForItself(draft: Draft): void {
  mustBeOpen(draft);
  const { parentId } = draft.incident;
  if (parentId !== null)
    throw new Refusal(
      'conflict',
      text(`${parentId} speaks for this incident. Use that one.`, `此事件已并入 ${parentId} 处理。请对该事件操作。`),
    );
}

/** Whatever held the pages back ends, and somebody has to answer anew. */
function handOver(draft: Draft): void {
  draft.set({ ackedBy: null, ackedUntil: null, snoozedUntil: null });
  draft.withholdConsent();
  draft.restartEscalation();
}

export function acked(draft: Draft, { actor, unlessOwned }: SignalOf<'acked'>): void {
  mustBeOpen(draft);
  const { ackedBy } = draft.incident;
  if (unlessOwned && ackedBy !== null)
    throw new Refusal('conflict', text(`${ackedBy} has already acknowledged it.`, `${ackedBy} 已经认领。`));
  draft.set({ ackedBy: actor, ackedUntil: draft.after(LIMITS.acknowledgement), snoozedUntil: null });
  if (draft.incident.assignee !== actor.toLowerCase()) draft.set({ assignee: null });
  draft.withholdConsent();
  draft.note(
    'acked',
    text(`${actor} owns it, and escalation stops for 4 hours.`, `${actor} 已认领，4 小时内不再升级。`),
    actor,
  );
  draft.tell();
}

/** Being handed an incident is not taking it: escalation goes on until the assignee acknowledges. */
export function assigned(draft: Draft, { actor, assignee }: SignalOf<'assigned'>): void {
  mustSpeakForItself(draft);
  handOver(draft);
  draft.set({ assignee });
  draft.note(
    'assigned',
    text(`${actor} assigned it to ${assignee}.`, `${actor} 将此事件转交给了 ${assignee}。`),
    actor,
  );
  if (assignee === actor.toLowerCase()) acked(draft, { type: 'acked', actor });
  else draft.page();
}

export function snoozed(draft: Draft, { actor, durationMs }: SignalOf<'snoozed'>): void {
  mustSpeakForItself(draft);
  const { severity } = draft.incident;
  const longest = severity === 'critical' ? LIMITS.acknowledgement : LIMITS.snooze;
  if (durationMs < MINUTE || durationMs > longest)
    throw new Refusal(
      'invalid',
      text(
        `A snooze of this ${severity} incident lasts from 1m to ${formatDuration(longest)}.`,
        `${severity} 级别的事件可推迟 1m 到 ${formatDuration(longest)}。`,
      ),
    );
  draft.set({ snoozedUntil: draft.after(durationMs) });
  draft.withholdConsent();
  draft.note(
    'snoozed',
    text(
      `${actor} snoozed it for ${formatDuration(durationMs)}.`,
      `${actor} 将呼叫推迟了 ${formatDuration(durationMs)}。`,
    ),
    actor,
  );
  draft.tell();
}

export function snoozeEnded(draft: Draft): void {
  draft.set({ snoozedUntil: null });
  draft.restartEscalation();
  draft.note('snooze_ended', text('The snooze is over, and it is still open.', '推迟时间已到，事件仍未结束。'));
  draft.alarm();
}

/** The next step of the chain, at any hour. At its end, or during a run, the same people are paged again. */
export function escalated(draft: Draft, { actor, reason }: SignalOf<'escalated'>): void {
  mustSpeakForItself(draft);
  handOver(draft);
  const step = (['escalate', 'escalate_to_lead'] as const).find((trigger) => draft.can(trigger));
  if (step) draft.move(step, reason, actor);
  else draft.note('escalated', reason, actor);
  draft.page();
}

export function resolved(draft: Draft, { actor, reason }: SignalOf<'resolved'>): void {
  mustBeOpen(draft);
  draft.finish('resolve', 'person', reason, actor);
}

export function closed(draft: Draft, { actor, reason }: SignalOf<'closed'>): void {
  if (draft.incident.state === 'RESOLVED') {
    draft.move('close', reason, actor);
    return;
  }
  mustBeOpen(draft);
  if (!draft.can('close'))
    throw new Refusal(
      'conflict',
      text(
        `The incident is ${draft.incident.state}. Resolve it first, or reject its plan.`,
        `事件的状态是 ${draft.incident.state}。请先将其标记为解决，或拒绝其方案。`,
      ),
    );
  draft.finish('close', 'person', reason, actor);
}
