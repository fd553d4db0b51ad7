import { resolve } from 'node:path';
import type { KnowledgeDocument, KnowledgeHit, KnowledgeSource } from '@dod/console';
import { labelOf } from '@dod/knowledge';
import { behind, type Line, print, styled, table } from '../../terminal.ts';
import { connect, type Options } from '../client.ts';
import { localTime } from '../times.ts';
import { removeAll } from './add.ts';

interface SearchOptions extends Options {
  service?: string;
  team?: string;
  space?: string;
  limit: string;
}

const linesOf = (hit: KnowledgeHit, index: number): Line[] => [
  ...(index > 0 ? [''] : []),
  styled('bold', `${index + 1}. ${labelOf(hit)}`),
  styled('faint', `   ${hit.url ?? hit.source} (score ${hit.score.toFixed(2)})`),
  ...behind('   ', hit.text),
];

export async function search(options: SearchOptions, words: string[]): Promise<void> {
  const { service, team, space, limit } = options;
  const query = { q: words.join(' ').slice(0, 1000), service, team, space, limit };
  const found = await connect(options).get<{ items: KnowledgeHit[] }>('/knowledge/search', query);
  print(options, found, () =>
    found.items.length > 0 ? found.items.flatMap(linesOf) : ['Nothing matches. dod kb lists what is indexed.'],
  );
}

export async function listSources(options: Options): Promise<void> {
  const found = await connect(options).get<{ items: KnowledgeSource[] }>('/knowledge/sources');
  const rows = found.items.map(({ documents, chunks, syncedAt, spaces, origin }) =>
    [documents, chunks, syncedAt ? localTime(syncedAt) : '', spaces.join(' '), origin].map(String),
  );
  print(options, found, () => [
    ...table([['DOCUMENTS', 'PASSAGES', 'SYNCED', 'SPACES', 'SOURCE'], ...rows]),
    ...found.items.flatMap(({ origin, problems }) => problems.map((one) => styled('yellow', `${origin}: ${one}`))),
  ]);
}

export async function remove(options: Options, path: string): Promise<void> {
  const api = connect(options);
  const { items } = await api.all<KnowledgeDocument>('/knowledge/documents', { under: resolve(path) });
  if (items.length === 0) throw new Error(`Nothing under ${resolve(path)} is indexed. dod kb lists what is.`);
  const removed = await removeAll(api, items);
  print(options, { removed }, () => [`${path}: ${removed} removed from the index.`]);
}
