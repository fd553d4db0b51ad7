import type { en } from './en.ts';

const STATUSES: Record<string, string> = {
  running: '执行中',
  waiting: '等待确认',
  succeeded: '成功',
  failed: '失败',
  cancelled: '已取消',
};

export const zh: typeof en = {
  heading: (name, intent, strategy, script) =>
    `${name}：${intent}，策略 ${strategy}${script ? `，脚本 ${script}` : ''}`,
  provided: (is) => (is ? '已提供' : '未提供'),
  steps: '步骤：',
  eachTarget: '逐台执行：',
  rollbackSteps: '回滚（每次都须单独确认）：',
  alreadyDone: '已完成',
  hostsLeft: (hosts) => `尚待处理的主机：${hosts}`,
  missing: (names) => `缺少必填参数：${names.join('、')}。`,
  onlyPreview: '这只是预演，没有执行任何操作。',
  checkpointFound: (path) => `之前的执行留有检查点。如要接着执行：dod resume --checkpoint ${path}`,

  askParameters: '按以上参数执行吗？',
  changed: '以下参数与检查点不一致：',
  askChanged: '沿用检查点的参数继续（keep），还是用新参数从头开始（restart）？',
  askStrategy: (from, why, to) => `${from} 不可用：${why}\n改用 ${to} 吗？`,
  offline: (hosts) => `已指定但不在线：${hosts}`,
  allOrNothing: '你要求全部主机都执行，否则都不执行。',
  askScope: (hosts) => `只对 ${hosts} 继续吗？`,
  askNoTargets: (online) => `没有可处理的主机。在线：${online}\n重新查询主机吗？`,
  askMarker: (step, marker) => `${step} 要求人工确认：${marker}\n继续吗？`,
  askInterrupted: (step, ip) =>
    `${ip ? `${ip} 上的 ` : ''}${step} 被中断，可能已经生效。请先核实：若已完成，请回答 done。是否重新执行？`,
  rollbackBegan: '回滚此前已经开始，可能已经生效。',
  rollbackAdvice: (stopFirst) => `建议回滚，${stopFirst ? '先' : '无需先'}停止应用（stopFirst=${stopFirst}）。`,
  askRollback: (what) => `回滚 ${what} 吗？`,
  askContinue: (ip, rollback, left) => `${ip} 失败（${rollback}）。继续处理其余 ${left} 台主机吗？`,
  askFailedTargets: (hosts) => `只剩下失败的主机：${hosts}\n重试吗？`,

  flowBegan: (name, by) => `${by} 已确认，${name} 开始执行`,
  hostBegan: (ip, index, total) => `${ip}，第 ${index} 台，共 ${total} 台`,
  started: (step) => `${step} 开始`,
  done: (what) => `${what} 完成`,
  waiting: (seconds, step, pending) =>
    pending ? `${step}：${pending}，${seconds} 秒后再查` : `${seconds} 秒后执行 ${step}`,
  failedAt: (step, reason) => `${step} 失败：${reason}`,
  warning: (text) => `另有失败：${text}`,
  checkFailed: (values, said) => (said ? `${said}（${values}）` : `返回了 ${values}`),
  notProduced: (name) => `没有返回 ${name}`,
  pollTimedOut: (limit, pending) => `${limit} 后仍未完成（${pending}）`,

  unavailable: (strategy, why) => `策略 ${strategy} 不可用：${why}`,
  stoppedBy: (by) => `${by} 终止了本次执行。`,
  overdue: (limit) => `已超过 ${limit} 的时限，在安全点停止。`,
  shadow: 'autonomy 为 shadow，不执行任何操作。',
  restored: '数据库已从备份恢复，备份中可能缺少已执行的步骤。请先核实再恢复执行。',
  unwatched: {
    waiting: (name, id, question) => `${name} 正在等待人工确认，请运行 "dod resume ${id}"。${question}`,
    failed: (name, id, reason) => `${name} 执行失败，详见 "dod runs ${id}"。${reason}`,
  },
  allDone: '所有步骤均已完成。',
  online: (count) => `在线主机：${count} 台`,
  tally: ({ online, targets, succeeded, failed, skipped, rolledBack }) =>
    `主机：在线 ${online}，目标 ${targets}，成功 ${succeeded}，失败 ${failed}，跳过 ${skipped}，已回滚 ${rolledBack}。`,
  outcome: (id, status, resumed) => `${id}：${STATUSES[status] ?? status}${resumed ? '（续跑）' : ''}`,
};
