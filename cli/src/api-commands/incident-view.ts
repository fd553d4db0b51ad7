// Formats an incident for `dod show`, with the most urgent sections first.

import { getAlertDescription, getAlertSummary } from '@dod/alerts/summary';
import type { Incident, IncidentDetail } from '@dod/console';
import {
  formatCallPathLines,
  formatChange,
  formatChartLines,
  formatLogSummaryLines,
  formatRunbookCitation,
  formatSimilarIncident,
  getFindingSeverity,
  listTimelineChanges,
} from '@dod/investigation';
import { INCIDENT_STATE_LABELS } from '@dod/lifecycle/state-labels';
import { formatTable, type OutputLine, prefixLines, styleLine } from '../terminal-output.ts';
import { formatAge, formatLocalTime } from './local-time.ts';

const ALERTS_SHOWN = 10;

const section = (title: string, lines: OutputLine[]): OutputLine[] =>
  lines.length > 0 ? ['', styleLine('bold', title), ...lines] : [];
const compact = <T>(...items: (T | false | null | undefined | '')[]): T[] => items.filter(Boolean) as T[];

/** What is notable about an incident, beyond its state. */
export function listIncidentFlags(incident: Incident): string[] {
  return compact(
    incident.planStatus === 'awaits_approval' && 'plan to approve',
    incident.planStatus === 'awaits_consent' && 'plan will run',
    incident.clearBy && `applied, waiting for the alert to clear until ${formatLocalTime(incident.clearBy)}`,
    incident.agent && `agent: ${incident.agent.status}`,
    incident.ackedBy && `with ${incident.ackedBy}`,
    incident.assignee && `assigned to ${incident.assignee}`,
    incident.snoozedUntil && `snoozed until ${formatLocalTime(incident.snoozedUntil)}`,
    incident.parentId && `linked to ${incident.parentId}`,
    incident.silencedUntil && 'silenced',
    incident.flapping && 'flapping',
    incident.signalLost && 'signal lost',
    incident.resolution === 'person' ? 'by a person' : incident.resolution,
  );
}

export function formatIncidentHeader(incident: IncidentDetail): OutputLine[] {
  const facts = compact(
    INCIDENT_STATE_LABELS[incident.state].en,
    incident.severity,
    `opened ${formatAge(incident.createdAt)} ago`,
    incident.cluster && `cluster ${incident.cluster}`,
    incident.team && `team ${incident.team}`,
    incident.ticket && `ticket ${incident.ticket.key ?? incident.ticket.error ?? 'on its way'}`,
    incident.linked.length > 0 && `also explains ${incident.linked.map(({ id }) => id).join(' ')}`,
  );
  return [
    styleLine('bold', `${incident.id}  ${incident.title}`),
    [...facts, ...listIncidentFlags(incident)].join(', '),
  ];
}

export function formatCauseSection({ diagnosis, correction, state }: IncidentDetail): OutputLine[] {
  if (correction) {
    const { author, actualRootCause, incorrect } = correction;
    const diagnosed = diagnosis?.findings[0]?.rootCause;
    const label = incorrect ? 'The diagnosis, which was marked incorrect, said' : 'The diagnosis said';
    return section('Cause', [
      ...prefixLines('  ', `${actualRootCause ?? 'The real cause is not recorded.'} (stated by ${author})`),
      ...(diagnosed ? [styleLine('faint', `  ${label}: ${diagnosed}`)] : []),
    ]);
  }
  if (!diagnosis)
    return section('Cause', [state === 'ANALYZING' ? '  Being investigated.' : '  There is no diagnosis.']);
  const findings = diagnosis.findings.flatMap(({ rootCause, cause, confidence, evidence, foundBy, ...impact }) => [
    `  ${rootCause} (${cause}, ${getFindingSeverity(impact)}, ${Math.round(confidence * 100)}% confident${foundBy === 'model' ? ', found by a model' : ''})`,
    ...evidence.flatMap(({ source, quote }) => [styleLine('faint', `    ${source}`), ...prefixLines('    > ', quote)]),
  ]);
  return section('Cause', [
    ...compact(diagnosis.findings.length > 1 && diagnosis.summary && `  Summary: ${diagnosis.summary}`),
    ...(findings.length > 0 ? findings : ['  No cause was found.']),
    ...diagnosis.limitations.map((text) => styleLine('faint', `  ${text}`)),
  ]);
}

export function formatPlanSection({ plan, consentAt }: IncidentDetail): OutputLine[] {
  if (!plan) return [];
  const { approval, run } = plan;
  const steps = plan.previews.flatMap(({ diff, undoable, overwrittenBy }, index) => [
    `  ${index + 1}. ${plan.descriptions[index]}`,
    ...diff.flatMap(({ path, before, after }) => [
      styleLine('faint', `     ${path}`),
      ...(before === null ? [] : prefixLines('     - ', before).map((line) => styleLine('red', line))),
      ...(after === null ? [] : prefixLines('     + ', after).map((line) => styleLine('green', line))),
    ]),
    ...compact(!undoable && styleLine('yellow', '     Warning: this cannot be undone.')),
    ...overwrittenBy.flatMap(({ warning, sourceChange }) => [
      styleLine('yellow', `     Warning: ${warning}`),
      ...prefixLines('       ', sourceChange),
    ]),
  ]);
  return section(`Plan ${plan.id} (${plan.kind}, ${plan.status})`, [
    ...steps,
    ...compact(
      plan.status === 'proposed' &&
        consentAt &&
        styleLine('yellow', `  It runs by itself at ${formatLocalTime(consentAt)}, unless someone rejects it.`),
      approval && `  Approved by ${approval.approver} at ${formatLocalTime(approval.createdAt)}.`,
      run && `  Run: ${run.status}. ${run.reason ?? ''}`,
    ),
  ]);
}

export function formatAgentSection({ agent }: IncidentDetail): OutputLine[] {
  if (!agent) return [];
  const { status, planIds, maxSteps, reason } = agent;
  return section(
    `Agent: ${status}, after ${planIds.length} of at most ${maxSteps} approved changes`,
    compact(reason && `  ${reason}`),
  );
}

export function formatRiskSection({ decision }: IncidentDetail): OutputLine[] {
  if (!decision) return [];
  const factors = decision.factors.map(({ name, contribution, reason }) => [
    name.replaceAll('_', ' '),
    `+${contribution.toFixed(1)}`.padStart(5),
    reason,
  ]);
  return section(`Risk: ${decision.riskLevel} (score ${decision.riskScore})`, [
    ...formatTable(factors, '  '),
    ...decision.reasons.map((reason) => `  ${reason}`),
  ]);
}

function adviceSection({ recommendations }: IncidentDetail): OutputLine[] {
  const lines = recommendations.flatMap(({ action, command }) => [
    `  - ${action}`,
    ...(command ? prefixLines('    $ ', command) : []),
  ]);
  return section('Suggestions', lines);
}

function contextSections({ diagnosis }: IncidentDetail): OutputLine[] {
  if (!diagnosis) return [];
  const changes = listTimelineChanges(diagnosis, 'en').map((one) => [formatLocalTime(one.at), formatChange(one)]);
  const indent = (lines: string[]): OutputLine[] => lines.flatMap((line) => prefixLines('  ', line));
  return [
    ...section('Call path, to where the trouble starts', indent(formatCallPathLines(diagnosis))),
    ...section('What the metrics showed', indent(formatChartLines(diagnosis.context?.charts, 'en'))),
    ...section('What changed', formatTable(changes, '  ')),
    ...section('In the logs', indent(formatLogSummaryLines(diagnosis))),
  ];
}

function knowledgeSections({ diagnosis }: IncidentDetail): OutputLine[] {
  const { runbook, similar = [] } = diagnosis?.knowledge ?? {};
  return [
    ...section('Runbook', runbook ? [`  ${formatRunbookCitation(runbook)}`, ...prefixLines('    ', runbook.text)] : []),
    ...section(
      'Similar incidents',
      similar.flatMap((one) => prefixLines('  ', formatSimilarIncident('en', one))),
    ),
  ];
}

function alertSection({ alerts, alertCount, firingCount }: IncidentDetail): OutputLine[] {
  const rows = alerts
    .toSorted((one, other) => Number(other.status === 'firing') - Number(one.status === 'firing'))
    .slice(0, ALERTS_SHOWN)
    .map(({ status, name, labels, annotations }) => [
      status,
      name,
      labels.pod ?? labels.instance ?? '',
      `${getAlertSummary({ name, annotations })} ${getAlertDescription({ name, annotations })}`.trim(),
    ]);
  const more = alertCount > rows.length ? [`  and ${alertCount - rows.length} more`] : [];
  return section(`Alerts: ${firingCount} of ${alertCount} firing`, [...formatTable(rows, '  '), ...more]);
}

function historySection({ history }: IncidentDetail): OutputLine[] {
  const rows = history.map(({ at, from, to, reason, actor }) => [
    formatLocalTime(at),
    from === to ? '' : INCIDENT_STATE_LABELS[to].en,
    actor === 'dod-agent' || reason.includes(actor) ? reason : `${reason} (${actor})`,
  ]);
  return section('History', formatTable(rows, '  '));
}

function undeliveredSection({ notifications }: IncidentDetail): OutputLine[] {
  const rows = notifications.flatMap(({ kind, deliveries }) =>
    deliveries.flatMap(({ channel, status, error }) =>
      status !== 'delivered' && error ? [[`${kind} to ${channel}`, status, error]] : [],
    ),
  );
  return section('Not delivered', formatTable(rows, '  '));
}

function modelSection({ id, diagnosis, modelUsage: { calls, tokens, cost } }: IncidentDetail): OutputLine[] {
  const price = cost > 0 ? `, cost: ${cost.toFixed(4)}` : '';
  const toolCalls = diagnosis?.model?.steps.flatMap((step) => step.calls).length ?? 0;
  return section(
    'Models',
    compact(
      calls > 0 && `  calls: ${calls}, tokens: ${tokens}${price}`,
      toolCalls > 0 && `  tool calls: ${toolCalls}. To read what they gave: dod observations ${id}`,
    ),
  );
}

function nextCommands({ id, state, plan, decision, parentId, ackedBy }: IncidentDetail): string[][] {
  if (state === 'RESOLVED' || state === 'CLOSED') return [];
  if (plan?.status === 'proposed') {
    const onDuty = decision?.onDutyMayApprove ? ', or whoever is on duty' : '';
    return [
      [`dod approve ${id} --plan ${plan.id}`, `# needs an ${decision?.requiredRole ?? 'admin'}${onDuty}`],
      [`dod reject ${id}`, ''],
    ];
  }
  if (parentId) return [[`dod show ${parentId}`, '# the same fault, and its plan']];
  if (['ANALYZING', 'AUTO_RESOLVING', 'EXECUTING_SOP'].includes(state))
    return [[`dod show ${id}`, '# again in a moment']];
  return compact(!ackedBy && [`dod ack ${id}`, '# take it, and stop the escalation'], [
    `dod resolve ${id}`,
    '# once it is fixed',
  ]);
}

export function formatIncident(incident: IncidentDetail): OutputLine[] {
  const parts = [
    formatIncidentHeader,
    formatCauseSection,
    formatAgentSection,
    formatPlanSection,
    adviceSection,
    contextSections,
    knowledgeSections,
    formatRiskSection,
    alertSection,
    historySection,
    undeliveredSection,
    modelSection,
  ];
  const next = nextCommands(incident).map((words) => `  ${words.join('  ')}`.trimEnd());
  return [...parts.flatMap((part) => part(incident)), ...section('Next', next)];
}
