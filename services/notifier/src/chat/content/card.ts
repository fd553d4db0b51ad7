// What an incident's card says, in any chat.
import { type Button, CARD_LIMITS, type CardContent, clip, fitLines } from '@dod/channels';
import { type Config, policyOf } from '@dod/config';
import { citationOf, type Language, precedentIn } from '@dod/investigation';
import { isOpen } from '@dod/lifecycle';
import { formatDuration } from '@dod/runtime';
import type { Card, ShownPlan } from '../../message.ts';
import { oneLine } from './texts.ts';
import { WORDS, type Words } from './wording.ts';

export interface IncidentCard extends CardContent {
  /** What happens to the plan that is waiting, if one is. */
  notice: string | undefined;
  /** The plan that runs unless someone objects, when the card shows all of it. */
  consentTo: string | undefined;
}

type Line = string | false | null | undefined;

const ALERTS_SHOWN = 3;
const SIMILAR_SHOWN = 2;
const CITED_CHARACTERS = 200;
const PLAN_LINES = 20;

const present = (lines: Line[]): string[] => lines.flatMap((line) => (line ? oneLine(line) : []));
const bullets = (lines: string[]): string[] => lines.map((line) => `• ${line}`);

function statusOf(card: Card, words: Words): Line[] {
  const { severity, currentState, cluster, namespace, team, alerts, ackedBy, assignee, onDuty } = card;
  const shown = new Set(alerts.items.map(({ name, summary }) => present([name, summary]).join(': ')));
  return [
    present([words.severities[severity], words.states[currentState], cluster, namespace, team]).join(' · '),
    card.reason,
    card.agent && words.agent[card.agent.status],
    card.agent && !card.reason.includes(card.agent.reason) && card.agent.reason,
    ackedBy ? words.ackedBy(ackedBy) : assignee ? words.assignedTo(assignee) : onDuty && words.onDuty(onDuty),
    words.alerts(alerts.firing, alerts.total),
    ...bullets([...shown].slice(0, ALERTS_SHOWN)),
  ];
}

function precedentsOf({ diagnosis }: Card, words: Words, language: Language): Line[] {
  const similar = diagnosis?.knowledge?.similar.slice(0, SIMILAR_SHOWN) ?? [];
  const lines = similar.map((one) => clip(precedentIn(language, one), CITED_CHARACTERS));
  return [lines.length > 0 && words.similar, ...bullets(lines)];
}

function causeOf({ diagnosis }: Card, words: Words): Line[] {
  if (!diagnosis) return [];
  const { rootCause, confidence, affects, outage, evidence, limitations } = diagnosis;
  if (!rootCause) return [words.noCause, ...bullets(limitations)];
  return [
    words.cause(Math.round((confidence ?? 0) * 100)),
    rootCause,
    diagnosis.foundBy === 'model' && words.byModel,
    affects.length > 0 && words.impact(affects.join(', '), outage),
    evidence.length > 0 && words.evidence,
    ...bullets(evidence.map(({ source, quote }) => `${quote} (${source})`)),
  ];
}

/** Steps and warnings come before the diff, which is the first thing to be cut. */
function changeOf({ steps, notice, status }: ShownPlan, words: Words): string[] {
  return present([
    notice ? words.proposed : words.decided(status),
    ...steps.flatMap(({ description, overwrittenBy }) => [
      description,
      ...overwrittenBy.map(({ warning, sourceChange }) => `⚠️ ${warning} ${sourceChange}`),
    ]),
    ...bullets(
      steps
        .flatMap(({ diff }) => diff)
        .map(({ path, before, after }) => `${path}: ${before ?? words.absent} → ${after ?? words.absent}`),
    ),
  ]);
}

function riskOf({ plan, risk }: Card, words: Words): Line[] {
  if (!plan || !risk) return [];
  return [
    words.risk(risk.level, risk.score),
    ...bullets(risk.reasons.slice(0, 8)),
    risk.factors.length > 0 && words.factors(risk.factors),
    plan.notice && risk.requiredRole && words.requiredRole(risk.requiredRole),
  ];
}

function adviceOf({ diagnosis, references, ticketUrl, currentState, link }: Card, words: Words): Line[] {
  const steps = isOpen(currentState) ? (diagnosis?.recommendations ?? []).slice(0, 3) : [];
  const runbook = diagnosis?.knowledge?.runbook;
  // Prose only: a command on one line, cut short, is another command.
  const [prose = ''] = runbook?.text.split(/```|~~~/) ?? [];
  return [
    steps.length > 0 && words.nextSteps,
    ...bullets(steps),
    words.references,
    runbook && citationOf(runbook),
    clip(prose.trim(), CITED_CHARACTERS),
    ...references.filter((url) => url !== runbook?.url),
    ticketUrl && words.ticket(ticketUrl),
    link,
  ];
}

function buttonsOf({ incidentId, plan, ackedBy, currentState, diagnosis }: Card): Button[] {
  const buttons: Button[] = [];
  if (plan?.notice)
    buttons.push({ act: 'approve', incidentId, planId: plan.id }, { act: 'reject', incidentId, planId: plan.id });
  if (isOpen(currentState) && ackedBy === null) buttons.push({ act: 'ack', incidentId });
  if (diagnosis) buttons.push({ act: 'helpful', incidentId }, { act: 'incorrect', incidentId });
  return buttons;
}

export function cardOf(card: Card, config: Config): IncidentCard {
  const words = WORDS[config.language];
  const { plan } = card;
  const change = plan ? changeOf(plan, words) : [];
  const isWhole = change.length <= PLAN_LINES && change.join('\n').length <= CARD_LIMITS.section;
  const wait = formatDuration(policyOf(config, card.team).timeouts.medium_risk_confirm);
  const next = plan?.runsByItself ? words.runsByItself(wait) : words.needsApproval;
  const notice = plan?.notice ? present([!isWhole && words.tooLong, next]).join(' ') : undefined;
  const sections = [
    [...statusOf(card, words), ...precedentsOf(card, words, config.language)],
    causeOf(card, words),
    change.slice(0, PLAN_LINES),
    [...riskOf(card, words), notice],
    adviceOf(card, words),
  ];
  return {
    title: clip(
      `${isOpen(card.currentState) ? '' : '✅ '}${card.incidentId} ${oneLine(card.title)}`,
      CARD_LIMITS.title,
    ),
    sections: sections
      .map(present)
      .filter((lines) => lines.length > 0)
      .map((lines) => fitLines(lines, CARD_LIMITS.section)),
    buttons: buttonsOf(card).map((button) => ({ ...button, label: words.buttons[button.act] })),
    link: { label: words.open, url: card.link },
    notice,
    consentTo: isWhole && plan?.runsByItself ? plan.id : undefined,
  };
}
