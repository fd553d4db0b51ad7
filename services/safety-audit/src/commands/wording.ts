import type { Config } from '@dod/config';
import type { NodeCommand, ReplyCard } from '@dod/store';

export const HOLDS_SECRET = { reason: 'The command holds a secret.', advice: 'Leave the secret out.' };
export const NO_SERVER = 'The nodes were not checked: the cluster has no shell_mcp server in the configuration.';
export const SHADOW = 'The nodes were not checked: autonomy is shadow, so nothing runs.';
export const TOO_MANY = 'Too many commands are waiting for an admin already.';
export const UNFINISHED = 'The executor did not report on it, so it may or may not have run.';

const NOTICE = {
  en: {
    title: 'A command waits for an admin. It would run on every node',
    model: 'The model, which can be misled, rates it',
    safe: 'safe',
    warning: 'doubtful',
    dangerous: 'dangerous',
    alternative: 'Alternative',
    decide: 'Within an hour',
    approve: 'Approve',
    reject: 'Reject',
  },
  'zh-CN': {
    title: '有一条命令等待管理员批准，批准后将在所有节点上运行',
    model: '模型（可能被误导）的评级',
    safe: '安全',
    warning: '存疑',
    dangerous: '危险',
    alternative: '替代命令',
    decide: '请在一小时内处理',
    approve: '批准',
    reject: '拒绝',
  },
};

/** The command stands behind a margin, so that none of its lines can pass for ours. */
export function noticeOf(row: NodeCommand, language: Config['language']): string {
  const { id, command, cluster, incidentId, reason, rating, opinion, alternative } = row;
  const words = NOTICE[language];
  const place = [cluster, incidentId].filter(Boolean).join(', ');
  return [
    `${words.title}${place && ` (${place})`}:`,
    command.replace(/^/gm, '│ '),
    reason,
    rating && `${words.model}: ${words[rating]}. ${opinion}`,
    alternative && `${words.alternative}: ${alternative}`,
    `${words.decide}: dod commands approve ${id} / dod commands reject ${id}`,
  ]
    .filter(Boolean)
    .join('\n');
}

export function cardOf({ id }: NodeCommand, language: Config['language']): ReplyCard {
  const acts = ['approve', 'reject'] as const;
  return { title: id, buttons: acts.map((act) => ({ on: 'command', id, act, label: NOTICE[language][act] })) };
}
