import { h, incidentLink, p, section, span, table, when } from './elements.js';

const button = (text, onclick, className = '') => h('button', { type: 'button', className, onclick }, text);

function cause({ diagnosis, state }) {
  if (!diagnosis)
    return section('Cause', p('faint', state === 'ANALYZING' ? 'Being investigated.' : 'There is no diagnosis.'));
  const { findings, recommendations, limitations } = diagnosis;
  return section(
    'Cause',
    findings.length === 0 && p('lead', 'No cause was found.'),
    findings.map((finding) => [
      p('lead', finding.rootCause),
      p(
        'faint',
        `${finding.cause}, ${Math.round(finding.confidence * 100)}% confident, found by ${finding.foundBy === 'model' ? 'a model' : 'code'}`,
      ),
      finding.evidence.map(({ source, quote }) => h('pre', {}, quote, '\n', span('faint', source))),
    ]),
    recommendations.map(({ action, command }) => [p('', action), command && h('pre', {}, command)]),
    limitations.map((text) => p('faint', text)),
  );
}

function step(description, { diff, undoable, overwrittenBy }) {
  const lines = diff.map(({ path, before, after }) => [
    `${path}\n`,
    before !== null && span('removed', `- ${before}\n`),
    after !== null && span('added', `+ ${after}\n`),
  ]);
  return [
    p('lead', description),
    lines.length > 0 && h('pre', {}, lines),
    !undoable && p('warning', 'This cannot be undone.'),
    overwrittenBy.map(({ warning, sourceChange }) => [p('warning', warning), h('pre', {}, sourceChange)]),
  ];
}

function planSection({ plan, decision, consentAt }, act) {
  const waiting = plan.status === 'proposed';
  return section(
    `Plan (${plan.kind}, ${plan.status})`,
    plan.previews.map((preview, index) => step(plan.descriptions[index], preview)),
    plan.approval && p('faint', `Approved by ${plan.approval.approver} at ${when(plan.approval.createdAt)}.`),
    plan.run && p('', `Run: ${plan.run.status}. `, plan.run.reason),
    waiting && consentAt && p('warning', `It runs by itself at ${when(consentAt)}, unless someone rejects it.`),
    waiting &&
      act &&
      h(
        'div',
        { className: 'row' },
        button(
          'Approve',
          () => act('approve', { planId: plan.id }, `Run this now?\n\n${plan.descriptions.join('\n')}`),
          'primary',
        ),
        button('Reject', () => act('reject', { planId: plan.id })),
        decision?.requiredRole &&
          span(
            'faint',
            `Needs an ${decision.requiredRole}${decision.onDutyMayApprove ? ', or whoever is on duty' : ''}.`,
          ),
      ),
  );
}

function risk({ riskLevel, riskScore, factors, reasons }) {
  const rows = factors.map((one) => [one.name.replaceAll('_', ' '), `+${one.contribution}`, one.reason]);
  return section(
    `Risk: ${riskLevel}, score ${riskScore}`,
    reasons.map((text) => p('', text)),
    table(['Factor', 'Adds', 'Why'], 'Why', rows),
  );
}

/** `act` is absent for a viewer, who gets no buttons. */
export function incidentView(incident, act) {
  const { id, state, severity, alerts, alertCount, history, parent, linked } = incident;
  const open = state !== 'RESOLVED' && state !== 'CLOSED';
  const facts = [
    incident.resolution && `Resolution: ${incident.resolution}`,
    incident.team && `Team ${incident.team}`,
    incident.cluster && `Cluster ${incident.cluster}`,
    incident.ackedBy && `With ${incident.ackedBy}`,
    incident.assignee && `Assigned to ${incident.assignee}`,
    incident.snoozedUntil && `Snoozed until ${new Date(incident.snoozedUntil).toLocaleString()}`,
    incident.silencedUntil && `Silenced until ${when(incident.silencedUntil)}`,
    incident.modelUsage.calls > 0 && `${incident.modelUsage.tokens} model tokens`,
    incident.flapping && 'Flapping',
    incident.signalLost && 'Signal lost: the alerts ended, but the fault remains',
  ];
  return [
    h('a', { href: '#/' }, '← Incidents'),
    h('h1', {}, `${id} ${incident.title}`),
    h(
      'div',
      { className: 'row' },
      span(severity, severity),
      h('strong', {}, state),
      facts.map((fact) => fact && span('faint', fact)),
      open &&
        act && [
          button('Acknowledge', () => act('ack', {})),
          button('Resolve', () => act('resolve', {}, `Mark ${id} as resolved?`)),
        ],
    ),
    parent && p('', 'The same fault as ', incidentLink(parent.id), ', which has the plan.'),
    linked.length > 0 &&
      p(
        'row',
        'Also explains',
        linked.map((one) => incidentLink(one.id)),
      ),
    cause(incident),
    incident.plan && planSection(incident, act),
    incident.decision && risk(incident.decision),
    section(
      alerts.length < alertCount ? `Alerts: ${alerts.length} of ${alertCount}` : 'Alerts',
      table(
        ['Status', 'Name', 'Summary', 'Since'],
        'Summary',
        alerts.map((one) => [
          one.status,
          one.name,
          one.annotations.summary ?? one.annotations.description,
          when(one.startsAt),
        ]),
      ),
    ),
    section(
      'History',
      table(
        ['Time', 'State', 'What', 'Who'],
        'What',
        history.map((one) => [when(one.at), one.from !== one.to && one.to, one.reason, one.actor]),
      ),
    ),
  ];
}
