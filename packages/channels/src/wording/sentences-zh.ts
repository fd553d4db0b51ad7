// Sentences that other services record or refuse with, in Chinese. `{1}` stands for a name, a number or a term.

export const TERMS: Record<string, string> = {
  low: '低',
  medium: '中',
  high: '高',
  critical: '极高',
  proposed: '待定',
  approved: '已批准',
  rejected: '已拒绝',
  lapsed: '已失效',
};

/** What completes "It takes an operator to …". */
export const DEEDS: Record<string, string> = {
  'approve a plan': '批准方案',
  'reject a plan': '拒绝方案',
  'ack an incident': '认领事件',
  'assign an incident': '转交事件',
  'snooze an incident': '推迟呼叫',
  'escalate an incident': '升级事件',
  'resolve an incident': '将事件标记为解决',
  'close an incident': '关闭事件',
  'silence alerts': '静默告警',
  'give feedback': '提交反馈',
  'ask for a fix': '请求修复',
  'ask for a run': '发起执行',
  'cancel a run': '取消执行',
  'approve a command': '批准命令',
  'reject a command': '拒绝命令',
};

const DECISIONS = {
  'The score of {1} is {2} risk.': '评分 {1} 属于{2:term}风险。',
  'Any {1} is at least {2} risk.': '{1} 至少是{2:term}风险。',
  'The rule {1} lowers {2} to low risk.': '规则 {1} 把 {2} 降为低风险。',
  'The force-escalate rule {1} matches.': '命中强制升级规则 {1}。',
  'The team crossed a limit, and has fallen back to approve.': '团队超出了限值，已退回 approve。',
  'Autonomy is shadow: the decision is recorded, and nothing runs.': '自治级别为 shadow：只记录决策，不执行任何操作。',
  'Autonomy is approve: every change waits for a person.': '自治级别为 approve：每项变更都须人工批准。',
  'Autonomy is {1}: a low-risk plan runs unattended.': '自治级别为 {1}：低风险方案自动执行。',
  'Autonomy is {1}: a {2}-risk plan waits for a person.': '自治级别为 {1}：{2:term}风险方案须人工批准。',
  'Autonomy is medium: the plan runs {1} after its card is delivered, unless someone objects.':
    '自治级别为 medium：若无人反对，方案在卡片送达 {1} 后执行。',

  'An undo always waits for a person.': '撤销一律须人工批准。',
  "A model's proposal always waits for a person.": '模型提出的方案一律须人工批准。',
  'Argo CD or Flux manages the target.': '目标由 Argo CD 或 Flux 管理。',
  'The target has had its {1} unattended changes for the day.': '该目标一天内的 {1} 次自动变更已用完。',
  'The budget of {1} unattended changes an hour is spent.': '每小时 {1} 次的自动变更额度已用完。',
  '{1} paused unattended changes.': '{1} 暂停了自动变更。',
  '{1} owns the incident.': '{1} 已认领此事件。',
  'The incident is assigned to {1}.': '此事件已指派给 {1}。',
  'The incident is snoozed.': '此事件的呼叫已推迟。',
  'Its alerts are silenced.': '其告警已静默。',
  'None of its alerts is firing.': '其告警均未在触发。',
  'There was an outage during the time to object.': '异议期内服务曾经中断。',

  'No cause was found.': '未找到根因。',
  'The confidence, {1}, is under {2}.': '置信度 {1} 低于 {2}。',
  'No safe fix is known for this cause.': '此根因没有已知的安全修复方法。',
  'The usual fix is no longer offered: it failed {1} of its {2} runs for this fault.':
    '不再提供常用的修复方法：它对此故障执行了 {2} 次，失败 {1} 次。',
  'Plans are switched off for this team.': '此团队已关闭方案功能。',
  'A person has rejected this plan.': '此方案已被人拒绝。',
  '{1} has the same root cause, and carries the plan.': '{1} 根因相同，方案在该事件中。',
  'The model gave no answer within 5 minutes, so the report from code stands.':
    '模型 5 分钟内没有答复，以规则得出的报告为准。',
};

const PLANS = {
  '{1} has no plan.': '{1} 没有方案。',
  'That is not the present plan of {1}, which is {2}.': '这不是 {1} 当前的方案，当前方案是 {2}。',
  'Read it, then decide.': '请先查看，再做决定。',
  'The plan has lapsed; {1} is {2}.': '方案已失效，{1} 的状态是 {2}。',
  'The plan was already {1}; {2} is {3}.': '方案{1:term}，{2} 的状态是 {3}。',
  'The approval was held up for too long to count.': '这次批准延误太久，不再有效。',
  'Look again, then decide.': '请重新查看，再做决定。',
  'This plan is {1} risk, so it takes an admin.': '此方案为{1:term}风险，须由 admin 批准。',
  'This plan is {1} risk, so it takes an admin, or whoever is on duty for {2}.':
    '此方案为{1:term}风险，须由 admin 或 {2} 的值班人员批准。',
  '{1} is an operator.': '{1} 的角色是 operator。',
  'Autonomy is shadow, so nothing runs.': '自治级别为 shadow，不执行任何操作。',
  'Set it to approve first.': '请先将其设为 approve。',
  'The plan has lapsed, and nothing was changed.': '方案已失效，没有做任何变更。',
  'Someone else has changed the target since the plan was made.': '方案生成后，目标已被他人修改。',
  'A change is already under way.': '已有变更正在执行。',
  "The agent's time is over, so its step has lapsed.": '修复代理已超时，这一步已失效。',
};

const INCIDENTS = {
  'It takes an {1} to {2} a run of {3}, and the role of {4} is {5}.':
    '对 {3} 的执行做 {2} 操作需要 {1} 角色，而 {4} 的角色是 {5}。',
  'It takes an {1} to {2}, and the role of {3} is {4}.': '{2:deed}需要 {1} 角色，而 {3} 的角色是 {4}。',
  'There is no incident {1}.': '没有事件 {1}。',
  'The incident is already {1}.': '事件的状态已经是 {1}。',
  'The incident is {1}, and {2} needs one of {3}.': '事件的状态是 {1}，而 {2} 要求状态为 {3} 之一。',
  'The incident is {1}, and no longer runs this plan.': '事件的状态是 {1}，不再执行此方案。',
  'The incident is {1}.': '事件的状态是 {1}。',
  'Resolve it first, or reject its plan.': '请先将其标记为解决，或拒绝其方案。',
  '{1} speaks for this incident.': '此事件已并入 {1} 处理。',
  'Use that one.': '请对该事件操作。',
  '{1} has already acknowledged it.': '{1} 已经认领。',
  'A snooze of this {1} incident lasts from 1m to {2}.': '{1} 级别的事件可推迟 1m 到 {2}。',
  'A silence must end within a year.': '静默须在一年内结束。',
};

const RUNS = {
  'There is no run {1}.': '没有执行记录 {1}。',
  'See dod runs.': '请用 dod runs 查看。',
  '{1} is not waiting for an answer: its status is {2}.': '{1} 没有在等待答复，其状态是 {2}。',
  '{1} now waits at question {2}.': '{1} 现在等待的是第 {2} 个问题。',
  'Read it, then answer.': '请先查看，再作答。',
  'The answer to this question is one of: {1}.': '这个问题的答案只能是：{1}。',
  '{1} has already ended: its status is {2}.': '{1} 已经结束，其状态是 {2}。',
  '{1} has taken over from {2}.': '{1} 已接替 {2}。',
  'Resume that one.': '请恢复那一次执行。',
  'Command {1} is not waiting: its status is {2}.': '命令 {1} 没有在等待批准，其状态是 {2}。',
  'Command {1} cannot run.': '命令 {1} 不能运行。',
};

/** The first that fits is used. */
export const SENTENCES: Record<string, string> = { ...DECISIONS, ...PLANS, ...INCIDENTS, ...RUNS };
