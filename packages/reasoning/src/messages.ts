import { truncateEnd } from '@dod/investigation';
import { type Text, text } from '@dod/runtime';

const LONGEST = 400;

export const GATHERING_STOP_MESSAGES = {
  steps: text(
    'The model reached its limit of steps, and reported on what it had.',
    '模型已达到步数上限，仅根据已有证据给出结论。',
  ),
  circles: text(
    'The model kept repeating its calls, and was made to report.',
    '模型反复进行相同的调用，已被要求直接给出结论。',
  ),
  budget: text(
    'The model ran short of its budget, and reported on what it had.',
    '模型的预算即将用尽，仅根据已有证据给出结论。',
  ),
  time: text('The model ran out of time, and reported on what it had.', '模型已用完时间，仅根据已有证据给出结论。'),
};

export const gatheringInterruptedMessage = (why: string): Text =>
  text(`The model reported on what it had gathered so far. ${why}`, `模型仅根据已收集的证据给出结论。${why}`);

export const modelFailedMessage = (why: string): Text =>
  text(`${why} The report from code stands.`, `模型未能给出结论，以代码生成的报告为准。${why}`);

export const claimsDroppedMessage = (findings: number, quotes: number): Text =>
  text(
    `Dropped from the model's answer, as no observation bears them out: findings ${findings}, quotes ${quotes}.`,
    `模型的回答中有 ${findings} 条结论、${quotes} 条引文没有观测依据，已被丢弃。`,
  );

export const UNSAFE_COMMAND_PLACEHOLDER = text(
  '(a command that failed the audit was left out)',
  '（未通过审计的命令已被略去）',
);

export const COMMAND_DENIED_MESSAGE = text(
  'The model asked for a node command that the audit denied. It did not run.',
  '模型请求的节点命令被审计拒绝，未执行。',
);

export const commandNotRunMessage = (command: string, why: string): Text =>
  text(
    `Not checked on the nodes: \`${truncateEnd(command, LONGEST)}\` (${truncateEnd(why, LONGEST)}). A model chose it, so read it before you run it yourself.`,
    `未在节点上检查：\`${truncateEnd(command, LONGEST)}\`（${truncateEnd(why, LONGEST)}）。该命令由模型提出，请先审阅再手动执行。`,
  );

export const UNVERIFIED_QUOTE_PLACEHOLDER = text('[left out: unverified]', '[未经核实，已略去]');

export const NO_CHOICE_MESSAGE = text('The model chose nothing.', '模型未做出选择。');
export const NO_SAFE_CHANGE_MESSAGE = text('The model sees no safe change.', '模型认为没有安全的变更可做。');
export const CHOICE_REJECTED_MESSAGE = text("The model's choice was turned down.", '模型的选择未被采纳。');
export const TARGET_OUT_OF_SCOPE_MESSAGE = text(
  'Its target is not one that the approved plan was about.',
  '其目标不在已批准方案的范围内。',
);
export const invalidActionMessage = (type: string, target: string): Text =>
  text(`It is not a valid ${type} of ${target}.`, `它不是对 ${target} 的有效 ${type} 操作。`);
export const alreadyTriedMessage = (action: string): Text =>
  text(`It was tried already: ${action}.`, `该操作已尝试过：${action}。`);
export const CHOICE_UNGROUNDED_MESSAGE = text(
  'It does not rest on lines that were read.',
  '它没有以实际读到的内容为依据。',
);
