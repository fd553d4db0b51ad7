// What people do to an incident by hand.
import { Refusal } from '@dod/runtime';
import type { Draft } from '../draft.ts';
import { LIMITS } from '../limits.ts';
import type { SignalOf } from '../signals.ts';
import { isOpen } from '../transitions.ts';

function mustBeOpen({ incident }: Draft): void {
  if (!isOpen(incident.state)) throw new Refusal('conflict', `The incident is already ${incident.state}.`);
}

export function acked(draft: Draft, { actor }: SignalOf<'acked'>): void {
  mustBeOpen(draft);
  draft.set({ ackedBy: actor, ackedUntil: draft.after(LIMITS.acknowledgement) });
  draft.withholdConsent();
  draft.note('acked', `${actor} owns it, and escalation stops for 4 hours.`, actor);
  draft.tell();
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
    throw new Refusal('conflict', `The incident is ${draft.incident.state}. Resolve it first, or reject its plan.`);
  draft.finish('close', 'person', reason, actor);
}
