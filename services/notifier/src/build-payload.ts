import { getAlertDescription, getAlertSummary, getAlertValue } from '@dod/alerts/summary';
import { truncate } from '@dod/channels';
import { type Config, resolveTeamPolicy } from '@dod/config';
import { formatChange, formatLogSummaryLines, listTimelineChanges } from '@dod/investigation';
import { describeTarget, formatPlanSteps } from '@dod/procedures';
import { formatDuration, fromStoredReason, fromStoredReasons } from '@dod/runtime';
import type { Correction, Notification } from '@dod/store';
import { messages } from './messages.ts';
import type { DigestData, NotificationWithIncidentData } from './notification-data.ts';
import type { AlertPayload, DigestPayload, IncidentNotificationPayload, PlanPayload } from './notification-payload.ts';

interface PayloadContext {
  config: Config;
  publicUrl: string;
  onDuty?: string;
  paged?: string[];
}

const MAX_LINES = 5;
const MAX_CHANGES = 50;
const MAX_LINE_LENGTH = 1000;
const MAX_REFERENCES = 3;
/** The annotations that hold links to runbooks and dashboards. */
const REFERENCES = ['runbook_url', 'runbook', 'dashboard_url', 'dashboard'];

const truncateLine = (line: string): string => truncate(line, MAX_LINE_LENGTH);

function linkTo(incidentId: string, { publicUrl }: PayloadContext): string {
  return `${publicUrl}/incidents/${incidentId}`;
}

function buildEventFields(
  notification: Notification,
  context: PayloadContext,
): Pick<IncidentNotificationPayload, 'incidentId' | 'at' | 'event' | 'reason' | 'state' | 'team' | 'link'> {
  const { incidentId, createdAt, event, state, team } = notification;
  const reason = fromStoredReason(notification)[context.config.language];
  const link = linkTo(incidentId, context);
  return { incidentId, at: createdAt.toISOString(), event, reason: truncateLine(reason), state, team, link };
}

function buildAlert(alert: NotificationWithIncidentData['alerts'][number]): AlertPayload {
  const { name, status, severity, labels, url } = alert;
  return {
    name,
    status,
    severity,
    silenced: alert.silencedBy !== null,
    summary: truncateLine(getAlertSummary(alert)),
    description: truncateLine(getAlertDescription(alert)),
    value: truncateLine(getAlertValue(alert)),
    labels,
    url,
  };
}

function buildDiagnosis(
  { report }: NotificationWithIncidentData,
  { config }: PayloadContext,
): IncidentNotificationPayload['diagnosis'] {
  if (!report) return null;
  const [finding] = report.findings;
  const [chart] = report.context?.charts ?? [];
  return {
    cause: finding?.cause ?? null,
    foundBy: finding?.foundBy ?? null,
    rootCause: finding?.rootCause ?? null,
    summary: report.summary,
    severity: finding?.severity,
    confidence: finding?.confidence ?? null,
    affects: (finding?.affects.length ? finding.affects : finding ? [finding.resource] : [])
      .slice(0, MAX_LINES)
      .map(describeTarget),
    outage: finding?.outage ?? false,
    evidence: (finding?.evidence ?? [])
      .slice(0, MAX_LINES)
      .map(({ source, quote }) => ({ source, quote: truncateLine(quote) })),
    recommendations: report.recommendations.slice(0, MAX_LINES).map(({ action }) => truncateLine(action)),
    limitations: report.limitations.slice(0, MAX_LINES).map(truncateLine),
    changes: listTimelineChanges(report, config.language)
      .toSorted((one, other) => Number(other.involved) - Number(one.involved))
      .slice(0, MAX_LINES)
      .sort((one, other) => other.at.localeCompare(one.at))
      .map((one) => ({ at: one.at, description: truncateLine(formatChange(one)) })),
    logs: formatLogSummaryLines(report).slice(0, MAX_LINES).map(truncateLine),
    chart: chart && { ...chart, query: truncateLine(chart.query), series: chart.series.slice(0, 1) },
    knowledge: report.knowledge,
  };
}

/** Every channel reads the cause from the diagnosis, so a person's goes there. An incorrect one loses what backed it. */
function applyCorrection(
  diagnosis: IncidentNotificationPayload['diagnosis'],
  correction: Correction | null,
): Pick<IncidentNotificationPayload, 'diagnosis' | 'correction'> {
  if (!correction) return { diagnosis };
  const { author, incorrect } = correction;
  const actualRootCause = correction.actualRootCause && truncateLine(correction.actualRootCause);
  const actualResolution = correction.actualResolution && truncateLine(correction.actualResolution);
  return {
    correction: { author, incorrect, actualRootCause, actualResolution, diagnosed: diagnosis?.rootCause ?? null },
    diagnosis: diagnosis && {
      ...diagnosis,
      ...(incorrect && { cause: null, evidence: [], recommendations: [], chart: undefined, knowledge: undefined }),
      rootCause: actualRootCause,
      summary: actualRootCause ?? undefined,
      foundBy: actualRootCause === null ? null : 'person',
      confidence: null,
    },
  };
}

/** Lists only web addresses, and drops long ones, because a truncated address leads somewhere else. */
function listReferences({ alerts }: NotificationWithIncidentData): string[] {
  const given = REFERENCES.flatMap((key) => alerts.flatMap(({ annotations }) => annotations[key] ?? []));
  return [...new Set(given)].filter((url) => /^https?:\/\/\S{1,200}$/i.test(url)).slice(0, MAX_REFERENCES);
}

function buildPlan({ plan, incident }: NotificationWithIncidentData, context: PayloadContext): PlanPayload | null {
  if (!plan) return null;
  const { language } = context.config;
  const steps = formatPlanSteps(plan).map((description, index) => {
    const { diff = [], overwrittenBy = [] } = plan.previews[index] ?? {};
    const shown = diff.slice(0, MAX_CHANGES);
    return {
      description: description[language],
      diff: shown,
      omittedChanges: diff.length - shown.length,
      overwrittenBy: overwrittenBy.map((one) => ({
        ...one,
        warning: messages.overwriteWarning(one.by, one.warning)[language],
        sourceChange: messages.sourceChange(one.sourceChange)[language],
      })),
    };
  });
  const awaits = incident.planId === plan.id ? incident.planStatus : null;
  // A plan may run unopposed only if people were shown all of it.
  const runsByItself = awaits === 'awaits_consent' && steps.every(({ omittedChanges }) => omittedChanges === 0);
  const link = linkTo(incident.id, context);
  const wait = formatDuration(resolveTeamPolicy(context.config, incident.team).timeouts.medium_risk_confirm);
  const notice = runsByItself
    ? messages.runsByItself(incident.id, wait, link)
    : messages.needsApproval(incident.id, link);
  const isWaiting = awaits === 'awaits_consent' || awaits === 'awaits_approval';
  return {
    id: plan.id,
    kind: plan.kind,
    status: plan.status,
    steps,
    runsByItself,
    notice: isWaiting ? notice[language] : null,
  };
}

function buildRisk(
  { decision }: NotificationWithIncidentData,
  { config }: PayloadContext,
): IncidentNotificationPayload['risk'] {
  if (!decision) return null;
  const reasons = fromStoredReasons(decision).map((reason) => truncateLine(reason[config.language]));
  const factors = decision.factors.map((factor) => fromStoredReason(factor)[config.language]);
  const { riskLevel: level, riskScore: score, requiredRole } = decision;
  return { level, score, reasons, factors, requiredRole };
}

export function buildIncidentPayload(
  id: string,
  data: NotificationWithIncidentData,
  context: PayloadContext,
): IncidentNotificationPayload {
  const { notification, incident, alerts, ticketUrl } = data;
  const team = context.config.teams.find(({ name }) => name === notification.team);
  return {
    id,
    kind: notification.kind === 'page' ? 'page' : 'card',
    title: incident.title,
    ...buildEventFields(notification, context),
    version: notification.version,
    severity: notification.severity,
    currentState: incident.state,
    ...(incident.clearBy && { clearBy: incident.clearBy.toISOString() }),
    cluster: incident.cluster,
    namespace: incident.namespace,
    teamChannel: team?.channel ?? null,
    onDuty: context.onDuty ?? null,
    paged: notification.kind === 'page' ? (context.paged ?? []) : [],
    teamLead: notification.state === 'EVENT_CREATED' ? (team?.lead ?? null) : null,
    assignee: incident.assignee,
    ackedBy: incident.ackedBy,
    alerts: {
      total: incident.alertCount,
      firing: incident.firingCount,
      items: alerts.map(buildAlert),
    },
    references: listReferences(data),
    ticketUrl,
    ...applyCorrection(buildDiagnosis(data, context), data.correction),
    agent: incident.agent && {
      status: incident.agent.status,
      reason: truncateLine(fromStoredReason(incident.agent)[context.config.language]),
    },
    plan: buildPlan(data, context),
    risk: buildRisk(data, context),
  };
}

export function buildDigestPayload(id: string, { total, latest }: DigestData, context: PayloadContext): DigestPayload {
  return {
    id,
    kind: 'digest',
    title: messages.digest(total)[context.config.language],
    link: `${context.publicUrl}/`,
    total,
    items: latest.map(({ title, currentState, notification }) => ({
      title,
      ...buildEventFields(notification, context),
      currentState,
    })),
  };
}
