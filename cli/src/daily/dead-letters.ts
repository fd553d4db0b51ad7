import type { DeadLetter, Page } from '@dod/console';
import { clip, print, table, write } from '../terminal.ts';
import { at, connect, type Options } from './client.ts';
import { localTime } from './times.ts';

/** The whole error is in `--json`. */
const gist = (error: string): string => clip(error.replace(/\s+/g, ' '), 160);

export async function listDeadLetters(options: Options): Promise<void> {
  const api = connect(options);
  const page = await api.get<Page<DeadLetter>>('/dead-letters', { limit: '500' });
  const rows = page.items.map((one) => [String(one.id), localTime(one.at), one.subject, gist(one.error)]);
  print(options, page, () =>
    rows.length > 0
      ? [
          ...table([['ID', 'AT', 'SUBJECT', 'ERROR'], ...rows]),
          `${rows.length} of ${page.total}. Once the cause is fixed: dod dead-letters replay ID (or --all)`,
        ]
      : ['No dead letters.'],
  );
}

export async function replayDeadLetters(options: Options & { all?: boolean }, named: string[]): Promise<void> {
  if (options.all ? named.length > 0 : named.length === 0) throw new Error('Give either the ids to replay, or --all.');
  const api = connect(options);
  const ids = options.all ? (await api.all<DeadLetter>('/dead-letters')).items.map(({ id }) => String(id)) : named;
  const items: Pick<DeadLetter, 'id'>[] = [];
  for (const id of ids) {
    items.push(await api.post(at`/dead-letters/${id}/replay`));
    if (!options.json) write([`Sent ${id} again. If it fails again, it returns under a new id.`]);
  }
  print(options, { items }, () => (items.length > 0 ? [] : ['No dead letters.']));
}
