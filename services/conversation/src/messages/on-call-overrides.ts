import { formatDuration, text } from '@dod/runtime';
import type { OnCallOverride } from '@dod/teams';

type Override = Pick<OnCallOverride, 'id' | 'team' | 'level' | 'email'>;

const LEVELS = { primary: '主值班', secondary: '副值班' };

export const onCallOverrideMessages = {
  howLong: text(
    'I changed nothing. Say the command again with its length, such as: cover for 8h',
    '我没有做任何改动。请重发指令并带上时长，例如：替班 8小时',
  ),
  started: ({ id, team, level, email }: Override, ms: number) =>
    text(
      `${email} is the ${level} on duty for ${team} for the next ${formatDuration(ms)}. To end it sooner, say: end override ${id}`,
      `接下来 ${formatDuration(ms)} 由 ${email} 担任 ${team} 的${LEVELS[level]}。如需提前结束，请发送：结束替班 ${id}`,
    ),
  scheduled: ({ id, team, level, email }: Override, ms: number, start: string) =>
    text(
      `${email} will be the ${level} on duty for ${team} for ${formatDuration(ms)} from ${start}. To cancel it, say: end override ${id}`,
      `从 ${start} 起的 ${formatDuration(ms)} 将由 ${email} 担任 ${team} 的${LEVELS[level]}。如需取消，请发送：结束替班 ${id}`,
    ),
  ended: ({ team, email }: Override) =>
    text(`Ended the override that put ${email} on duty for ${team}.`, `已结束 ${email} 在 ${team} 的替班。`),
};
