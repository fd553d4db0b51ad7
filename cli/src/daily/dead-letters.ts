import type { DeadLetter, Page } from '@dod/console';
import { print, table, write } from '../terminal.ts';
import { at, connect, type Options } from './client.ts';
import { localTime } from './times.ts';

export async function listDeadLetters(options: Options): Promise<void> {
  const api = connect(options);
  const page = await api.get<Page<DeadLetter>>('/dead-letters', { limit: '500' });
  const rows = page.items.map((one) => [String(one.id), localTime(one.at), one.subject, one.error]);
  print(options, page, () =>
    rows.length > 0
      ? [
          ...table([['ID', 'AT', 'SUBJECT', 'ERROR'], ...rows]),
          `${rows.length} of ${page.total}. Once the cause is fixed: dod dead-letters replay ID`,
        ]
      : ['No dead letters.'],
  );
}

export async function replayDeadLetters(options: Options, ids: string[]): Promise<void> {
  const api = connect(options);
  const items: Pick<DeadLetter, 'id'>[] = [];
  for (const id of ids) {
    items.push(await api.post(at`/dead-letters/${id}/replay`));
    if (!options.json) write([`Sent ${id} again. If it fails again, it returns under a new id.`]);
  }
  print(options, { items }, () => []);
}
