import { type Language, text } from '@dod/runtime';
import type { NodeCommand, ReplyCard } from '@dod/store';

export const COMMAND_HOLDS_SECRET_MESSAGE = { reason: 'The command holds a secret.', advice: 'Leave the secret out.' };
export const NO_SHELL_MCP_SERVER_MESSAGE = text(
  'The nodes were not checked: the cluster has no shell_mcp server in the configuration.',
  '未检查节点：配置中没有此集群的 shell_mcp 服务。',
);
export const SHADOW_MODE_MESSAGE = text(
  'The nodes were not checked: autonomy is shadow, so nothing runs.',
  '未检查节点：自治级别为 shadow，不执行任何操作。',
);
export const TOO_MANY_PENDING_COMMANDS_MESSAGE = 'Too many commands are waiting for an admin already.';
export const COMMAND_OUTCOME_UNKNOWN_MESSAGE = 'The executor did not report on it, so it may or may not have run.';

const NOTICE = {
  title: text(
    'A command waits for an admin. It would run on every node',
    '有一条命令等待管理员批准，批准后将在所有节点上运行',
  ),
  model: text('The model, which can be misled, rates it', '模型（可能被误导）的评级'),
  safe: text('safe', '安全'),
  warning: text('doubtful', '存疑'),
  dangerous: text('dangerous', '危险'),
  alternative: text('Alternative', '替代命令'),
  decide: text('Within an hour', '请在一小时内处理'),
  approve: text('Approve', '批准'),
  reject: text('Reject', '拒绝'),
};

/** Each line of the command is prefixed with a bar, so that none can pass for part of the notice. */
export function formatCommandApprovalNotice(row: NodeCommand, language: Language): string {
  const { id, command, cluster, incidentId, reason, rating, opinion, alternative } = row;
  const place = [cluster, incidentId].filter(Boolean).join(', ');
  return [
    `${NOTICE.title[language]}${place && ` (${place})`}:`,
    command.replace(/^/gm, '│ '),
    reason,
    rating && `${NOTICE.model[language]}: ${NOTICE[rating][language]}. ${opinion}`,
    alternative && `${NOTICE.alternative[language]}: ${alternative}`,
    `${NOTICE.decide[language]}: dod commands approve ${id} / dod commands reject ${id}`,
  ]
    .filter(Boolean)
    .join('\n');
}

export function buildCommandApprovalCard({ id }: NodeCommand, language: Language): ReplyCard {
  const acts = ['approve', 'reject'] as const;
  return { title: id, buttons: acts.map((act) => ({ on: 'command', id, act, label: NOTICE[act][language] })) };
}
