import type { Severity } from '@dod/alerts';
import type { TeamPolicy } from '@dod/config';
import { type Text } from '@dod/runtime';
import { Draft } from './draft.ts';
import type { Announcement, HistoryEntry, Lifecycle, Request } from './incident.ts';
import * as agent from './rules/agent.ts';
import * as alerts from './rules/alerts.ts';
import * as people from './rules/people.ts';
import * as plans from './rules/plans.ts';
import * as revisions from './rules/revisions.ts';
import { type Signal, type SignalOf, type TextOrString, toText, withTextReason } from './signals.ts';
import { nextTimer } from './timers.ts';

/** The incident after a change, and everything that must be stored or sent along with it. */
export interface Change<T extends Lifecycle = Lifecycle> {
  incident: T;
  history: HistoryEntry[];
  announcement: Announcement | undefined;
  requests: Request[];
}

function deadline(draft: Draft): void {
  for (let due = nextTimer(draft); due && due.at <= draft.now; due = nextTimer(draft)) due.fire();
}

const RULES: { [T in Signal['type']]: (draft: Draft, signal: SignalOf<T>) => void } = {
  fired: alerts.fired,
  straggler: alerts.straggler,
  quiet: alerts.quiet,
  silenced: alerts.silenced,
  unsilenced: alerts.unsilenced,
  rechecked: alerts.rechecked,
  raised: alerts.raise,
  diagnosed: plans.diagnosed,
  revised: revisions.revised,
  linked: plans.linked,
  released: plans.released,
  no_plan: plans.noPlan,
  decision_deferred: plans.decisionDeferred,
  planned: plans.planned,
  plan_delivered: plans.planDelivered,
  consent_withheld: plans.consentWithheld,
  approved: plans.approved,
  rejected: plans.rejected,
  plan_lapsed: plans.planLapsed,
  write_started: plans.writeStarted,
  run_ended: plans.runEnded,
  step_chosen: agent.stepChosen,
  acked: people.acked,
  assigned: people.assigned,
  snoozed: people.snoozed,
  escalated: people.escalated,
  resolved: people.resolved,
  closed: people.closed,
  deadline,
};

function changeOf<T extends Lifecycle>(incident: T, draft: Draft, signals: Signal[]): Change<T> {
  for (const signal of signals.map(withTextReason))
    (RULES[signal.type] as (draft: Draft, signal: Signal<Text>) => void)(draft, signal);
  incident.deadline = nextTimer(draft)?.at ?? null;
  return { incident, history: draft.history, announcement: draft.announcement, requests: [...draft.requests] };
}

/** Applies signals, in order, to a copy of the incident. Throws a `Refusal` for one that its state does not allow. */
export function advance<T extends Lifecycle>(before: T, signals: Signal[], policy: TeamPolicy, now: Date): Change<T> {
  const incident = { ...before };
  const draft = new Draft(incident, policy, now);
  return changeOf(incident, draft, signals);
}

/** A new incident, with `fields` of the caller's own beside those of the lifecycle, and any signals that it already has. */
export function openIncident<T extends object>(
  fields: T,
  { severity, summary, reason }: { severity: Severity; summary: boolean; reason: TextOrString },
  signals: Signal[],
  policy: TeamPolicy,
  now: Date,
): Change<T & Lifecycle> {
  const lifecycle: Lifecycle = {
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
    agent: null,
    requestedBy: null,
    ackedBy: null,
    ackedUntil: null,
    assignee: null,
    snoozedUntil: null,
    toldAt: now,
    reminded: false,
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
  const draft = new Draft(incident, policy, now);
  draft.note('opened', toText(reason)).from = null;
  alerts.begin(draft, 'analyze', toText(reason));
  return changeOf(incident, draft, signals);
}
