// What an incident's card says, in any chat.

import { CARD_SIZE_LIMITS, type CardContent, type IncidentButton, joinLinesWithinLimit, truncate } from '@dod/channels';
import { type Config, resolveTeamPolicy } from '@dod/config';
import { formatRunbookCitation, formatSimilarIncident } from '@dod/investigation';
import { isOpenState } from '@dod/lifecycle';
import { describeChart } from '@dod/metrics';
import { formatDuration, type Language, type Text } from '@dod/runtime';
import { formatCorrectionLines } from '@dod/store';
import type { IncidentNotificationPayload, PlanPayload } from '../../notification-payload.ts';
import { formatAlertLines, formatUnmentionedAlertLabels } from './alert-lines.ts';
import { drawChartPng } from './chart-png.ts';
import { messages } from './messages.ts';
import { collapseToOneLine } from './plain-text.ts';

export interface IncidentCard extends CardContent {
  /** What happens to the plan that is waiting, if one is. */
  notice: string | undefined;
  /** The plan that runs unless someone objects, when the card shows all of it. */
  shownAutoRunPlanId: string | undefined;
}

type Line = Text | string | false | null | undefined;

const ALERTS_SHOWN = 3;
const SIMILAR_SHOWN = 2;
const CITED_CHARACTERS = 200;
const PLAN_LINES = 20;

const renderLines = (lines: Line[], language: Language): string[] =>
  lines.flatMap((line) => (line ? collapseToOneLine(typeof line === 'string' ? line : line[language]) : []));
const bullets = (lines: string[]): string[] => lines.map((line) => `• ${line}`);

/** Alerts that read the same are shown once. The first is the most urgent, and is shown with its labels. */
function alertLines({ alerts, title }: IncidentNotificationPayload, language: Language): Line[] {
  const distinct = new Map<string, Line[]>();
  for (const alert of alerts.items) {
    const lines = formatAlertLines(alert, language);
    const key = lines.join('\n');
    if (!distinct.has(key))
      distinct.set(key, distinct.size > 0 ? lines : [...lines, formatUnmentionedAlertLabels(alert, title)]);
  }
  const more = distinct.size > ALERTS_SHOWN && messages.more(alerts.total - ALERTS_SHOWN);
  return [messages.alerts(alerts.firing, alerts.total), ...[...distinct.values()].slice(0, ALERTS_SHOWN).flat(), more];
}

/** A cut address leads somewhere else, so the link goes whole into a section that has room for it, or is left out. */
function addGraphLink(sections: string[], { alerts }: IncidentNotificationPayload, language: Language): string[] {
  const url = alerts.items[0]?.url;
  if (!url) return sections;
  for (const line of renderLines([messages.graph(url), messages.graphInDashboard], language)) {
    const fits = (section = ''): boolean => section.length + 1 + line.length <= CARD_SIZE_LIMITS.section;
    const place = [0, sections.length - 1].find((index) => fits(sections[index]));
    if (place !== undefined) return sections.with(place, `${sections[place]}\n${line}`);
    if (sections.length < CARD_SIZE_LIMITS.sections && fits()) return [...sections, line];
  }
  return sections;
}

function statusLines(card: IncidentNotificationPayload, language: Language): Line[] {
  const { severity, currentState, cluster, namespace, team, ackedBy, assignee, onDuty } = card;
  const state = card.clearBy ? messages.awaitsClear : messages.states[currentState];
  return [
    renderLines([messages.severities[severity], state, cluster, namespace, team], language).join(' · '),
    card.reason,
    card.agent && messages.agent[card.agent.status],
    card.agent && !card.reason.includes(card.agent.reason) && card.agent.reason,
    ackedBy ? messages.ackedBy(ackedBy) : assignee ? messages.assignedTo(assignee) : onDuty && messages.onDuty(onDuty),
    ...alertLines(card, language),
  ];
}

function similarIncidentLines({ diagnosis }: IncidentNotificationPayload, language: Language): Line[] {
  const similar = diagnosis?.knowledge?.similar.slice(0, SIMILAR_SHOWN) ?? [];
  const lines = similar.map((one) => truncate(formatSimilarIncident(language, one), CITED_CHARACTERS));
  return [lines.length > 0 && messages.similar, ...bullets(lines)];
}

function causeLines({ diagnosis, correction }: IncidentNotificationPayload): Line[] {
  if (correction) return formatCorrectionLines(correction, correction.diagnosed);
  if (!diagnosis) return [];
  const { rootCause, confidence, affects, outage, evidence, limitations, chart, changes = [], logs = [] } = diagnosis;
  const drawn = chart && describeChart(chart);
  const context = [
    changes.length > 0 && messages.changes,
    ...bullets(
      changes.map(({ at, description }) => `${at.slice(11, 16)} UTC ${truncate(description, CITED_CHARACTERS)}`),
    ),
    logs[0],
    ...bullets(logs.slice(1)),
  ];
  if (!rootCause) return [messages.noCause, drawn, ...bullets(limitations), ...context];
  return [
    messages.cause(Math.round((confidence ?? 0) * 100)),
    rootCause,
    diagnosis.foundBy === 'model' && messages.byModel,
    drawn,
    affects.length > 0 && messages.impact(affects.join(', '), outage, diagnosis.severity),
    evidence.length > 0 && messages.evidence,
    ...bullets(evidence.map(({ source, quote }) => `${quote} (${source})`)),
    ...context,
  ];
}

/** Steps and warnings come before the diff, which is the first thing to be cut. */
function planLines({ steps, notice, status }: PlanPayload, language: Language): string[] {
  return renderLines(
    [
      notice ? messages.proposed : messages.decided(status),
      ...steps.flatMap(({ description, overwrittenBy }) => [
        description,
        ...overwrittenBy.map(({ warning, sourceChange }) => `⚠️ ${warning} ${sourceChange}`),
      ]),
      ...bullets(
        steps
          .flatMap(({ diff }) => diff)
          .map(
            ({ path, before, after }) =>
              `${path}: ${before ?? messages.absent[language]} → ${after ?? messages.absent[language]}`,
          ),
      ),
    ],
    language,
  );
}

function riskLines({ plan, risk }: IncidentNotificationPayload): Line[] {
  if (!plan || !risk) return [];
  return [
    messages.risk(risk.level, risk.score),
    ...bullets(risk.reasons.slice(0, 8)),
    risk.factors.length > 0 && messages.factors(risk.factors),
    plan.notice && risk.requiredRole && messages.requiredRole(risk.requiredRole),
  ];
}

function adviceLines({ diagnosis, references, ticketUrl, currentState, link }: IncidentNotificationPayload): Line[] {
  const steps = isOpenState(currentState) ? (diagnosis?.recommendations ?? []).slice(0, 3) : [];
  const runbook = diagnosis?.knowledge?.runbook;
  // Prose only: a command on one line, cut short, is another command.
  const [prose = ''] = runbook?.text.split(/```|~~~/) ?? [];
  return [
    steps.length > 0 && messages.nextSteps,
    ...bullets(steps),
    messages.references,
    runbook && formatRunbookCitation(runbook),
    truncate(prose.trim(), CITED_CHARACTERS),
    ...references.filter((url) => url !== runbook?.url),
    ticketUrl && messages.ticket(ticketUrl),
    link,
  ];
}

function listButtons({
  incidentId,
  plan,
  ackedBy,
  currentState,
  diagnosis,
}: IncidentNotificationPayload): IncidentButton[] {
  const buttons: IncidentButton[] = [];
  if (plan?.notice)
    buttons.push({ act: 'approve', incidentId, planId: plan.id }, { act: 'reject', incidentId, planId: plan.id });
  if (isOpenState(currentState) && ackedBy === null) buttons.push({ act: 'ack', incidentId });
  if (diagnosis) buttons.push({ act: 'helpful', incidentId }, { act: 'incorrect', incidentId });
  return buttons;
}

export function renderIncidentCard(card: IncidentNotificationPayload, config: Config): IncidentCard {
  const { language } = config;
  const { plan } = card;
  const chart = card.correction ? undefined : card.diagnosis?.chart;
  const change = plan ? planLines(plan, language) : [];
  const isWhole = change.length <= PLAN_LINES && change.join('\n').length <= CARD_SIZE_LIMITS.section;
  const wait = formatDuration(resolveTeamPolicy(config, card.team).timeouts.medium_risk_confirm);
  const next = plan?.runsByItself ? messages.runsByItself(wait) : messages.needsApproval;
  const notice = plan?.notice ? renderLines([!isWhole && messages.tooLong, next], language).join(' ') : undefined;
  const sections = [
    [...statusLines(card, language), ...similarIncidentLines(card, language)],
    causeLines(card),
    change.slice(0, PLAN_LINES),
    [...riskLines(card), notice],
    adviceLines(card),
  ]
    .map((lines) => renderLines(lines, language))
    .filter((lines) => lines.length > 0)
    .map((lines) => joinLinesWithinLimit(lines, CARD_SIZE_LIMITS.section));
  return {
    title: truncate(
      `${isOpenState(card.currentState) ? '' : '✅ '}${card.incidentId} ${collapseToOneLine(card.title)}`,
      CARD_SIZE_LIMITS.title,
    ),
    sections: addGraphLink(sections, card, language),
    // The cause is the second section, and holds the line that says what is drawn.
    picture: chart && { afterSection: 1, draw: () => drawChartPng(chart) },
    buttons: listButtons(card).map((button) => ({ ...button, label: messages.buttons[button.act][language] })),
    link: { label: messages.open[language], url: card.link },
    notice,
    shownAutoRunPlanId: isWhole && plan?.runsByItself ? plan.id : undefined,
  };
}
