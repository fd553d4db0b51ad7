// The way from a diagnosis to a plan, its approval and its run.
import { joinSentences, Refusal, type Text, text } from '@dod/runtime';
import { isAtWork } from '../agent.ts';
import type { Draft } from '../draft.ts';
import type { SignalOf } from '../signals.ts';
import { isOpen, isRunning } from '../transitions.ts';
import { stepApproved, stepFailed, stopAgent } from './agent.ts';
import { windDown } from './alerts.ts';
import { askForRevision } from './revisions.ts';

export function diagnosed(draft: Draft, signal: SignalOf<'diagnosed'>): void {
  const { round, fault, reason, revisable = false, byModel = false } = signal;
  const { incident } = draft;
  if (incident.pending !== 'diagnosis' || incident.round !== round) return;
  if (fault !== incident.fault || incident.state === 'ANALYZING') draft.note('diagnosed', reason);
  draft.set({ fault, byModel });
  if (revisable) askForRevision(draft);
  else draft.set({ revisingUntil: null });
  draft.ask('decision');
}

/** Nothing to approve. The first time, that goes to a person; later, only when `news` says the findings changed. */
export function noPlan(draft: Draft, { reason, news }: SignalOf<'no_plan'>): void {
  draft.set({ pending: null });
  if (isAtWork(draft.incident.agent)) stopAgent(draft, 'failed', reason);
  else if (draft.can('escalate')) draft.move('escalate', reason);
  else if (news) draft.note('no_plan', reason);
  else return;
  draft.tell();
}

/** The decision is still owed, and is asked for again when its timer comes round. */
export function decisionDeferred(draft: Draft): void {
  if (draft.incident.parentId === null) draft.set({ pending: 'decision', askedAt: draft.now });
}

export function planned(draft: Draft, { planId, consent, reason }: SignalOf<'planned'>): void {
  draft.set({ pending: null, planId, planStatus: consent ? 'awaits_consent' : 'awaits_approval', consentAt: null });
  if (draft.can('propose')) draft.move('propose', reason);
  else draft.note('propose', reason);
  draft.tell();
}

export function planDelivered(draft: Draft, { planId, at }: SignalOf<'plan_delivered'>): void {
  const { incident, policy } = draft;
  if (incident.planId !== planId || incident.planStatus !== 'awaits_consent' || incident.consentAt !== null) return;
  draft.set({ consentAt: new Date(at.getTime() + policy.timeouts.medium_risk_confirm), consentAsked: false });
}

export function consentWithheld(draft: Draft, { reason }: { reason: Text }): void {
  draft.withholdConsent();
  draft.note('consent_withheld', reason);
  draft.tell();
}

export function approved(draft: Draft, signal: SignalOf<'approved'>): void {
  const { planId, sop, reason, actor } = signal;
  const { state, writeStarted } = draft.incident;
  if (isRunning(state) && writeStarted)
    throw new Refusal('conflict', text('A change is already under way.', '已有变更正在执行。'));
  stepApproved(draft, signal);
  draft.move(sop ? 'run_sop' : 'run', reason, actor);
  draft.set({ planId, pending: null });
  draft.settlePlan();
  if (draft.incident.writeStarted) draft.set({ recheckAt: null });
  draft.tell();
}

export function rejected(draft: Draft, { reason, actor }: SignalOf<'rejected'>): void {
  draft.settlePlan();
  if (draft.can('escalate')) draft.move('escalate', reason, actor).event = 'rejected';
  else draft.note('rejected', reason, actor);
  draft.tell();
  stopAgent(draft, 'needs_followup', reason);
  const { requestedBy, writeStarted } = draft.incident;
  if (requestedBy !== null && !writeStarted)
    draft.finish(
      'close',
      'person',
      text(
        `${actor} closed it: the fix was declined, and no alert is firing.`,
        `${actor} 关闭了此事件：修复被拒绝，且没有告警在触发。`,
      ),
      actor,
    );
}

/** The target changed under the plan, so the plan is dropped. Unless we have written already, we look again. */
export function planLapsed(draft: Draft, { reason }: { reason: Text }): void {
  draft.settlePlan();
  if (draft.can('run_failed')) draft.move('run_failed', reason);
  else draft.note('plan_lapsed', reason);
  draft.tell();
  stopAgent(draft, 'needs_followup', reason, false);
  if (!draft.incident.writeStarted) draft.ask('diagnosis');
}

export function writeStarted(draft: Draft, { planId }: SignalOf<'write_started'>): void {
  const { incident } = draft;
  if (!isRunning(incident.state) || incident.planId !== planId) {
    throw new Refusal(
      'conflict',
      text(
        `The incident is ${incident.state}, and no longer runs this plan.`,
        `事件的状态是 ${incident.state}，不再执行此方案。`,
      ),
    );
  }
  draft.set({ writeStarted: true, recheckAt: null });
}

export function runEnded(draft: Draft, { planId, outcome, offersUndo, reason }: SignalOf<'run_ended'>): void {
  const { incident } = draft;
  if (incident.planId !== planId || !isOpen(incident.state)) return;
  if (outcome === 'verified') {
    draft.finish('verified', 'verified', reason);
  } else if (outcome === 'contained') {
    const note = text('That contains the fault, which still needs a person.', '故障已得到控制，仍需人工处理。');
    contained(draft, joinSentences(reason, note));
    stopAgent(
      draft,
      'needs_followup',
      text('The fault is contained, and not cured.', '故障已得到控制，但未根除。'),
      false,
    );
  } else if (outcome === 'lapsed') {
    planLapsed(draft, { reason });
  } else {
    runStopped(draft, reason, outcome === 'failed');
    if (isAtWork(incident.agent)) stepFailed(draft, incident.agent, offersUndo);
    else if (offersUndo && isOpen(incident.state)) draft.ask('decision');
  }
}

function contained(draft: Draft, reason: Text): void {
  if (draft.can('run_failed')) draft.move('run_failed', reason).event = 'contained';
  else draft.note('contained', reason);
  draft.tell();
  if (draft.incident.quietSince !== null) windDown(draft);
}

/** A run is over and the fault is not. If we changed something and it did not help, that wakes someone at any hour. */
export function runStopped(draft: Draft, reason: Text, failed: boolean): void {
  const wasRunning = draft.can('run_failed');
  if (wasRunning) draft.move('run_failed', reason);
  else draft.note('run_failed', reason);
  if (wasRunning && failed && draft.incident.writeStarted) draft.page();
  else if (wasRunning && failed) draft.alarm();
  else draft.tell();
  if (draft.incident.quietSince !== null) windDown(draft);
}

export function linked(draft: Draft, { parentId }: SignalOf<'linked'>): void {
  const reason = text(
    `It has the same root cause as ${parentId}, which carries the plan.`,
    `与 ${parentId} 根因相同，方案在该事件中。`,
  );
  if (draft.can('escalate')) draft.move('escalate', reason).event = 'linked';
  else draft.note('linked', reason);
  draft.tell();
  draft.settlePlan();
  draft.set({ pending: null, parentId });
}

export function released(draft: Draft): void {
  const { parentId, state } = draft.incident;
  if (parentId === null || !isOpen(state)) return;
  draft.set({ parentId: null });
  draft.restartEscalation();
  draft.note(
    'unlinked',
    text(
      `${parentId} no longer speaks for this incident, so it is looked at again.`,
      `不再与 ${parentId} 合并处理，正在重新检查。`,
    ),
  );
  if (draft.incident.quietSince === null) draft.ask('diagnosis');
  else windDown(draft);
}
