// What the bot says about commands and clicks.

import { COMMAND_EXAMPLES, COMMAND_VERBS, formatChineseDuration } from '@dod/answers';
import type { IncidentState } from '@dod/lifecycle';
import type { IncidentCommand } from '@dod/questions';
import { formatDuration, type Refusal, type RefusalCode, type Text, text } from '@dod/runtime';

type Kind = IncidentCommand['kind'];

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
      `这条指令晚到了${formatChineseDuration(ms)}，情况可能已有变化。请重新查看后再操作。`,
    ),
  unknownButton: text(
    'That button is not from a card that I have on record. Type the command instead: see help.',
    '这个按钮不属于我记录中的卡片。请改发文字指令，详见“帮助”。',
  ),
  noneOpen: (name?: string) =>
    text(
      name ? `No open incident matches "${name}".` : 'No incident is open.',
      name ? `没有与“${name}”相符的未结束事件。` : '当前没有未结束的事件。',
    ),
  whichToActOn: (kind: Kind) =>
    text(
      `Which incident do you want to ${COMMAND_VERBS[kind].en}? Answer with its id.`,
      `要${COMMAND_VERBS[kind]['zh-CN']}的是哪个事件？请回复编号。`,
    ),
  giveAUnit: (kind: Kind) =>
    text(
      `For how long? Give a unit, as in: ${COMMAND_EXAMPLES[kind].en}`,
      `多长时间？请带上单位，例如：${COMMAND_EXAMPLES[kind]['zh-CN']}`,
    ),
  assignToWhom: text(
    `To whom? Say, for example: ${COMMAND_EXAMPLES.assign.en}`,
    `转给谁？例如：${COMMAND_EXAMPLES.assign['zh-CN']}`,
  ),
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
      `已将 ${id} 推迟${formatChineseDuration(ms)}，到时若未结束会再次通知。`,
    ),
  silenced: (id: string, ms: number, silence: string) =>
    text(
      `Silenced the alerts of ${id} for ${formatDuration(ms)}. To end that early: dod silence end ${silence}`,
      `已静默 ${id} 的告警${formatChineseDuration(ms)}。提前结束：dod silence end ${silence}`,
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
  giveFeedback: text('give feedback', '提交反馈'),
  stillLooking: text('Looking into it. The answer will follow here.', '正在排查，结果稍后会发在这里。'),
  unanswered: (why: Text) => text(`I could not answer that. ${why.en}`, `暂时无法回答。${why['zh-CN']}`),
  tooLong: (most: number) => text(`A question has at most ${most} characters.`, `问题最多 ${most} 个字符。`),
};
