import type { KnowledgeSource } from '@dod/console';
import type { SyncOutcome, SyncProgress } from '@dod/events';
import { messageOf } from '@dod/runtime';
import { print, table } from '../../terminal.ts';
import { connect, type Options } from '../client.ts';
import { ADDED_HERE, addPath, reportProblems } from './add.ts';
import { progressBar } from './progress.ts';

/** The server reads its own sources. It cannot see the folders that were added from here, so those are sent again. */
export async function sync(options: Options): Promise<void> {
  const api = connect(options);
  const bar = progressBar();
  let items: SyncOutcome[] | undefined;
  try {
    for await (const { event, data } of api.events('/knowledge/sync', {}, new AbortController().signal)) {
      if (event === 'done') ({ items } = data as { items: SyncOutcome[] });
      const { origin, done, total } = data as SyncProgress;
      if (event === 'step') bar.show(origin, done, total);
    }
    if (!items) throw new Error('The connection closed before the sync had ended. dod kb shows how it went.');
    const { items: sources } = await api.get<{ items: KnowledgeSource[] }>('/knowledge/sources');
    for (const { origin } of sources.filter((one) => one.origin.startsWith(ADDED_HERE))) {
      const outcome = await addPath(api, origin.slice(ADDED_HERE.length), undefined, bar).catch((error: unknown) => ({
        indexed: 0,
        removed: 0,
        problems: [`${messageOf(error)} dod kb remove takes it out of the index.`],
      }));
      items.push({ origin, indexed: outcome.indexed, removed: outcome.removed, problems: outcome.problems });
    }
  } finally {
    bar.clear();
  }
  const rows = items.map(({ origin, indexed, removed, problems }) =>
    [indexed, removed, problems.length, origin].map(String),
  );
  print(options, { items }, () => table([['INDEXED', 'REMOVED', 'PROBLEMS', 'SOURCE'], ...rows]));
  reportProblems(items);
}
