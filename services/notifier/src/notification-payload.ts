// What a notification says, whichever channel carries it. Every list is bounded, and all text is already redacted.

import type { Labels, Severity } from '@dod/alerts';
import type { FindingSeverity, KnowledgeCitations } from '@dod/investigation';
import type { AgentState, IncidentState } from '@dod/lifecycle';
import type { Chart } from '@dod/metrics';
import type { RiskLevel } from '@dod/policy';
import type { ActionPreview } from '@dod/procedures';
import type { Correction, plans } from '@dod/store';

export interface AlertPayload {
  name: string;
  status: string;
  severity: Severity;
  silenced: boolean;
  summary: string;
  /** What the alert says beyond its summary, or ''. */
  description: string;
  value: string;
  labels: Labels;
  /** The graph of its expression, or whatever else its sender linked to. */
  url: string;
}

export interface PlanPayload {
  id: string;
  kind: string;
  status: (typeof plans.$inferSelect)['status'];
  steps: {
    description: string;
    diff: ActionPreview['diff'];
    omittedChanges: number;
    overwrittenBy: ActionPreview['overwrittenBy'];
  }[];
  /** Delivering this message starts the time to object. */
  runsByItself: boolean;
  /** What happens next and how to have a say, while the plan is waiting. */
  notice: string | null;
}

/** A page or a card. `event`, `reason`, `state` and `severity` are as they were at `at`; the rest is as it is now. */
export interface IncidentNotificationPayload {
  /** The id is the same on every attempt, so that receivers can drop duplicates. */
  id: string;
  kind: 'page' | 'card';
  at: string;
  incidentId: string;
  version: number;
  event: string;
  reason: string;
  state: IncidentState;
  severity: Severity;
  currentState: IncidentState;
  /** Present while a fix is applied and its alerts have yet to clear: when they must have. */
  clearBy?: string;
  title: string;
  link: string;
  cluster: string;
  namespace: string | null;
  team: string | null;
  teamChannel: string | null;
  onDuty: string | null;
  /** Whom a page is for: the people of each step that the escalation has reached. Empty for a card. */
  paged: string[];
  /** Set once the incident has escalated past whoever is on duty. */
  teamLead: string | null;
  /** Paged in place of whoever is on duty. */
  assignee: string | null;
  ackedBy: string | null;
  alerts: { total: number; firing: number; items: AlertPayload[] };
  /** The addresses of runbooks and dashboards. */
  references: string[];
  /** The page of its issue in the tracker. */
  ticketUrl: string | null;
  diagnosis: {
    cause: string | null;
    foundBy: 'code' | 'model' | 'person' | null;
    rootCause: string | null;
    /** The report's conclusion on one line, and the severity of its first finding. */
    summary?: string | undefined;
    severity?: FindingSeverity | undefined;
    confidence: number | null;
    affects: string[];
    outage: boolean;
    evidence: { source: string; quote: string }[];
    recommendations: string[];
    limitations: string[];
    /** What changed lately, the latest first. Changes to what is at fault are kept before others. */
    changes?: { at: string; description: string }[];
    /** How much of the logs was read and their top errors, when no cause was found. */
    logs?: string[];
    /** The series that decided, as it was read for the diagnosis. */
    chart?: Chart | undefined;
    /** The runbook section and the similar incidents, where any match. */
    knowledge?: KnowledgeCitations | undefined;
  } | null;
  /** Present when a person has corrected the diagnosis, which then states their cause. `diagnosed` is what it had said. */
  correction?: Correction & { diagnosed: string | null };
  agent: Pick<AgentState, 'status' | 'reason'> | null;
  plan: PlanPayload | null;
  risk: { level: RiskLevel; score: number; reasons: string[]; factors: string[]; requiredRole: string | null } | null;
}

export interface DigestPayload {
  id: string;
  kind: 'digest';
  title: string;
  link: string;
  /** The number of incidents. `items` holds the latest notification of the most recent ones. */
  total: number;
  items: Pick<
    IncidentNotificationPayload,
    'incidentId' | 'title' | 'link' | 'team' | 'at' | 'event' | 'reason' | 'state' | 'currentState'
  >[];
}

export type NotificationPayload = IncidentNotificationPayload | DigestPayload;
