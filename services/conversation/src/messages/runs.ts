// What the bot says about procedures and their runs.

import type { ConfirmationChoice, RunReport } from '@dod/procedures';
import { type Text, text } from '@dod/runtime';

const CHOICES: Record<ConfirmationChoice, Text> = {
  confirm: text('Confirm', '确认'),
  cancel: text('Cancel', '取消'),
  retry: text('Retry', '重试'),
  done: text('Done', '已完成'),
  rollback: text('Roll back', '回滚'),
  skip: text('Skip', '跳过'),
  continue: text('Continue', '继续'),
  stop: text('Stop', '停止'),
  keep: text('Keep', '保留'),
  restart: text('Restart', '重新开始'),
};

export const runMessages = {
  howToAsk: text(
    'Say, for example: preview NAME, run NAME with PARAMETER=value, or usage of NAME.',
    '例如：预演 名称、执行 名称 参数=值，或 名称 用法。',
  ),
  requiredParameters: (names: string[]) =>
    text(`Required: ${names.join(', ') || 'nothing'}.`, `必填参数：${names.join('、') || '无'}。`),
  draftSummary: (name: string, intent: string, values: string[]) =>
    text(
      `${name}, ${intent}. So far: ${values.join(', ') || 'nothing'}`,
      `${name}，${intent}。已知：${values.join('，') || '无'}`,
    ),
  stillNeeded: text(
    'I still need these. Answer with NAME=value, or say cancel:',
    '还缺以下参数。请回复 名称=值，或回复“取消”：',
  ),
  badValue: (name: string, expected: Text) =>
    text(
      `I did not take ${name}: expected ${expected.en}.`,
      `${name} 的值不符合要求，未采用（${expected['zh-CN']}）。`,
    ),
  twoValues: (name: string) => text(`You gave more than one ${name}. Which is it?`, `${name} 有多个值，请问是哪一个？`),
  ignored: (words: string[]) =>
    text(`I made no use of: ${words.slice(0, 10).join(' ')}`, `以下内容未被采用：${words.slice(0, 10).join(' ')}`),
  secretRefused: text(
    'I never take a secret from chat, and did not use that. If it was real, delete the message and replace the secret.',
    '我不接收聊天中的密钥，也没有使用它。如果它是真实的，请撤回消息并更换密钥。',
  ),
  whereSecretsGo: (procedure: string, names: string[]) =>
    text(
      `Do not type ${names.join(', ') || 'a secret'} here. It goes under procedures.${procedure}.param_files or params in the configuration, or in the file of dod chat --params FILE.`,
      `请勿在这里输入 ${names.join('、') || '密钥'}。它应写在配置的 procedures.${procedure}.param_files 或 params 中，或写在 dod chat --params 指定的文件里。`,
    ),
  conditionsRefused: text(
    'I started nothing: I take no negation, exception, condition or time. Say what to run now, and name the hosts that you do want.',
    '未发起任何操作：我不处理否定、排除、条件或定时。请直接说现在要执行什么，并列出需要的主机。',
  ),
  dropped: text('Dropped. Nothing was run.', '已放弃，未执行任何操作。'),
  toRunIt: text('To go on to its confirmation, say: run it', '如需进入确认环节，请回复：执行'),
  created: (id: string) =>
    text(`${id} is ready. Nothing runs until its plan is confirmed.`, `${id} 已就绪。计划确认之前不会执行任何操作。`),
  awaitingAnswer: (procedure: string | null, id: string) =>
    text(`${procedure} waits for an answer (${id})`, `${procedure} 等待答复（${id}）`),
  needsSomeone: (id: string, procedure: string | null, by: string | null) =>
    text(
      `${id} of ${procedure}, asked for by ${by}, needs a person.`,
      `${by} 发起的 ${procedure}（${id}）需要人工处理。`,
    ),
  answerHint: (choices: ConfirmationChoice[], id?: string) =>
    text(
      `Answer with: ${choices.map((one) => (id ? `${one} ${id}` : one)).join(' / ')}`,
      `请回复：${choices.map((one) => `${CHOICES[one]['zh-CN']}${id ? ` ${id}` : ''}`).join(' / ')}`,
    ),
  choices: CHOICES,
  answered: (id: string, choice: ConfirmationChoice, by: string) =>
    text(`${id}: ${choice}, as answered by ${by}.`, `${id}：${by} 已答复“${CHOICES[choice]['zh-CN']}”。`),
  readFirst: text(
    'I did not count that: an answer counts only after its question has been shown here.',
    '这条答复未生效：问题在这里显示之后，答复才有效。',
  ),
  whichRun: (words: string, ids: string[]) =>
    text(
      `Several runs are open here. Say one of:\n${ids.map((id) => `${words} ${id}`).join('\n')}`,
      `这里有多个未结束的运行，请回复其中之一：\n${ids.map((id) => `${words} ${id}`).join('\n')}`,
    ),
  noRun: text(
    'You have no run. Name one of dod runs, as in: resume run-0123456789ab',
    '你还没有运行记录。请指定 dod runs 中的一个，例如：继续 run-0123456789ab',
  ),
  cancelling: (id: string) =>
    text(
      `${id} stops at its next safe point. A host that has begun is finished first.`,
      `${id} 将在下一个安全点停止。已开始的主机会先做完。`,
    ),
  resuming: (id: string) => text(`Taking up ${id}. Finished steps are skipped.`, `继续 ${id}，已完成的步骤会跳过。`),
  nothingToResume: (id: string) =>
    text(`${id} has succeeded, so there is nothing to resume.`, `${id} 已成功，无需续跑。`),
  progress: ({ runId, status, counts, global }: RunReport) =>
    text(
      `${runId}: ${status}. Steps done: ${global.completedSteps.length}.${counts.targets ? ` Hosts: ${counts.succeeded} of ${counts.targets} succeeded, ${counts.failed} failed.` : ''}`,
      `${runId}：${status}。已完成 ${global.completedSteps.length} 步。${counts.targets ? `主机共 ${counts.targets} 台，成功 ${counts.succeeded} 台，失败 ${counts.failed} 台。` : ''}`,
    ),
  wholeReport: (id: string) => text(`For all of it: dod runs ${id}`, `完整报告：dod runs ${id}`),
  toResume: (id: string) =>
    text(`To take it up where it stopped, say: resume ${id}`, `如需从中断处续跑，请回复：继续 ${id}`),
  failedAt: (step: string, ip: string | undefined, reason: string) =>
    text(
      `Raw error of ${step}${ip ? ` on ${ip}` : ''}: ${reason}`,
      `${ip ? `${ip} 上 ` : ''}${step} 的原始错误：${reason}`,
    ),
  modelsGuess: (guess: string) => text(`The model's guess, unchecked: ${guess}`, `模型的推测（未经核实）：${guess}`),
  commandApproved: (id: string) =>
    text(`Approved ${id}. For its output: dod commands show ${id}`, `已批准 ${id}。查看输出：dod commands show ${id}`),
  commandRejected: (id: string) => text(`Rejected ${id}.`, `已拒绝 ${id}。`),
  unknownRun: (id: string) => text(`There is no run ${id}. See dod runs.`, `没有执行记录 ${id}。请用 dod runs 查看。`),
  wrongKey: text('Give every service the same DOD_REDACTION_KEY.', '请为所有服务配置相同的 DOD_REDACTION_KEY。'),
};
