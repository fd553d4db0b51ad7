import type { Severity } from '@dod/alerts';
import type { IncidentButton } from '@dod/channels';
import { FINDING_SEVERITY_LABELS, type FindingSeverity } from '@dod/investigation';
import { INCIDENT_STATE_LABELS } from '@dod/lifecycle/state-labels';
import { RISK_LEVEL_LABELS, type RiskLevel } from '@dod/policy';
import { type Text, text } from '@dod/runtime';
import type { PlanPayload } from '../../notification-payload.ts';

const PLAN_STATUSES: Record<PlanPayload['status'], Text> = {
  proposed: text('proposed', '待定'),
  approved: text('approved', '已批准'),
  rejected: text('rejected', '已拒绝'),
  lapsed: text('lapsed', '已失效'),
};

export const messages = {
  severities: {
    critical: text('🔴 Critical', '🔴 严重'),
    warning: text('🟠 Warning', '🟠 警告'),
    info: text('🔵 Info', '🔵 提示'),
  } satisfies Record<Severity, Text>,
  states: INCIDENT_STATE_LABELS,
  awaitsClear: text('Applied, waiting for the alert to clear', '已执行，等待告警消除'),
  buttons: {
    approve: text('Approve', '批准'),
    reject: text('Reject', '拒绝'),
    ack: text('Acknowledge', '认领'),
    helpful: text('Helpful', '有帮助'),
    incorrect: text('Incorrect', '诊断有误'),
  } satisfies Record<IncidentButton['act'], Text>,
  open: text('Open the dashboard', '打开控制台'),
  onDuty: (who: string) => text(`On duty: ${who}`, `值班：${who}`),
  assignedTo: (who: string) => text(`Assigned to ${who}`, `已指派给 ${who}`),
  ackedBy: (who: string) => text(`Acknowledged by ${who}`, `${who} 已认领`),
  alerts: (firing: number, total: number) =>
    text(`Alerts: ${firing} of ${total} firing`, `告警：共 ${total} 条，${firing} 条仍在触发`),
  alertStatuses: {
    resolved: text('resolved', '已恢复'),
    expired: text('expired', '已过期'),
    silenced: text('silenced', '已静默'),
  },
  value: (value: string) => text(`Value: ${value}`, `当前值：${value}`),
  graph: (url: string) => text(`Graph: ${url}`, `图表：${url}`),
  graphInDashboard: text('The link to the graph is in the dashboard.', '图表链接见控制台。'),
  cause: (percent: number) => text(`🔍 Cause (confidence ${percent}%)`, `🔍 根因（置信度 ${percent}%）`),
  agent: {
    running: text('Agent: running an approved change.', '修复代理：正在执行已批准的变更。'),
    choosing: text('Agent: a model is choosing the next change.', '修复代理：模型正在选择下一步变更。'),
    proposing: text(
      'Agent: a model chose the next change. Its quote was checked; its reasoning was not.',
      '修复代理：模型已选出下一步变更。引文已核对，推理未经验证。',
    ),
    success: text('Agent: success.', '修复代理：成功（success）。'),
    needs_followup: text(
      'Agent: needs_followup. A person has to go on from here.',
      '修复代理：需要人工跟进（needs_followup）。',
    ),
    failed: text('Agent: failed. It proposes nothing more.', '修复代理：失败（failed），不再提出变更。'),
    timeout: text('Agent: timeout. It proposes nothing more.', '修复代理：超时（timeout），不再提出变更。'),
  },
  byModel: text(
    'A model found this. Its quotes were checked; its reasoning was not.',
    '此结论由模型得出。引文已核对，推理未经验证。',
  ),
  noCause: text('🔍 No cause was found', '🔍 未找到根因'),
  impact: (what: string, outage: boolean, severity?: FindingSeverity) =>
    text(
      `Impact${severity ? ` (${FINDING_SEVERITY_LABELS[severity].en})` : ''}: ${what}${outage ? ' (nothing is ready)' : ''}`,
      `影响范围${severity ? `（${FINDING_SEVERITY_LABELS[severity]['zh-CN']}）` : ''}：${what}${outage ? '（没有就绪的实例）' : ''}`,
    ),
  changes: text('What changed:', '最近的变更：'),
  evidence: text('Evidence:', '证据：'),
  proposed: text('🛠 Proposed change', '🛠 建议的变更'),
  decided: (status: PlanPayload['status']) =>
    text(`🛠 Change (${status})`, `🛠 变更（${PLAN_STATUSES[status]['zh-CN']}）`),
  absent: text('(not set)', '（未设置）'),
  tooLong: text(
    'The change is too long to show here in full. Read it in the dashboard before you decide.',
    '变更太长，这里无法完整显示。请先在控制台查看，再做决定。',
  ),
  runsByItself: (wait: string) =>
    text(
      `It runs by itself ${wait} after it is announced, unless someone rejects it.`,
      `若无人拒绝，将在通知 ${wait} 后自动执行。`,
    ),
  needsApproval: text('Nothing changes until someone approves.', '批准之前不会有任何变更。'),
  risk: (level: RiskLevel, score: number) =>
    text(`⚖️ Risk: ${level} (${score} of 100)`, `⚖️ 风险：${RISK_LEVEL_LABELS[level]['zh-CN']}（${score}/100）`),
  factors: (factors: string[]) => text(`• ${factors.join('. ')}.`, `• ${factors.join('；')}。`),
  requiredRole: (role: string) => text(`Role needed to approve: ${role}`, `批准所需角色：${role}`),
  nextSteps: text('✅ Next steps', '✅ 建议步骤'),
  similar: text('🕘 Similar incidents', '🕘 相似的历史事件'),
  references: text('📚 References', '📚 参考资料'),
  ticket: (url: string) => text(`Ticket: ${url}`, `工单：${url}`),
  howToAck: (id: string) =>
    text(`To take it and stop these pages, send me: ack ${id}`, `要认领并停止呼叫，请给我发送：ack ${id}`),
  pages: (count: number) => text(`🚨 ${count} incidents need you`, `🚨 ${count} 个事件需要你处理`),
  news: (count: number) => text(`News of ${count} ${count === 1 ? 'incident' : 'incidents'}`, `${count} 个事件的动态`),
  more: (count: number) => text(`… and ${count} more`, `…另有 ${count} 项`),
  shiftBegins: (team: string, from: string) =>
    text(`You are now on duty for ${team}, after ${from}.`, `现在由你接替 ${from}，为 ${team} 值班。`),
  openIncidents: (count: number) => text(`Open incidents: ${count}`, `未结事件：${count}`),
  waitingApprovals: (count: number) => text(`Waiting for approval: ${count}`, `等待批准：${count}`),
  endingSilences: (count: number) => text(`Silences that end within a day: ${count}`, `一天内到期的静默：${count}`),
  endsIn: (wait: string) => text(`ends in ${wait}`, `${wait} 后到期`),
  greeting: (id: string) =>
    text(
      `This group's id is ${id}\nTo get incidents here, give it as seatalk.default_group, or as a team's channel.`,
      `本群的 ID 是 ${id}\n要在这里接收事件，请把它填入 seatalk.default_group 或团队的 channel。`,
    ),
};
