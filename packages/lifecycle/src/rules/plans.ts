// The way from a diagnosis to a plan, its approval and its run.
import { formatDuration, joinSentences, Refusal, type Text, text } from '@dod/runtime';
import { isAgentActive } from '../agent-executor-state.ts';
import type { IncidentEditor } from '../incident-editor.ts';
import type { IncidentSignalOfType } from '../incident-signals.ts';
import { isFixRunningState, isOpenState } from '../transitions.ts';
import { onAgentStepApproved, onAgentStepFailed, stopAgent } from './agent-executor.ts';
import { resolveOrRecheck } from './alerts.ts';
import { requestDiagnosisRevision } from './diagnosis-revisions.ts';

export function onDiagnosed(editor: IncidentEditor, signal: IncidentSignalOfType<'diagnosed'>): void {
  const { round, fault, reason, revisable = false, byModel = false } = signal;
  const { incident } = editor;
  if (incident.pending !== 'diagnosis' || incident.round !== round) return;
  if (fault !== incident.fault || incident.state === 'ANALYZING') editor.addHistory('diagnosed', reason);
  editor.set({ fault, byModel });
  if (revisable) requestDiagnosisRevision(editor);
  else editor.set({ revisingUntil: null });
  editor.request('decision');
}

/** With no plan, the incident is escalated. If it already was, people are notified only when the findings changed. */
export function onNoPlan(editor: IncidentEditor, { reason, news }: IncidentSignalOfType<'no_plan'>): void {
  editor.set({ pending: null });
  if (isAgentActive(editor.incident.agent)) stopAgent(editor, 'failed', reason);
  else if (editor.canTransition('escalate')) editor.transition('escalate', reason);
  else if (news) editor.addHistory('no_plan', reason);
  else return;
  editor.notify();
}

/** Keeps the decision pending, so that its timer requests it again. */
export function onDecisionDeferred(editor: IncidentEditor): void {
  if (editor.incident.parentId === null) editor.set({ pending: 'decision', askedAt: editor.now });
}

export function onPlanProposed(
  editor: IncidentEditor,
  { planId, consent, reason }: IncidentSignalOfType<'planned'>,
): void {
  editor.set({ pending: null, planId, planStatus: consent ? 'awaits_consent' : 'awaits_approval', consentAt: null });
  if (editor.canTransition('propose')) editor.transition('propose', reason);
  else editor.addHistory('propose', reason);
  editor.notify();
}

export function onPlanRescored(editor: IncidentEditor, { reason }: IncidentSignalOfType<'rescored'>): void {
  editor.set({ pending: null });
  editor.addHistory('rescored', reason);
  editor.notify();
}

export function onPlanDelivered(editor: IncidentEditor, { planId, at }: IncidentSignalOfType<'plan_delivered'>): void {
  const { incident, policy } = editor;
  if (incident.planId !== planId || incident.planStatus !== 'awaits_consent' || incident.consentAt !== null) return;
  editor.set({ consentAt: new Date(at.getTime() + policy.timeouts.medium_risk_confirm), consentAsked: false });
}

export function onConsentWithheld(editor: IncidentEditor, { reason }: { reason: Text }): void {
  editor.withholdConsent();
  editor.addHistory('consent_withheld', reason);
  editor.notify();
}

export function onPlanApproved(editor: IncidentEditor, signal: IncidentSignalOfType<'approved'>): void {
  const { planId, sop, reason, actor } = signal;
  const { state, writeStarted } = editor.incident;
  if (isFixRunningState(state) && writeStarted)
    throw new Refusal('conflict', text('A change is already under way.', '已有变更正在执行。'));
  onAgentStepApproved(editor, signal);
  editor.transition(sop ? 'run_sop' : 'run', reason, actor);
  editor.set({ planId, pending: null, clearBy: null });
  editor.settlePlan();
  if (editor.incident.writeStarted) editor.set({ recheckAt: null });
  editor.notify();
}

export function onPlanRejected(editor: IncidentEditor, { reason, actor }: IncidentSignalOfType<'rejected'>): void {
  editor.settlePlan();
  if (editor.canTransition('escalate')) editor.transition('escalate', reason, actor).event = 'rejected';
  else editor.addHistory('rejected', reason, actor);
  editor.notify();
  stopAgent(editor, 'needs_followup', reason);
  const { requestedBy, writeStarted } = editor.incident;
  if (requestedBy !== null && !writeStarted)
    editor.finish(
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
export function onPlanOutdated(editor: IncidentEditor, { reason }: { reason: Text }): void {
  editor.settlePlan();
  if (editor.canTransition('run_failed')) editor.transition('run_failed', reason);
  else editor.addHistory('plan_lapsed', reason);
  editor.notify();
  stopAgent(editor, 'needs_followup', reason, false);
  if (!editor.incident.writeStarted) editor.request('diagnosis');
}

export function onWriteStarted(editor: IncidentEditor, { planId }: IncidentSignalOfType<'write_started'>): void {
  const { incident } = editor;
  if (!isFixRunningState(incident.state) || incident.planId !== planId) {
    throw new Refusal(
      'conflict',
      text(
        `The incident is ${incident.state}, and no longer runs this plan.`,
        `事件的状态是 ${incident.state}，不再执行此方案。`,
      ),
    );
  }
  editor.set({ writeStarted: true, recheckAt: null });
}

/** Every change is made, and the alerts have yet to clear. The run's time limit gives way to theirs. */
export function onFixApplied(editor: IncidentEditor, { planId, clearBy }: IncidentSignalOfType<'fix_applied'>): void {
  const { incident, now } = editor;
  if (incident.planId !== planId || !isOpenState(incident.state)) return;
  const limit = formatDuration(clearBy.getTime() - now.getTime());
  editor.set({ clearBy });
  editor.addHistory(
    'fix_applied',
    text(
      `Applied, waiting for the alert to clear. If it has not cleared in ${limit}, the fix has failed.`,
      `已执行，等待告警消除。如果 ${limit} 内未消除，则修复失败。`,
    ),
  );
  editor.notify();
}

export function onRunEnded(
  editor: IncidentEditor,
  { planId, outcome, offersUndo, reason }: IncidentSignalOfType<'run_ended'>,
): void {
  const { incident } = editor;
  if (incident.planId !== planId || !isOpenState(incident.state)) return;
  const awaitedClear = incident.clearBy !== null;
  editor.set({ clearBy: null });
  if (outcome === 'verified') {
    editor.finish('verified', 'verified', reason);
  } else if (outcome === 'contained') {
    const note = text('That contains the fault, which still needs a person.', '故障已得到控制，仍需人工处理。');
    onFaultContained(editor, joinSentences(reason, note));
    stopAgent(
      editor,
      'needs_followup',
      text('The fault is contained, and not cured.', '故障已得到控制，但未根除。'),
      false,
    );
  } else if (outcome === 'lapsed') {
    onPlanOutdated(editor, { reason });
  } else {
    // The executor has seen any resolves, and found the fault still there. Healthy pods must not overrule that.
    onRunEndedUnfixed(editor, reason, outcome === 'failed', !awaitedClear);
    if (isAgentActive(incident.agent)) onAgentStepFailed(editor, incident.agent, offersUndo);
    else if (offersUndo && isOpenState(incident.state)) editor.request('decision');
  }
}

function onFaultContained(editor: IncidentEditor, reason: Text): void {
  if (editor.canTransition('run_failed')) editor.transition('run_failed', reason).event = 'contained';
  else editor.addHistory('contained', reason);
  editor.notify();
  if (editor.incident.quietSince !== null) resolveOrRecheck(editor);
}

/** Handles a run that ended with the fault still there. A change that did not help pages someone at any hour. */
export function onRunEndedUnfixed(editor: IncidentEditor, reason: Text, failed: boolean, mayResolve = true): void {
  const wasRunning = editor.canTransition('run_failed');
  editor.set({ clearBy: null });
  if (wasRunning) editor.transition('run_failed', reason);
  else editor.addHistory('run_failed', reason);
  if (wasRunning && failed && editor.incident.writeStarted) editor.page();
  else if (wasRunning && failed) editor.pageOrNotify();
  else editor.notify();
  if (mayResolve && editor.incident.quietSince !== null) resolveOrRecheck(editor);
}

export function onLinkedToParent(editor: IncidentEditor, { parentId }: IncidentSignalOfType<'linked'>): void {
  const reason = text(
    `It has the same root cause as ${parentId}, which carries the plan.`,
    `与 ${parentId} 根因相同，方案在该事件中。`,
  );
  if (editor.canTransition('escalate')) editor.transition('escalate', reason).event = 'linked';
  else editor.addHistory('linked', reason);
  editor.notify();
  editor.settlePlan();
  editor.set({ pending: null, parentId });
}

export function onUnlinkedFromParent(editor: IncidentEditor): void {
  const { parentId, state } = editor.incident;
  if (parentId === null || !isOpenState(state)) return;
  editor.set({ parentId: null });
  editor.restartEscalation();
  editor.addHistory(
    'unlinked',
    text(
      `${parentId} no longer speaks for this incident, so it is looked at again.`,
      `不再与 ${parentId} 合并处理，正在重新检查。`,
    ),
  );
  if (editor.incident.quietSince === null) editor.request('diagnosis');
  else resolveOrRecheck(editor);
}
