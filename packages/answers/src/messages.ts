import type { IncidentState } from '@dod/lifecycle';
import type { IncidentCommand } from '@dod/questions';
import { formatDuration, type Text, text } from '@dod/runtime';
import type { OnCallEmailsByLevel } from '@dod/teams';

type Kind = IncidentCommand['kind'];

export const formatChineseDuration = (ms: number): string =>
  formatDuration(ms).replace('d', '天').replace('h', '小时').replace('m', '分钟').replace('s', '秒');

export const COMMAND_VERBS: Record<Kind, Text> = {
  ack: text('ack', '认领'),
  assign: text('assign', '转交'),
  snooze: text('snooze', '推迟'),
  silence: text('silence', '静默'),
  escalate: text('escalate', '升级'),
  resolve: text('resolve', '标记为已解决'),
  reject: text('reject', '拒绝'),
  approve: text('approve', '批准'),
};

export const COMMAND_EXAMPLES: Record<Kind, Text> = {
  ...COMMAND_VERBS,
  assign: text('assign oncall@example.com', '转给 oncall@example.com'),
  snooze: text('snooze 30m', '推迟30分钟'),
  silence: text('silence 2h', '静默2小时'),
};

export const recordMessages = {
  help: [
    text("In an incident's thread, or with its id such as INC-12:", '在事件的话题里发送，或带上 INC-12 这样的编号：'),
    text('status: where it stands. Elsewhere, all that is open', '状态：当前进展；在别处发送则列出所有未结束的事件'),
    text('why: the cause and its evidence', '为什么：原因和证据'),
    text(
      'history, runbook: earlier incidents, and what the runbooks say',
      '历史、手册：以往的事件和告警附带的处理手册',
    ),
    text('ack: take it', '认领：由你接手'),
    text('assign oncall@example.com: hand it over, with a page', '转给 oncall@example.com：转交并呼叫对方'),
    text('snooze 30m: hold its pages back', '推迟30分钟：暂停呼叫'),
    text('silence 2h: silence its alerts', '静默2小时：静默它的告警'),
    text('escalate: page the next person now', '升级：立即呼叫下一位负责人'),
    text('approve and the id of the plan, or reject', '批准（加上方案编号）、拒绝'),
    text('resolve: what fixed it', '标记为已解决：处理方法'),
    text(
      'deploy PAM Node 2.0.5 to HET, or another of: procedures. Then confirm, cancel or resume',
      '把 PAM Node 2.0.5 部署到 HET（其他见：列出流程）。之后可回复确认、取消或继续',
    ),
    text(
      'cover shop for 8h, or put oncall@example.com on call for shop for 2d: an override. It starts now, unless you add: from tomorrow 09:00',
      '替班 shop 8小时，或 oncall@example.com 替班 shop 2天：立即开始替班，也可加上开始时间，如 明天9点',
    ),
    text(
      'Anywhere: who is on duty, what is wrong in shop, how do I fix it, which pods are failing, top pods by memory',
      '随时可问：谁在值班、shop 有什么问题、怎么修复、哪些 pod 异常、集群的 CPU 使用率',
    ),
  ],
  onlyMentioned: (kind: Kind) =>
    text(
      `I changed nothing: I act only on a plain command. If you want it done, say: ${COMMAND_EXAMPLES[kind].en}`,
      `我没有做任何改动，只有明确的指令才会执行。如需执行，请发送：${COMMAND_EXAMPLES[kind]['zh-CN']}`,
    ),
  noIncident: (id: string) => text(`There is no incident ${id}.`, `没有事件 ${id}。`),
  states: {
    NEW: text('new', '新建'),
    ANALYZING: text('being diagnosed', '诊断中'),
    WAITING_CONFIRM: text('waiting for approval', '等待批准'),
    AUTO_RESOLVING: text('being fixed', '修复中'),
    EXECUTING_SOP: text('running an SOP', '正在执行 SOP'),
    DOD_NOTIFIED: text('needs a person', '需要人工处理'),
    EVENT_CREATED: text('escalated to the last step', '已升级到最后一级'),
    FAILED: text('diagnosis failed', '诊断失败'),
    RESOLVED: text('resolved', '已解决'),
    CLOSED: text('closed', '已关闭'),
  } satisfies Record<IncidentState, Text>,
  open: (count: number, narrowed: string) =>
    text(
      `Open incidents${narrowed && ` (${narrowed})`}: ${count || 'none'}`,
      `未结束的事件${narrowed && `（${narrowed}）`}：${count} 个`,
    ),
  whichToExplain: text('Which incident do you mean? Answer with its id.', '你问的是哪个事件？请回复编号。'),
  welcome: text('Any time.', '不客气。'),
  nameUnchecked: (name: string) =>
    text(
      `I could not read the cluster, so I do not know whether "${name}" exists.`,
      `无法读取集群，因此不能确定“${name}”是否存在。`,
    ),
  noOwner: (place: string) => text(`No team owns ${place}.`, `没有团队负责 ${place}。`),
  noChanges: text('I saw no change in the last two hours.', '最近两小时内没有发现变更。'),
  nothingElseAffected: text('I saw no effect on any other workload.', '没有发现其他工作负载受到影响。'),
  andMore: (count: number) => text(`and ${count} more`, `另有 ${count} 个`),
  age: (ms: number, firing: number, all: number) =>
    text(
      `Opened ${formatDuration(ms)} ago. Alerts firing: ${firing} of ${all}.`,
      `${formatChineseDuration(ms)}前开始。${all} 条告警中有 ${firing} 条仍在触发。`,
    ),
  unowned: text('Nobody has acknowledged it.', '尚无人认领。'),
  ownedBy: (name: string) => text(`Acknowledged by ${name}.`, `${name} 已认领。`),
  assignedTo: (email: string) => text(`Assigned to ${email}.`, `已转给 ${email}。`),
  snoozedFor: (ms: number) =>
    text(`Snoozed for another ${formatDuration(ms)}.`, `推迟还剩${formatChineseDuration(ms)}。`),
  silencedFor: (ms: number) =>
    text(`Silenced for another ${formatDuration(ms)}.`, `静默还剩${formatChineseDuration(ms)}。`),
  linkedTo: (id: string) =>
    text(`${id} has the same cause, and speaks for it.`, `与 ${id} 原因相同，请在该事件中处理。`),
  cause: (cause: string) => text(`Cause: ${cause}`, `原因：${cause}`),
  latest: (ms: number, event: Text) =>
    text(
      `Latest, ${formatDuration(ms)} ago: ${event.en}`,
      `最新进展（${formatChineseDuration(ms)}前）：${event['zh-CN']}`,
    ),
  plan: (actions: Text, risk = text('unknown', '未知')) =>
    text(`Plan: ${actions.en} (risk: ${risk.en})`, `方案：${actions['zh-CN']}（风险：${risk['zh-CN']}）`),
  toApprove: (plan: string) => text(`To run it, say: approve ${plan}`, `如需执行，请发送：批准 ${plan}`),
  notDiagnosed: text('It has no diagnosis yet.', '还没有诊断结果。'),
  past: (count: number, about: string) =>
    text(
      `Past incidents${about && ` (${about})`}: ${count || 'none'}`,
      `历史事件${about && `（${about}）`}：${count} 个`,
    ),
  fixedBy: (actions: string) => text(`Fixed by: ${actions}`, `修复方法：${actions}`),
  ended: (ms: number, how: Text) =>
    text(`Ended ${formatDuration(ms)} ago: ${how.en}`, `${formatChineseDuration(ms)}前结束：${how['zh-CN']}`),
  onRecord: (ids: string) => text(`This is what I have on record for ${ids}.`, `以下是记录中与 ${ids} 有关的内容。`),
  runbook: (alert: string, url: string) => text(`Runbook for ${alert}: ${url}`, `${alert} 的处理手册：${url}`),
  onDutyNow: text('On duty now:', '当前值班：'),
  duty: (team: string, { primary, secondary }: OnCallEmailsByLevel, lead?: string) =>
    text(
      `${team}: ${primary ?? 'nobody'}${secondary ? `, secondary ${secondary}` : ''}${lead ? ` (lead: ${lead})` : ''}`,
      `${team}：${primary ?? '无人值班'}${secondary ? `，副值班 ${secondary}` : ''}${lead ? `（负责人：${lead}）` : ''}`,
    ),
  noTeams: (paged: string[]) =>
    text(
      `No team is configured, so there is no rota. Pages go to: ${paged.join(', ') || 'nobody'}`,
      `尚未配置团队，因此没有值班表。呼叫会发给：${paged.join('、') || '无人'}`,
    ),
};
