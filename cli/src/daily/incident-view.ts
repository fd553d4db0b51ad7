// An incident in the order in which a tired person needs it.
import { summaryOf } from '@dod/alerts/summary';
import type { Incident, IncidentDetail } from '@dod/console';
import { citationOf, precedentIn } from '@dod/investigation';
import { behind, type Line, styled, table } from '../terminal.ts';
import { age, localTime } from './times.ts';

const ALERTS_SHOWN = 10;

const section = (title: string, lines: Line[]): Line[] =>
  lines.length > 0 ? ['', styled('bold', title), ...lines] : [];
const present = <T>(...items: (T | false | null | undefined | '')[]): T[] => items.filter(Boolean) as T[];

/** What is notable about an incident, beyond its state. */
export function notes(incident: Incident): string[] {
  return present(
    incident.planStatus === 'awaits_approval' && 'plan to approve',
    incident.planStatus === 'awaits_consent' && 'plan will run',
    incident.agent && `agent: ${incident.agent.status}`,
    incident.ackedBy && `with ${incident.ackedBy}`,
    incident.assignee && `assigned to ${incident.assignee}`,
    incident.snoozedUntil && `snoozed until ${localTime(incident.snoozedUntil)}`,
    incident.parentId && `linked to ${incident.parentId}`,
    incident.silencedUntil && 'silenced',
    incident.flapping && 'flapping',
    incident.signalLost && 'signal lost',
    incident.resolution === 'person' ? 'by a person' : incident.resolution,
  );
}

export function heading(incident: IncidentDetail): Line[] {
  const facts = present(
    incident.state,
    incident.severity,
    `opened ${age(incident.createdAt)} ago`,
    incident.cluster && `cluster ${incident.cluster}`,
    incident.team && `team ${incident.team}`,
    incident.ticket && `ticket ${incident.ticket.key ?? incident.ticket.error ?? 'on its way'}`,
    incident.linked.length > 0 && `also explains ${incident.linked.map(({ id }) => id).join(' ')}`,
  );
  return [styled('bold', `${incident.id}  ${incident.title}`), [...facts, ...notes(incident)].join(', ')];
}

export function causeSection({ diagnosis, state }: IncidentDetail): Line[] {
  if (!diagnosis)
    return section('Cause', [state === 'ANALYZING' ? '  Being investigated.' : '  There is no diagnosis.']);
  const findings = diagnosis.findings.flatMap(({ rootCause, cause, confidence, evidence, foundBy }) => [
    `  ${rootCause} (${cause}, ${Math.round(confidence * 100)}% confident${foundBy === 'model' ? ', found by a model' : ''})`,
    ...evidence.flatMap(({ source, quote }) => [styled('faint', `    ${source}`), ...behind('    > ', quote)]),
  ]);
  return section('Cause', [
    ...(findings.length > 0 ? findings : ['  No cause was found.']),
    ...diagnosis.limitations.map((text) => styled('faint', `  ${text}`)),
  ]);
}

export function planSection({ plan, consentAt }: IncidentDetail): Line[] {
  if (!plan) return [];
  const { approval, run } = plan;
  const steps = plan.previews.flatMap(({ diff, undoable, overwrittenBy }, index) => [
    `  ${index + 1}. ${plan.descriptions[index]}`,
    ...diff.flatMap(({ path, before, after }) => [
      styled('faint', `     ${path}`),
      ...(before === null ? [] : behind('     - ', before).map((line) => styled('red', line))),
      ...(after === null ? [] : behind('     + ', after).map((line) => styled('green', line))),
    ]),
    ...present(!undoable && styled('yellow', '     Warning: this cannot be undone.')),
    ...overwrittenBy.flatMap(({ warning, sourceChange }) => [
      styled('yellow', `     Warning: ${warning}`),
      ...behind('       ', sourceChange),
    ]),
  ]);
  return section(`Plan ${plan.id} (${plan.kind}, ${plan.status})`, [
    ...steps,
    ...present(
      plan.status === 'proposed' &&
        consentAt &&
        styled('yellow', `  It runs by itself at ${localTime(consentAt)}, unless someone rejects it.`),
      approval && `  Approved by ${approval.approver} at ${localTime(approval.createdAt)}.`,
      run && `  Run: ${run.status}. ${run.reason ?? ''}`,
    ),
  ]);
}

export function agentSection({ agent }: IncidentDetail): Line[] {
  if (!agent) return [];
  const { status, planIds, maxSteps, reason } = agent;
  return section(
    `Agent: ${status}, after ${planIds.length} of at most ${maxSteps} approved changes`,
    present(reason && `  ${reason}`),
  );
}

export function riskSection({ decision }: IncidentDetail): Line[] {
  if (!decision) return [];
  const factors = decision.factors.map(({ name, contribution, reason }) => [
    name.replaceAll('_', ' '),
    `+${contribution.toFixed(1)}`.padStart(5),
    reason,
  ]);
  return section(`Risk: ${decision.riskLevel} (score ${decision.riskScore})`, [
    ...table(factors, '  '),
    ...decision.reasons.map((reason) => `  ${reason}`),
  ]);
}

function adviceSection({ diagnosis }: IncidentDetail): Line[] {
  const lines = diagnosis?.recommendations.flatMap(({ action, command }) => [
    `  - ${action}`,
    ...(command ? behind('    $ ', command) : []),
  ]);
  return section('Suggestions', lines ?? []);
}

function knowledgeSections({ diagnosis }: IncidentDetail): Line[] {
  const { runbook, similar = [] } = diagnosis?.knowledge ?? {};
  return [
    ...section('Runbook', runbook ? [`  ${citationOf(runbook)}`, ...behind('    ', runbook.text)] : []),
    ...section(
      'Similar incidents',
      similar.flatMap((one) => behind('  ', precedentIn('en', one))),
    ),
  ];
}

function alertSection({ alerts, alertCount, firingCount }: IncidentDetail): Line[] {
  const rows = alerts
    .toSorted((one, other) => Number(other.status === 'firing') - Number(one.status === 'firing'))
    .slice(0, ALERTS_SHOWN)
    .map(({ status, name, labels, annotations }) => [
      status,
      name,
      labels.pod ?? labels.instance ?? '',
      summaryOf({ name, annotations }),
    ]);
  const more = alertCount > rows.length ? [`  and ${alertCount - rows.length} more`] : [];
  return section(`Alerts: ${firingCount} of ${alertCount} firing`, [...table(rows, '  '), ...more]);
}

function historySection({ history }: IncidentDetail): Line[] {
  const rows = history.map(({ at, from, to, reason, actor }) => [
    localTime(at),
    from === to ? '' : to,
    actor === 'dod-agent' || reason.includes(actor) ? reason : `${reason} (${actor})`,
  ]);
  return section('History', table(rows, '  '));
}

function undeliveredSection({ notifications }: IncidentDetail): Line[] {
  const rows = notifications.flatMap(({ kind, deliveries }) =>
    deliveries.flatMap(({ channel, status, error }) =>
      status !== 'delivered' && error ? [[`${kind} to ${channel}`, status, error]] : [],
    ),
  );
  return section('Not delivered', table(rows, '  '));
}

function modelSection({ modelUsage: { calls, tokens, cost } }: IncidentDetail): Line[] {
  const price = cost > 0 ? `, cost: ${cost.toFixed(4)}` : '';
  return section('Models', calls > 0 ? [`  calls: ${calls}, tokens: ${tokens}${price}`] : []);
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
  return present(!ackedBy && [`dod ack ${id}`, '# take it, and stop the escalation'], [
    `dod resolve ${id}`,
    '# once it is fixed',
  ]);
}

export function incidentView(incident: IncidentDetail): Line[] {
  const parts = [
    heading,
    causeSection,
    agentSection,
    planSection,
    adviceSection,
    knowledgeSections,
    riskSection,
    alertSection,
    historySection,
    undeliveredSection,
    modelSection,
  ];
  const next = nextCommands(incident).map((words) => `  ${words.join('  ')}`.trimEnd());
  return [...parts.flatMap((part) => part(incident)), ...section('Next', next)];
}
