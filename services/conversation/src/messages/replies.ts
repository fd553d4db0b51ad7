// What the bot says about incidents.
import type { IncidentState } from '@dod/lifecycle';
import { formatDuration, type Refusal, type RefusalCode, type Text, text } from '@dod/runtime';
import type { OnCallEmailsByLevel } from '@dod/teams';
import type { IncidentCommand } from '../intents/intent.ts';

type Kind = IncidentCommand['kind'];

const chineseDuration = (ms: number): string =>
  formatDuration(ms).replace('d', '天').replace('h', '小时').replace('m', '分钟').replace('s', '秒');

const VERBS: Record<Kind, Text> = {
  ack: text('ack', '认领'),
  assign: text('assign', '转交'),
  snooze: text('snooze', '推迟'),
  silence: text('silence', '静默'),
  escalate: text('escalate', '升级'),
  resolve: text('resolve', '标记为已解决'),
  reject: text('reject', '拒绝'),
  approve: text('approve', '批准'),
};

const EXAMPLES: Record<Kind, Text> = {
  ...VERBS,
  assign: text('assign oncall@example.com', '转给 oncall@example.com'),
  snooze: text('snooze 30m', '推迟30分钟'),
  silence: text('silence 2h', '静默2小时'),
};

/** Only the Chinese reply names the kind of refusal, because the reason after it may quote English. */
const CHINESE_REFUSAL_PREFIXES: Record<RefusalCode, string> = {
  invalid: '请求无效',
  unauthenticated: '身份未经验证',
  forbidden: '你没有权限',
  not_found: '找不到对象',
  conflict: '当前情况不允许',
  too_large: '内容过大',
};

export const messages = {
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
      'Anywhere: who is on duty, diagnose shop/cart, or any question. Open with ask for a full diagnosis',
      '随时可问：谁在值班、诊断 shop/cart，或任何问题；以“提问：”开头则做完整诊断',
    ),
  ],
  notUnderstood: text(
    'I did not understand that, and changed nothing. Try status, why, who is on duty, or help.',
    '我没有理解，也没有做任何改动。可以试试：状态、为什么、谁在值班、帮助。',
  ),
  onlyMentioned: (kind: Kind) =>
    text(
      `I changed nothing: I act only on a plain command. If you want it done, say: ${EXAMPLES[kind].en}`,
      `我没有做任何改动，只有明确的指令才会执行。如需执行，请发送：${EXAMPLES[kind]['zh-CN']}`,
    ),
  refused: ({ code, text: why }: Refusal) =>
    text(`Not done. ${why.en}`, `未执行：${CHINESE_REFUSAL_PREFIXES[code]}。${why['zh-CN']}`),
  unconfirmed: (why: Text) =>
    text(
      `I could not finish that. ${why.en} Check with status before you repeat a command.`,
      `这次请求没有完成。${why['zh-CN']} 重发指令前，请先发送“状态”核对。`,
    ),
  seeTheLog: text('The log has the cause.', '原因见日志。'),
  interrupted: text('I was interrupted.', '处理过程被中断。'),
  unidentified: (why: string) =>
    text(`I cannot tell who you are, so I did nothing. ${why}`, `无法确认你的身份，因此没有执行。${why}`),
  outsider: text(
    'Not done. Someone from outside the organisation pressed a button, and only its members may.',
    '未执行：按钮是组织以外的人点击的，只有组织成员可以操作。',
  ),
  tooLate: (ms: number) =>
    text(
      `It reached me ${formatDuration(ms)} late, and things may have changed. Look again, then repeat it.`,
      `这条指令晚到了${chineseDuration(ms)}，情况可能已有变化。请重新查看后再操作。`,
    ),
  unknownButton: text(
    'That button is not from a card that I have on record. Type the command instead: see help.',
    '这个按钮不属于我记录中的卡片。请改发文字指令，详见“帮助”。',
  ),
  noIncident: (id: string) => text(`There is no incident ${id}.`, `没有事件 ${id}。`),
  noneOpen: (name?: string) =>
    text(
      name ? `No open incident matches "${name}".` : 'No incident is open.',
      name ? `没有与“${name}”相符的未结束事件。` : '当前没有未结束的事件。',
    ),
  whichToActOn: (kind: Kind) =>
    text(
      `Which incident do you want to ${VERBS[kind].en}? Answer with its id.`,
      `要${VERBS[kind]['zh-CN']}的是哪个事件？请回复编号。`,
    ),
  whichToExplain: text('Which incident do you mean? Say why and its id.', '你问的是哪个事件？请发送“为什么”加上编号。'),
  giveAUnit: (kind: Kind) =>
    text(
      `For how long? Give a unit, as in: ${EXAMPLES[kind].en}`,
      `多长时间？请带上单位，例如：${EXAMPLES[kind]['zh-CN']}`,
    ),
  assignToWhom: text(`To whom? Say, for example: ${EXAMPLES.assign.en}`, `转给谁？例如：${EXAMPLES.assign['zh-CN']}`),
  unknownPerson: (name: string) =>
    text(`I cannot tell who ${name} is. Give their email address.`, `无法确定 ${name} 是谁，请提供邮箱地址。`),
  nameThePlan: text(
    'Nothing is approved yet. Press Approve on the card, or name the plan.',
    '尚未批准。请点击卡片上的按钮，或写明方案编号。',
  ),
  noPlan: (id: string) => text(`${id} has no plan that waits for approval.`, `${id} 没有等待批准的方案。`),
  acked: (id: string) =>
    text(`Acknowledged ${id}. It is yours, and escalation stops for 4 hours.`, `已认领 ${id}，4 小时内不再升级。`),
  assigned: (id: string, email: string) => text(`Assigned ${id} to ${email}.`, `已将 ${id} 转给 ${email}。`),
  assigneeIsViewer: (email: string) =>
    text(
      `${email} may only read it, and cannot acknowledge it. Give them a role under users.`,
      `${email} 只有查看权限，无法认领。请在 users 中为其配置角色。`,
    ),
  snoozed: (id: string, ms: number) =>
    text(
      `Snoozed ${id} for ${formatDuration(ms)}. If it is still open then, I will say so.`,
      `已将 ${id} 推迟${chineseDuration(ms)}，到时若未结束会再次通知。`,
    ),
  silenced: (id: string, ms: number, silence: string) =>
    text(
      `Silenced the alerts of ${id} for ${formatDuration(ms)}. To end that early: dod silence end ${silence}`,
      `已静默 ${id} 的告警${chineseDuration(ms)}。提前结束：dod silence end ${silence}`,
    ),
  silenceComment: text('Silenced from chat.', '通过聊天静默。'),
  escalatedByPolicy: (id: string) =>
    text(`Escalated ${id} by its team's escalation policy.`, `已按团队的升级策略升级 ${id}。`),
  escalated: (id: string, state: IncidentState) =>
    text(
      `Escalated ${id}${state === 'EVENT_CREATED' ? ' to the team lead' : ' to the person responsible'}.`,
      `已将 ${id} 升级给${state === 'EVENT_CREATED' ? '团队负责人' : '当前处理人'}。`,
    ),
  resolved: (id: string) => text(`Resolved ${id}.`, `已将 ${id} 标记为已解决。`),
  rejected: (id: string) => text(`Rejected the plan of ${id}. It will not run.`, `已拒绝 ${id} 的方案，它不会执行。`),
  approved: (id: string, plan: string) => text(`Approved ${plan} for ${id}.`, `已批准 ${id} 的方案 ${plan}。`),
  feedbackRecorded: (id: string) => text(`Your feedback on ${id} is recorded.`, `已记录你对 ${id} 的反馈。`),
  askForFix: text('To add what fixed it, write: fix: ...', '如需补充解决方法，请回复：修复：……'),
  noteTooLong: (most: number) =>
    text(
      `A cause or a fix has at most ${most} characters. Shorten it, and send it again.`,
      `原因或解决方法最多 ${most} 个字符，请精简后重新发送。`,
    ),
  sameFeedback: text('You have already given that feedback.', '你已经提交过同样的反馈。'),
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
  open: (count: number) => text(`Open incidents: ${count}`, `共有 ${count} 个未结束的事件：`),
  andMore: (count: number) => text(`and ${count} more`, `另有 ${count} 个`),
  age: (ms: number, firing: number, all: number) =>
    text(
      `Opened ${formatDuration(ms)} ago. Alerts firing: ${firing} of ${all}.`,
      `${chineseDuration(ms)}前开始。${all} 条告警中有 ${firing} 条仍在触发。`,
    ),
  unowned: text('Nobody has acknowledged it.', '尚无人认领。'),
  ownedBy: (name: string) => text(`Acknowledged by ${name}.`, `${name} 已认领。`),
  assignedTo: (email: string) => text(`Assigned to ${email}.`, `已转给 ${email}。`),
  snoozedFor: (ms: number) => text(`Snoozed for another ${formatDuration(ms)}.`, `推迟还剩${chineseDuration(ms)}。`),
  silencedFor: (ms: number) => text(`Silenced for another ${formatDuration(ms)}.`, `静默还剩${chineseDuration(ms)}。`),
  linkedTo: (id: string) =>
    text(`${id} has the same cause, and speaks for it.`, `与 ${id} 原因相同，请在该事件中处理。`),
  cause: (cause: string) => text(`Cause: ${cause}`, `原因：${cause}`),
  latest: (ms: number, event: Text) =>
    text(`Latest, ${formatDuration(ms)} ago: ${event.en}`, `最新进展（${chineseDuration(ms)}前）：${event['zh-CN']}`),
  plan: (actions: Text, risk = text('unknown', '未知')) =>
    text(`Plan: ${actions.en} (risk: ${risk.en})`, `方案：${actions['zh-CN']}（风险：${risk['zh-CN']}）`),
  giveFeedback: text('give feedback', '提交反馈'),
  toApprove: (plan: string) => text(`To run it, say: approve ${plan}`, `如需执行，请发送：批准 ${plan}`),
  notDiagnosed: text('It has no diagnosis yet.', '还没有诊断结果。'),
  stillLooking: text('Looking into it. The answer will follow here.', '正在排查，结果稍后会发在这里。'),
  unanswered: (why: Text) => text(`I could not answer that. ${why.en}`, `暂时无法回答。${why['zh-CN']}`),
  tooLong: (most: number) => text(`A question has at most ${most} characters.`, `问题最多 ${most} 个字符。`),
  giveAPath: text(
    'To have a workload looked at, give its namespace, as in: diagnose shop/cart',
    '如需检查某个工作负载，请带上命名空间，例如：诊断 shop/cart',
  ),
  past: (count: number) => text(`Past incidents that match: ${count}`, `相符的历史事件：${count} 个`),
  noPast: text('No past incident matches.', '没有相符的历史事件。'),
  fixedBy: (actions: string) => text(`Fixed by: ${actions}`, `修复方法：${actions}`),
  ended: (ms: number, how: Text) =>
    text(`Ended ${formatDuration(ms)} ago: ${how.en}`, `${chineseDuration(ms)}前结束：${how['zh-CN']}`),
  onRecord: text('This is what I have on record.', '以下是我记录中的内容。'),
  runbook: (alert: string, url: string) => text(`Runbook for ${alert}: ${url}`, `${alert} 的处理手册：${url}`),
  nothingKnown: text(
    'Nothing that I have matches. dod kb add indexes more runbooks.',
    '没有找到相符的内容。可以用 dod kb add 添加更多手册。',
  ),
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
