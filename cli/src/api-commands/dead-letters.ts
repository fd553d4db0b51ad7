import type { DeadLetter, Page } from '@dod/console';
import { formatTableOrEmptyMessage, printResult, truncateToWidth, writeLines } from '../terminal-output.ts';
import { type ApiCommandOptions, apiPath, createApiClient } from './api-client.ts';
import { formatLocalTime } from './local-time.ts';

/** Shortens an error for the table. `--json` prints all of it. */
const shortenError = (error: string): string => truncateToWidth(error.replace(/\s+/g, ' '), 160);

export async function listDeadLetters(options: ApiCommandOptions): Promise<void> {
  const page = await createApiClient(options).get<Page<DeadLetter>>('/dead-letters', { limit: '500' });
  const rows = page.items.map((letter) => [
    String(letter.id),
    formatLocalTime(letter.at),
    letter.subject,
    shortenError(letter.error),
  ]);
  const footer = `${rows.length} of ${page.total}. Once the cause is fixed: dod dead-letters replay ID (or --all)`;
  printResult(options, page, () =>
    formatTableOrEmptyMessage(['ID', 'AT', 'SUBJECT', 'ERROR'], rows, 'No dead letters.', [footer]),
  );
}

export async function replayDeadLetters(
  options: ApiCommandOptions & { all?: boolean },
  named: string[],
): Promise<void> {
  if (options.all ? named.length > 0 : named.length === 0) throw new Error('Give either the ids to replay, or --all.');
  const api = createApiClient(options);
  const ids = options.all
    ? (await api.getAllPages<DeadLetter>('/dead-letters')).items.map(({ id }) => String(id))
    : named;
  const items: Pick<DeadLetter, 'id'>[] = [];
  for (const id of ids) {
    items.push(await api.post(apiPath`/dead-letters/${id}/replay`));
    if (!options.json) writeLines([`Sent ${id} again. If it fails again, it returns under a new id.`]);
  }
  printResult(options, { items }, () => (items.length > 0 ? [] : ['No dead letters.']));
}
