import type { Severity } from '@dod/alerts';
import type { AgentState } from './agent-executor-state.ts';
import type { IncidentState } from './transitions.ts';

export type ResolutionKind = 'verified' | 'recovered' | 'expired' | 'person';

/** The part of an incident that the lifecycle reads and writes. */
export interface IncidentLifecycleFields {
  state: IncidentState;
  /** Rises with each entry in the history. */
  version: number;
  stateSince: Date;
  /** The earliest of its timers. Null only once it is closed. */
  deadline: Date | null;
  severity: Severity;
  /** The one incident that gathers alerts which fired long before installation. It pages only if one is critical. */
  summary: boolean;
  resolution: ResolutionKind | null;
  endedAt: Date | null;

  /** The answer it is waiting for. An answer counts only if it carries the present `round`. */
  pending: 'diagnosis' | 'decision' | null;
  round: number;
  askedAt: Date | null;
  /** Alerts have joined since the last diagnosis was asked for. */
  outdated: boolean;
  /** Names the diagnosed fault: its cluster, resource and cause. */
  fault: string | null;
  /** Until when a model may revise the diagnosis. */
  revisingUntil: Date | null;
  /** The leading finding is a model's. `fault` is still what code found. */
  byModel: boolean;
  /** The incident with the same fault that sends the notifications and carries the plan for this one. */
  parentId: string | null;

  planId: string | null;
  /** `awaits_consent` runs by itself unless someone objects; `awaits_approval` never does. */
  planStatus: 'awaits_approval' | 'awaits_consent' | 'settled' | null;
  /** When the time to object ends. It is set once the plan's card has been delivered. */
  consentAt: Date | null;
  consentAsked: boolean;
  writeStarted: boolean;
  /** Set while a fix is applied and its alerts have yet to clear. If they have not by this time, the fix failed. */
  clearBy: Date | null;
  agent: AgentState | null;
  /** Who opened it by asking for a fix. Null once an alert has fired in it. */
  requestedBy: string | null;

  ackedBy: string | null;
  ackedUntil: Date | null;
  /** The email of the person it was handed to, who is paged in place of whoever is on duty. */
  assignee: string | null;
  snoozedUntil: Date | null;
  /** When people were last notified or paged. Escalation and reminders count from here. */
  toldAt: Date;
  reminded: boolean;
  /** How many steps of the escalation policy have gone unanswered in this state. */
  escalationStep: number;
  pagedAt: Date | null;
  silencedUntil: Date | null;

  /** Since when none of its alerts has fired. */
  quietSince: Date | null;
  /** Its last alert ended by expiry, not by a resolve. */
  expired: boolean;
  recheckAt: Date | null;
  signalLost: boolean;
  refires: number;
  flapping: boolean;
}

/** Where to page an actor. A token may have a name and no address, and then pages go to whoever is on duty. */
export function toActorEmail(actor: string | null): string | null {
  return actor?.includes('@') ? actor.toLowerCase() : null;
}

export function hasWaitingPlan({ planStatus }: IncidentLifecycleFields): boolean {
  return planStatus === 'awaits_approval' || planStatus === 'awaits_consent';
}

/** A change of state, or a note, in which `from` and `to` are the same. */
export interface IncidentHistoryEntry {
  version: number;
  at: Date;
  event: string;
  from: IncidentState | null;
  to: IncidentState;
  reason: string;
  reasonZh: string;
  actor: string;
}

/** A page wakes someone, a card is sent at once without paging, and a digest is sent later with others. */
export interface IncidentNotification {
  kind: 'page' | 'card' | 'digest';
  /** The history entry that it announces. A repeated page adds none, and has the latest version. */
  version: number;
  event: string;
  reason: string;
  reasonZh: string;
}

/** Work that the incident asks another service to do. */
export type RequestedWorkKind = 'diagnosis' | 'revision' | 'decision' | 'recheck' | 'consent' | 'step';
