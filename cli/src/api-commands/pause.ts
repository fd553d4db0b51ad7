import type { AutomationPauseStatus } from '@dod/console';
import { type Translated, translate } from '../language.ts';
import { printResult } from '../terminal-output.ts';
import { type ApiCommandOptions, createApiClient } from './api-client.ts';
import { formatLocalTime } from './local-time.ts';

function formatPause({ paused, by, at, reason }: AutomationPauseStatus): Translated[] {
  if (!paused || !at)
    return [translate('Not paused. Changes run as far as autonomy allows.', '未暂停。变更按自治级别执行。')];
  return [
    translate(
      `Paused by ${by} at ${formatLocalTime(at)}${reason ? `: ${reason}` : '.'}`,
      `${by} 于 ${formatLocalTime(at)} 暂停${reason ? `：${reason}` : '。'}`,
    ),
    translate(
      'No change runs unless a person approves it. An admin can end this with: dod pause lift',
      '未经人工批准，任何变更都不会执行。管理员可以解除：dod pause lift',
    ),
  ];
}

export function createSetPausedHandler(
  paused: boolean,
): (options: ApiCommandOptions & { reason?: string }) => Promise<void> {
  return async (options) => {
    const pause = await createApiClient(options).post<AutomationPauseStatus>('/pause', {
      paused,
      reason: options.reason,
    });
    printResult(options, pause, () => formatPause(pause));
  };
}

export async function showPauseStatus(options: ApiCommandOptions): Promise<void> {
  const pause = await createApiClient(options).get<AutomationPauseStatus>('/pause');
  printResult(options, pause, () => formatPause(pause));
}
