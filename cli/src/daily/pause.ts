import type { Pause } from '@dod/console';
import { print } from '../terminal.ts';
import { connect, type Options } from './client.ts';
import { localTime } from './times.ts';

function describe({ paused, by, at, reason }: Pause): string[] {
  if (!paused || !at) return ['Not paused. Changes run as far as autonomy allows.'];
  return [
    `Paused by ${by} at ${localTime(at)}${reason ? `: ${reason}` : '.'}`,
    'No change runs unless a person approves it. An admin can end this with: dod pause lift',
  ];
}

export function setPause(paused: boolean): (options: Options & { reason?: string }) => Promise<void> {
  return async (options) => {
    const api = connect(options);
    const pause = await api.post<Pause>('/pause', { paused, reason: options.reason });
    print(options, pause, () => describe(pause));
  };
}

export async function showPause(options: Options): Promise<void> {
  const api = connect(options);
  const pause = await api.get<Pause>('/pause');
  print(options, pause, () => describe(pause));
}
