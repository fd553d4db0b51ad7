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
import { RISK_LEVEL_LABELS } from '@dod/policy/decision';
import { fromStoredReason, fromStoredReasons } from '@dod/runtime';
import { getLanguage, localize, type Translated, translate, untranslated } from '../language.ts';
import { formatTable, type OutputLine, prefixLines, styleLine } from '../terminal-output.ts';
import { translateLooseValue, translateValue } from '../value-labels.ts';
import { formatAge, formatLocalTime } from './local-time.ts';

const ALERTS_SHOWN = 10;

const section = (title: Translated, lines: OutputLine[]): OutputLine[] =>
  lines.length > 0 ? ['', styleLine('bold', title), ...lines] : [];
const compact = <T>(...items: (T | false | null | undefined | '')[]): T[] => items.filter(Boolean) as T[];

/** What is notable about an incident, beyond its state. */
export function listIncidentFlags(incident: Incident): string[] {
  return compact(
    incident.planStatus === 'awaits_approval' && translate('plan to approve', '方案待批准'),
    incident.planStatus === 'awaits_consent' && translate('plan will run', '方案将自动执行'),
    incident.clearBy &&
      translate(
        `applied, waiting for the alert to clear until ${formatLocalTime(incident.clearBy)}`,
        `已执行，等待告警恢复，最迟到 ${formatLocalTime(incident.clearBy)}`,
      ),
    incident.agent && translate(`agent: ${incident.agent.status}`, `智能体：${translateValue(incident.agent.status)}`),
    incident.ackedBy && translate(`with ${incident.ackedBy}`, `由 ${incident.ackedBy} 处理`),
    incident.assignee && translate(`assigned to ${incident.assignee}`, `已转交给 ${incident.assignee}`),
    incident.snoozedUntil &&
      translate(
        `snoozed until ${formatLocalTime(incident.snoozedUntil)}`,
        `暂缓至 ${formatLocalTime(incident.snoozedUntil)}`,
      ),
    incident.parentId && translate(`linked to ${incident.parentId}`, `已关联到 ${incident.parentId}`),
    incident.silencedUntil && translate('silenced', '已静默'),
    incident.flapping && translate('flapping', '反复触发'),
    incident.signalLost && translate('signal lost', '信号丢失'),
    incident.resolution === 'person'
      ? translate('by a person', '人工解决')
      : incident.resolution && translateValue(incident.resolution),
  );
}

export function formatIncidentHeader(incident: IncidentDetail): OutputLine[] {
  const facts = compact(
    localize(INCIDENT_STATE_LABELS[incident.state]),
    translateValue(incident.severity),
    translate(`opened ${formatAge(incident.createdAt)} ago`, `${formatAge(incident.createdAt)} 前创建`),
    incident.cluster && translate(`cluster ${incident.cluster}`, `集群 ${incident.cluster}`),
    incident.team && translate(`team ${incident.team}`, `团队 ${incident.team}`),
    incident.ticket &&
      translate(
        `ticket ${incident.ticket.key ?? incident.ticket.error ?? 'on its way'}`,
        `工单 ${incident.ticket.key ?? incident.ticket.error ?? '创建中'}`,
      ),
    incident.linked.length > 0 &&
      translate(
        `also explains ${incident.linked.map(({ id }) => id).join(' ')}`,
        `同时解释了 ${incident.linked.map(({ id }) => id).join(' ')}`,
      ),
  );
  return [
    styleLine('bold', untranslated(`${incident.id}  ${incident.title}`)),
    untranslated([...facts, ...listIncidentFlags(incident)].join(translate(', ', '，'))),
  ];
}

export function formatCauseSection({ diagnosis, correction, state }: IncidentDetail): OutputLine[] {
  if (correction) {
    const { author, actualRootCause, incorrect } = correction;
    const diagnosed = diagnosis?.findings[0]?.rootCause;
    const label = incorrect
      ? translate('The diagnosis, which was marked incorrect, said', '已被标记为错误的诊断结论')
      : translate('The diagnosis said', '自动诊断的结论');
    return section(translate('Cause', '根因'), [
      ...prefixLines(
        '  ',
        translate(
          `${actualRootCause ?? 'The real cause is not recorded.'} (stated by ${author})`,
          `${actualRootCause ?? '真正的根因暂无记录。'}（由 ${author} 提供）`,
        ),
      ),
      ...(diagnosed ? [styleLine('faint', untranslated(`  ${label}: ${diagnosed}`))] : []),
    ]);
  }
  if (!diagnosis)
    return section(translate('Cause', '根因'), [
      state === 'ANALYZING'
        ? translate('  Being investigated.', '  正在调查。')
        : translate('  There is no diagnosis.', '  没有诊断结果。'),
    ]);
  const findings = diagnosis.findings.flatMap(({ rootCause, cause, confidence, evidence, foundBy, ...impact }) => [
    translate(
      `  ${rootCause} (${cause}, ${getFindingSeverity(impact)}, ${Math.round(confidence * 100)}% confident${foundBy === 'model' ? ', found by a model' : ''})`,
      `  ${rootCause}（${cause}，${translateValue(getFindingSeverity(impact))}，置信度 ${Math.round(confidence * 100)}%${foundBy === 'model' ? '，由模型发现' : ''}）`,
    ),
    ...evidence.flatMap(({ source, quote }) => [
      styleLine('faint', untranslated(`    ${source}`)),
      ...prefixLines('    > ', quote),
    ]),
  ]);
  return section(translate('Cause', '根因'), [
    ...compact(
      diagnosis.findings.length > 1 &&
        diagnosis.summary &&
        translate(`  Summary: ${diagnosis.summary}`, `  摘要：${diagnosis.summary}`),
    ),
    ...(findings.length > 0 ? findings : [translate('  No cause was found.', '  未找到根因。')]),
    ...diagnosis.limitations.map((text) => styleLine('faint', untranslated(`  ${text}`))),
  ]);
}

export function formatPlanSection({ plan, consentAt }: IncidentDetail): OutputLine[] {
  if (!plan) return [];
  const { approval, run } = plan;
  const steps = plan.previews.flatMap(({ diff, undoable, overwrittenBy }, index) => [
    untranslated(`  ${index + 1}. ${plan.descriptions[index]}`),
    ...diff.flatMap(({ path, before, after }) => [
      styleLine('faint', untranslated(`     ${path}`)),
      ...(before === null ? [] : prefixLines('     - ', before).map((line) => styleLine('red', line))),
      ...(after === null ? [] : prefixLines('     + ', after).map((line) => styleLine('green', line))),
    ]),
    ...compact(
      !undoable &&
        styleLine('yellow', translate('     Warning: this cannot be undone.', '     警告：此操作无法撤销。')),
    ),
    ...overwrittenBy.flatMap(({ warning, sourceChange }) => [
      styleLine('yellow', translate(`     Warning: ${warning}`, `     警告：${warning}`)),
      ...prefixLines('       ', sourceChange),
    ]),
  ]);
  return section(
    translate(
      `Plan ${plan.id} (${plan.kind}, ${plan.status})`,
      `方案 ${plan.id}（${translateValue(plan.kind)}，${translateValue(plan.status)}）`,
    ),
    [
      ...steps,
      ...compact(
        plan.status === 'proposed' &&
          consentAt &&
          styleLine(
            'yellow',
            translate(
              `  It runs by itself at ${formatLocalTime(consentAt)}, unless someone rejects it.`,
              `  若无人拒绝，将于 ${formatLocalTime(consentAt)} 自动执行。`,
            ),
          ),
        approval &&
          translate(
            `  Approved by ${approval.approver} at ${formatLocalTime(approval.createdAt)}.`,
            `  ${approval.approver} 于 ${formatLocalTime(approval.createdAt)} 批准。`,
          ),
        run &&
          translate(
            `  Run: ${run.status}. ${run.reason ?? ''}`,
            `  执行：${translateValue(run.status)}。${run.reason ?? ''}`,
          ),
      ),
    ],
  );
}

export function formatAgentSection({ agent }: IncidentDetail): OutputLine[] {
  if (!agent) return [];
  const { status, planIds, maxSteps } = agent;
  const reason = localize(fromStoredReason(agent));
  return section(
    translate(
      `Agent: ${status}, after ${planIds.length} of at most ${maxSteps} approved changes`,
      `智能体：${translateValue(status)}，已批准 ${planIds.length} 项变更，最多 ${maxSteps} 项`,
    ),
    compact(reason && untranslated(`  ${reason}`)),
  );
}

export function formatRiskSection({ decision }: IncidentDetail): OutputLine[] {
  if (!decision) return [];
  const factors = decision.factors.map((factor) => [
    translateValue(factor.name).replaceAll('_', ' '),
    `+${factor.contribution.toFixed(1)}`.padStart(5),
    localize(fromStoredReason(factor)),
  ]);
  const [level, score] = [localize(RISK_LEVEL_LABELS[decision.riskLevel]), decision.riskScore];
  return section(translate(`Risk: ${level} (score ${score})`, `风险：${level}（评分 ${score}）`), [
    ...formatTable(factors, '  '),
    ...fromStoredReasons(decision).map((reason) => untranslated(`  ${localize(reason)}`)),
  ]);
}

function adviceSection({ recommendations }: IncidentDetail): OutputLine[] {
  const lines = recommendations.flatMap(({ action, command }) => [
    untranslated(`  - ${action}`),
    ...(command ? prefixLines('    $ ', command) : []),
  ]);
  return section(translate('Suggestions', '建议'), lines);
}

function contextSections({ diagnosis }: IncidentDetail): OutputLine[] {
  if (!diagnosis) return [];
  const changes = listTimelineChanges(diagnosis, getLanguage()).map((one) => [
    formatLocalTime(one.at),
    formatChange(one),
  ]);
  const indent = (lines: string[]): OutputLine[] => lines.flatMap((line) => prefixLines('  ', line));
  return [
    ...section(
      translate('Call path, to where the trouble starts', '调用链，直至问题的起点'),
      indent(formatCallPathLines(diagnosis)),
    ),
    ...section(
      translate('What the metrics showed', '指标显示'),
      indent(formatChartLines(diagnosis.context?.charts, getLanguage())),
    ),
    ...section(translate('What changed', '近期变更'), formatTable(changes, '  ')),
    ...section(translate('In the logs', '日志摘要'), indent(formatLogSummaryLines(diagnosis))),
  ];
}

function knowledgeSections({ diagnosis }: IncidentDetail): OutputLine[] {
  const { runbook, similar = [] } = diagnosis?.knowledge ?? {};
  return [
    ...section(
      translate('Runbook', '运维手册'),
      runbook ? [untranslated(`  ${formatRunbookCitation(runbook)}`), ...prefixLines('    ', runbook.text)] : [],
    ),
    ...section(
      translate('Similar incidents', '相似事件'),
      similar.flatMap((one) => prefixLines('  ', formatSimilarIncident(getLanguage(), one))),
    ),
  ];
}

function alertSection({ alerts, alertCount, firingCount }: IncidentDetail): OutputLine[] {
  const rows = alerts
    .toSorted((one, other) => Number(other.status === 'firing') - Number(one.status === 'firing'))
    .slice(0, ALERTS_SHOWN)
    .map(({ status, name, labels, annotations }) => [
      translateValue(status),
      name,
      labels.pod ?? labels.instance ?? '',
      `${getAlertSummary({ name, annotations })} ${getAlertDescription({ name, annotations })}`.trim(),
    ]);
  const left = alertCount - rows.length;
  const note =
    rows.length > 0
      ? translate(`  and ${left} more`, `  另有 ${left} 条`)
      : translate('  Its alerts are no longer stored.', '  它的告警已不再保存。');
  return section(
    translate(`Alerts: ${firingCount} of ${alertCount} firing`, `告警：${firingCount} 条触发中，共 ${alertCount} 条`),
    [...formatTable(rows, '  '), ...(left > 0 ? [note] : [])],
  );
}

function historySection({ id, history, historyTotal }: IncidentDetail): OutputLine[] {
  const rows = history
    .map((entry) => ({ ...entry, reason: localize(fromStoredReason(entry)) }))
    .map(({ at, from, to, reason, actor }) => [
      formatLocalTime(at),
      from === to ? '' : localize(INCIDENT_STATE_LABELS[to]),
      actor === 'dod-agent' || reason.includes(actor) ? reason : `${reason} (${actor})`,
    ]);
  const left = historyTotal - history.length;
  const earlier = translate(
    `  ${left} earlier ${left === 1 ? 'entry' : 'entries'}: dod show ${id} --all`,
    `  另有 ${left} 条更早的记录：dod show ${id} --all`,
  );
  return section(translate('History', '时间线'), [...(left > 0 ? [earlier] : []), ...formatTable(rows, '  ')]);
}

function undeliveredSection({ notifications }: IncidentDetail): OutputLine[] {
  const rows = notifications.flatMap(({ kind, deliveries }) =>
    deliveries.flatMap(({ channel, status, error }) =>
      status !== 'delivered' && error
        ? [
            [
              translate(`${kind} to ${channel}`, `发往 ${channel} 的${translateValue(kind)}`),
              translateLooseValue(status),
              error,
            ],
          ]
        : [],
    ),
  );
  return section(translate('Not delivered', '未送达'), formatTable(rows, '  '));
}

function modelSection({ id, diagnosis, modelUsage: { calls, tokens, cost } }: IncidentDetail): OutputLine[] {
  const price = cost > 0 ? translate(`, cost: ${cost.toFixed(4)}`, `，费用：${cost.toFixed(4)}`) : '';
  const toolCalls = diagnosis?.model?.steps.flatMap((step) => step.calls).length ?? 0;
  return section(
    translate('Models', '模型'),
    compact(
      calls > 0 &&
        translate(`  calls: ${calls}, tokens: ${tokens}${price}`, `  调用：${calls} 次，词元：${tokens}${price}`),
      toolCalls > 0 &&
        translate(
          `  tool calls: ${toolCalls}. To read what they gave: dod observations ${id}`,
          `  工具调用：${toolCalls} 次。查看结果：dod observations ${id}`,
        ),
    ),
  );
}

function nextCommands({ id, state, plan, decision, parentId, ackedBy }: IncidentDetail): string[][] {
  if (state === 'RESOLVED' || state === 'CLOSED') return [];
  if (plan?.status === 'proposed') {
    const onDuty = decision?.onDutyMayApprove ? translate(', or whoever is on duty', '或当前值班人') : '';
    return [
      [
        `dod approve ${id} --plan ${plan.id}`,
        translate(
          `# needs an ${decision?.requiredRole ?? 'admin'}${onDuty}`,
          `# 需要${translateValue(decision?.requiredRole ?? 'admin')}${onDuty}`,
        ),
      ],
      [`dod reject ${id}`, ''],
    ];
  }
  if (parentId) return [[`dod show ${parentId}`, translate('# the same fault, and its plan', '# 同一故障及其方案')]];
  if (['ANALYZING', 'AUTO_RESOLVING', 'EXECUTING_SOP'].includes(state))
    return [[`dod show ${id}`, translate('# again in a moment', '# 稍后再看')]];
  return compact(!ackedBy && [`dod ack ${id}`, translate('# take it, and stop the escalation', '# 认领并停止升级')], [
    `dod resolve ${id}`,
    translate('# once it is fixed', '# 修复之后'),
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
  const next = nextCommands(incident).map((words) => untranslated(`  ${words.join('  ')}`.trimEnd()));
  return [...parts.flatMap((part) => part(incident)), ...section(translate('Next', '下一步'), next)];
}
