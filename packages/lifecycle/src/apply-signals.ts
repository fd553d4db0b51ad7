import type { Severity } from '@dod/alerts';
import type { TeamPolicy } from '@dod/config';
import { type Text } from '@dod/runtime';
import type {
  IncidentHistoryEntry,
  IncidentLifecycleFields,
  IncidentNotification,
  RequestedWorkKind,
} from './incident.ts';
import { IncidentEditor } from './incident-editor.ts';
import type { IncidentSignal, IncidentSignalOfType } from './incident-signals.ts';
import * as agent from './rules/agent-executor.ts';
import * as alerts from './rules/alerts.ts';
import * as revisions from './rules/diagnosis-revisions.ts';
import * as people from './rules/manual-actions.ts';
import * as plans from './rules/plans.ts';
import { findNextIncidentTimer } from './timers.ts';
import { isOpenState } from './transitions.ts';

/** The incident after a change, and everything that must be stored or sent along with it. */
export interface IncidentUpdateResult<T extends IncidentLifecycleFields = IncidentLifecycleFields> {
  incident: T;
  history: IncidentHistoryEntry[];
  announcement: IncidentNotification | undefined;
  requests: RequestedWorkKind[];
}

function fireDueTimers(editor: IncidentEditor): void {
  for (let due = findNextIncidentTimer(editor); due && due.at <= editor.now; due = findNextIncidentTimer(editor))
    due.fire();
}

const RULES: { [T in IncidentSignal['type']]: (editor: IncidentEditor, signal: IncidentSignalOfType<T>) => void } = {
  fired: alerts.onAlertFired,
  lowered: alerts.lowerSeverity,
  straggler: alerts.onSilencedOrLeftoverAlert,
  quiet: alerts.onAlertsEnded,
  silenced: alerts.onSilenced,
  unsilenced: alerts.onUnsilenced,
  rechecked: alerts.onRechecked,
  raised: alerts.raiseSeverity,
  diagnosed: plans.onDiagnosed,
  revised: revisions.onDiagnosisRevised,
  linked: plans.onLinkedToParent,
  released: plans.onUnlinkedFromParent,
  no_plan: plans.onNoPlan,
  decision_deferred: plans.onDecisionDeferred,
  planned: plans.onPlanProposed,
  rescored: plans.onPlanRescored,
  plan_delivered: plans.onPlanDelivered,
  consent_withheld: plans.onConsentWithheld,
  approved: plans.onPlanApproved,
  rejected: plans.onPlanRejected,
  plan_lapsed: plans.onPlanOutdated,
  write_started: plans.onWriteStarted,
  fix_applied: plans.onFixApplied,
  run_ended: plans.onRunEnded,
  step_chosen: agent.onAgentStepChosen,
  acked: people.onAcknowledged,
  assigned: people.onAssigned,
  snoozed: people.onSnoozed,
  escalated: people.onEscalated,
  resolved: people.onResolved,
  closed: people.onClosed,
  deadline: fireDueTimers,
};

function runRules<T extends IncidentLifecycleFields>(
  incident: T,
  editor: IncidentEditor,
  signals: IncidentSignal[],
): IncidentUpdateResult<T> {
  for (const signal of signals)
    (RULES[signal.type] as (editor: IncidentEditor, signal: IncidentSignal) => void)(editor, signal);
  if (!isOpenState(incident.state)) incident.clearBy = null;
  incident.deadline = findNextIncidentTimer(editor)?.at ?? null;
  return { incident, history: editor.history, announcement: editor.announcement, requests: [...editor.requests] };
}

/** Applies signals, in order, to a copy of the incident. Throws a `Refusal` for one that its state does not allow. */
export function applySignals<T extends IncidentLifecycleFields>(
  before: T,
  signals: IncidentSignal[],
  policy: TeamPolicy,
  now: Date,
): IncidentUpdateResult<T> {
  const incident = { ...before };
  const editor = new IncidentEditor(incident, policy, now);
  return runRules(incident, editor, signals);
}

/** A new incident, with `fields` of the caller's own beside those of the lifecycle, and any signals that it already has. */
export function openIncident<T extends object>(
  fields: T,
  { severity, summary, reason }: { severity: Severity; summary: boolean; reason: Text },
  signals: IncidentSignal[],
  policy: TeamPolicy,
  now: Date,
): IncidentUpdateResult<T & IncidentLifecycleFields> {
  const lifecycle: IncidentLifecycleFields = {
    state: 'NEW',
    version: 0,
    stateSince: now,
    deadline: null,
    severity,
    summary,
    resolution: null,
    endedAt: null,
    pending: null,
    round: 0,
    askedAt: null,
    outdated: false,
    fault: null,
    revisingUntil: null,
    byModel: false,
    parentId: null,
    planId: null,
    planStatus: null,
    consentAt: null,
    consentAsked: false,
    writeStarted: false,
    clearBy: null,
    agent: null,
    requestedBy: null,
    ackedBy: null,
    ackedUntil: null,
    assignee: null,
    snoozedUntil: null,
    toldAt: now,
    reminded: false,
    escalationStep: 0,
    pagedAt: null,
    silencedUntil: null,
    quietSince: null,
    expired: false,
    recheckAt: null,
    signalLost: false,
    refires: 0,
    flapping: false,
  };
  const incident = Object.assign(lifecycle, fields);
  const editor = new IncidentEditor(incident, policy, now);
  editor.addHistory('opened', reason).from = null;
  alerts.startAnalysis(editor, 'analyze', reason);
  return runRules(incident, editor, signals);
}
