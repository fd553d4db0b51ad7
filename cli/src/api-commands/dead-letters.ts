import type { DeadLetter, Page } from '@dod/console';
import { translate } from '../language.ts';
import { formatTableOrEmptyMessage, printResult, truncateToWidth, writeLines } from '../terminal-output.ts';
import { translateColumns } from '../value-labels.ts';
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
  const footer = translate(
    `${rows.length} of ${page.total}. Once the cause is fixed: dod dead-letters replay ID (or --all)`,
    `显示 ${rows.length} 条，共 ${page.total} 条。排除原因后：dod dead-letters replay ID（或 --all）`,
  );
  printResult(options, page, () =>
    formatTableOrEmptyMessage(
      translateColumns('ID', 'AT', 'SUBJECT', 'ERROR'),
      rows,
      translate('No dead letters.', '没有死信。'),
      [footer],
    ),
  );
}

export async function replayDeadLetters(
  options: ApiCommandOptions & { all?: boolean },
  named: string[],
): Promise<void> {
  if (options.all ? named.length > 0 : named.length === 0)
    throw new Error(translate('Give either the ids to replay, or --all.', '请给出要重发的编号或 --all，二者择一。'));
  const api = createApiClient(options);
  const ids = options.all
    ? (await api.getAllPages<DeadLetter>('/dead-letters')).items.map(({ id }) => String(id))
    : named;
  const items: Pick<DeadLetter, 'id'>[] = [];
  for (const id of ids) {
    items.push(await api.post(apiPath`/dead-letters/${id}/replay`));
    if (!options.json)
      writeLines([
        translate(
          `Sent ${id} again. If it fails again, it returns under a new id.`,
          `已重发 ${id}。若再次失败，它会以新编号出现。`,
        ),
      ]);
  }
  printResult(options, { items }, () => (items.length > 0 ? [] : [translate('No dead letters.', '没有死信。')]));
}
