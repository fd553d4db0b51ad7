import type { KnowledgeSource } from '@dod/console';
import type { KnowledgeSyncOutcome, KnowledgeSyncProgress } from '@dod/events';
import { errorMessage } from '@dod/runtime';
import { localizeError, translate } from '../../language.ts';
import { formatTable, printResult } from '../../terminal-output.ts';
import { translateColumns } from '../../value-labels.ts';
import { type ApiCommandOptions, createApiClient } from '../api-client.ts';
import { LOCAL_DOCUMENT_ORIGIN_PREFIX, reportIndexProblems, syncPathToIndex } from './add.ts';
import { createProgressBar } from './progress-bar.ts';

/** The server reads its own sources. It cannot see the folders that were added from here, so those are sent again. */
export async function syncKnowledge(options: ApiCommandOptions): Promise<void> {
  const api = createApiClient(options);
  const bar = createProgressBar();
  let items: KnowledgeSyncOutcome[] | undefined;
  try {
    for await (const { event, data } of api.postForEvents('/knowledge/sync', {}, new AbortController().signal)) {
      if (event === 'done') ({ items } = data as { items: KnowledgeSyncOutcome[] });
      const { origin, done, total } = data as KnowledgeSyncProgress;
      if (event === 'step') bar.show(origin, done, total);
    }
    if (!items)
      throw new Error(
        translate(
          'The connection closed before the sync had ended. dod kb shows how it went.',
          '同步结束前连接已关闭。dod kb 可查看同步结果。',
        ),
      );
    const { items: sources } = await api.get<{ items: KnowledgeSource[] }>('/knowledge/sources');
    for (const { origin } of sources.filter((one) => one.origin.startsWith(LOCAL_DOCUMENT_ORIGIN_PREFIX))) {
      const outcome = await syncPathToIndex(
        api,
        origin.slice(LOCAL_DOCUMENT_ORIGIN_PREFIX.length),
        undefined,
        bar,
      ).catch((error: unknown) => ({
        indexed: 0,
        removed: 0,
        problems: [
          translate(
            `${errorMessage(error)} dod kb remove takes it out of the index.`,
            `${localizeError(error)}可用 dod kb remove 将其移出索引。`,
          ),
        ],
      }));
      items.push({ origin, indexed: outcome.indexed, removed: outcome.removed, problems: outcome.problems });
    }
  } finally {
    bar.clear();
  }
  const rows = items.map(({ origin, indexed, removed, problems }) =>
    [indexed, removed, problems.length, origin].map(String),
  );
  printResult(options, { items }, () =>
    formatTable([translateColumns('INDEXED', 'REMOVED', 'PROBLEMS', 'SOURCE'), ...rows]),
  );
  reportIndexProblems(items);
}
