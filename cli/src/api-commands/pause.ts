import type { AutomationPauseStatus } from '@dod/console';
import { printResult } from '../terminal-output.ts';
import { type ApiCommandOptions, createApiClient } from './api-client.ts';
import { formatLocalTime } from './local-time.ts';

function formatPause({ paused, by, at, reason }: AutomationPauseStatus): string[] {
  if (!paused || !at) return ['Not paused. Changes run as far as autonomy allows.'];
  return [
    `Paused by ${by} at ${formatLocalTime(at)}${reason ? `: ${reason}` : '.'}`,
    'No change runs unless a person approves it. An admin can end this with: dod pause lift',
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
