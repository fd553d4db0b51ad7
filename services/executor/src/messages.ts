import { type Text, text } from '@dod/runtime';

export const autonomyPausedByMessage = (name: string): Text =>
  text(`${name} paused unattended changes.`, `${name} 暂停了自动变更。`);

export const SHADOW_MODE_MESSAGE = text('Autonomy is shadow, so nothing runs.', '自治级别为 shadow，不执行任何操作。');

export const queuedBehindMessage = (runId: string): Text =>
  text(`Waiting for ${runId}, which works on the same target.`, `正在等待 ${runId}，它在处理同一个目标。`);
