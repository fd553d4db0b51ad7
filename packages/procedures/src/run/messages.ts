// What a run says to a person: its summary, confirmations, progress events and report.
import { type Text, text } from '@dod/runtime';
import type { HostStatus, RollbackStatus, RunReport, RunStatus } from './schemas.ts';

export const RUN_STATUS_LABELS: Record<RunStatus, Text> = {
  running: text('running', '执行中'),
  waiting: text('waiting', '等待确认'),
  succeeded: text('succeeded', '成功'),
  failed: text('failed', '失败'),
  cancelled: text('cancelled', '已取消'),
  verified: text('verified', '已验证'),
  lapsed: text('lapsed', '已失效'),
  undone: text('undone', '已撤销'),
};

const HOST_STATUSES_IN_CHINESE: Record<HostStatus | RollbackStatus, string> = {
  PENDING: '待处理',
  RUNNING: '执行中',
  SUCCESS: '成功',
  FAILED: '失败',
  SKIPPED: '已跳过',
  ROLLBACK_NOT_RUN: '未回滚',
  PENDING_AGENT_CONFIRMATION: '回滚待确认',
  ROLLBACK_RUNNING: '正在回滚',
  ROLLBACK_SUCCESS: '回滚成功',
  ROLLBACK_FAILED: '回滚失败',
  ROLLBACK_REQUEST_FAILED: '回滚请求没有应答',
  ROLLBACK_VERIFY_FAILED: '回滚后校验失败',
  ROLLBACK_SKIPPED: '已跳过回滚',
};

export const runMessages = {
  hostStatus: (status: HostStatus | RollbackStatus) => text(status, HOST_STATUSES_IN_CHINESE[status]),
  riskNotes: text('Risks:', '风险提示：'),
  nextSteps: text('What to do next:', '下一步：'),
  summary: (summary: Text) => text(`Summary: ${summary.en}`, `摘要：${summary['zh-CN']}`),
  resumesFrom: (step: string, ip?: string) =>
    text(`A resume starts from ${step}${ip ? ` on ${ip}` : ''}.`, `续跑将从 ${ip ? `${ip} 上的 ` : ''}${step} 开始。`),
  nothingLeft: text('No step is left to resume.', '没有可续跑的步骤。'),
  checkpointUnusable: (path: string) =>
    text(
      `An earlier run left ${path}, which is not a checkpoint that can be resumed.`,
      `之前的执行留有 ${path}，但它不是可以续跑的检查点。`,
    ),
  checkpointFinished: (path: string) =>
    text(
      `An earlier run has already done every step, as ${path} shows. This one would do them again.`,
      `据 ${path} 的记录，之前的执行已完成所有步骤。本次会重新执行一遍。`,
    ),
  heading: (name: string, intent: string, strategy: string, script?: string) =>
    text(
      `${name}: ${intent}, with the strategy ${strategy}${script ? ` and the script ${script}` : ''}`,
      `${name}：${intent}，策略 ${strategy}${script ? `，脚本 ${script}` : ''}`,
    ),
  provided: text('provided', '已提供'),
  notProvided: text('not provided', '未提供'),
  steps: text('Steps:', '步骤：'),
  eachTarget: text('On each host, one at a time:', '逐台执行：'),
  rollbackSteps: text('Rollback, only after a yes to each one:', '回滚（每次都须单独确认）：'),
  alreadyDone: text('already done', '已完成'),
  allHosts: (list: string | undefined) =>
    text(
      `It works on all hosts that it finds${list ? `, because ${list} is not given` : ''}.`,
      `${list ? `未给出 ${list}，` : ''}将处理找到的所有主机。`,
    ),
  hostsLeft: (hosts: string) => text(`Hosts still to do: ${hosts}`, `尚待处理的主机：${hosts}`),
  missing: (names: string[]) =>
    text(`Required, and not given: ${names.join(', ')}.`, `缺少必填参数：${names.join('、')}。`),
  onlyPreview: text('This is a preview. Nothing was run.', '这只是预演，没有执行任何操作。'),
  checkpointFound: (path: string) =>
    text(
      `An earlier run left a checkpoint. To take it up: dod resume --checkpoint ${path}`,
      `之前的执行留有检查点。如要接着执行：dod resume --checkpoint ${path}`,
    ),

  askParameters: text('Run it with these parameters?', '按以上参数执行吗？'),
  changed: text('These parameters differ from those of the checkpoint:', '以下参数与检查点不一致：'),
  askChanged: text(
    "Keep the checkpoint's parameters and resume (keep), or begin again with the new ones (restart)?",
    '沿用检查点的参数继续（keep），还是用新参数从头开始（restart）？',
  ),
  askStrategy: (from: string, why: string, to: string) =>
    text(`${from} is not available: ${why}\nSwitch to ${to}?`, `${from} 不可用：${why}\n改用 ${to} 吗？`),
  offline: (hosts: string) => text(`Asked for, and not online: ${hosts}`, `已指定但不在线：${hosts}`),
  allOrNothing: text('You asked for all of the hosts or none.', '你要求全部主机都执行，否则都不执行。'),
  askScope: (hosts: string) => text(`Go on with only ${hosts}?`, `只对 ${hosts} 继续吗？`),
  askNoTargets: (online: string) =>
    text(
      `There is no host to work on. Online: ${online}\nList the hosts again?`,
      `没有可处理的主机。在线：${online}\n重新查询主机吗？`,
    ),
  askMarker: (step: string, marker: string) =>
    text(`${step} asks for a person: ${marker}\nGo on?`, `${step} 要求人工确认：${marker}\n继续吗？`),
  askInterrupted: (step: string, ip?: string) =>
    text(
      `${step}${ip ? ` on ${ip}` : ''} was interrupted, and may have taken effect. Check first: if it finished, answer done. Run it again?`,
      `${ip ? `${ip} 上的 ` : ''}${step} 被中断，可能已经生效。请先核实：若已完成，请回答 done。是否重新执行？`,
    ),
  rollbackBegan: text('A rollback had begun, and may have taken effect.', '回滚此前已经开始，可能已经生效。'),
  askRollback: (what: string) => text(`Roll back ${what}?`, `回滚 ${what} 吗？`),
  askContinue: (ip: string, rollback: RollbackStatus, left: number) =>
    text(
      `${ip} failed (${rollback}). Go on with the remaining ${left === 1 ? 'host' : `${left} hosts`}?`,
      `${ip} 失败（${HOST_STATUSES_IN_CHINESE[rollback]}）。继续处理其余 ${left} 台主机吗？`,
    ),
  askFailedTargets: (hosts: string) =>
    text(`Only hosts that failed are left: ${hosts}\nTry them again?`, `只剩下失败的主机：${hosts}\n重试吗？`),

  flowBegan: (name: string, by: string) =>
    text(`${name} runs, as confirmed by ${by}`, `${by} 已确认，${name} 开始执行`),
  hostBegan: (ip: string, index: number, total: number) =>
    text(`${ip}, host ${index} of ${total}`, `${ip}，第 ${index} 台，共 ${total} 台`),
  started: (step: string) => text(`${step} started`, `${step} 开始`),
  done: (what: string) => text(`${what} done`, `${what} 完成`),
  waiting: (seconds: number, step: string) =>
    text(`Waiting ${seconds} s before ${step}`, `${seconds} 秒后执行 ${step}`),
  polling: (seconds: number, step: string, pending: string) =>
    text(`${step}: ${pending}. Asking again in ${seconds} s`, `${step}：${pending}，${seconds} 秒后再查`),
  failedAt: (step: string, reason: string) => text(`${step} failed: ${reason}`, `${step} 失败：${reason}`),
  warning: (reason: string) => text(`Also failed: ${reason}`, `另有失败：${reason}`),
  checkFailed: (values: string, said: string) =>
    text(said ? `${said} (${values})` : `it answered ${values}`, said ? `${said}（${values}）` : `返回了 ${values}`),
  notProduced: (name: string) => text(`no ${name} was reported`, `没有返回 ${name}`),
  pollTimedOut: (limit: string, pending: string) =>
    text(`not finished after ${limit} (${pending})`, `${limit} 后仍未完成（${pending}）`),

  unavailable: (strategy: string, why: string) =>
    text(`The strategy ${strategy} is not available: ${why}`, `策略 ${strategy} 不可用：${why}`),
  stoppedBy: (by: string) => text(`Stopped by ${by}.`, `${by} 终止了本次执行。`),
  overdue: (limit: string) =>
    text(
      `The deadline of ${limit} has passed, so the run stopped at a safe point.`,
      `已超过 ${limit} 的时限，在安全点停止。`,
    ),
  shadow: text('Autonomy is shadow, so nothing runs.', 'autonomy 为 shadow，不执行任何操作。'),
  restored: text(
    'The database was restored from a backup, which may lack steps that have run. Check before resuming.',
    '数据库已从备份恢复，备份中可能缺少已执行的步骤。请先核实再恢复执行。',
  ),
  waitingAlert: (name: string, id: string, question: string) =>
    text(
      `${name} waits for a person. Answer with "dod resume ${id}". ${question}`,
      `${name} 正在等待人工确认，请运行 "dod resume ${id}"。${question}`,
    ),
  failedAlert: (name: string, id: string, reason: string) =>
    text(`${name} has failed. See "dod runs ${id}". ${reason}`, `${name} 执行失败，详见 "dod runs ${id}"。${reason}`),
  allDone: text('Every step is done.', '所有步骤均已完成。'),
  online: (count: number) => text(`Online hosts: ${count}`, `在线主机：${count} 台`),
  tally: ({ online, targets, succeeded, failed, skipped, rolledBack }: RunReport['counts']) =>
    text(
      `Hosts: ${online} online, ${targets} targeted, ${succeeded} succeeded, ${failed} failed, ${skipped} skipped, ${rolledBack} rolled back.`,
      `主机：在线 ${online}，目标 ${targets}，成功 ${succeeded}，失败 ${failed}，跳过 ${skipped}，已回滚 ${rolledBack}。`,
    ),
  outcome: (id: string, status: RunStatus, resumed: boolean) =>
    text(
      `Run ${id}: ${RUN_STATUS_LABELS[status].en}${resumed ? ' (resumed)' : ''}`,
      `${id}：${RUN_STATUS_LABELS[status]['zh-CN']}${resumed ? '（续跑）' : ''}`,
    ),
};
