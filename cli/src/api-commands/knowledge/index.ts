import { resolve } from 'node:path';
import type { KnowledgeDocument, KnowledgeHit, KnowledgeSource } from '@dod/console';
import { formatPassageTitle } from '@dod/knowledge';
import { translate, untranslated } from '../../language.ts';
import { formatTable, type OutputLine, prefixLines, printResult, styleLine } from '../../terminal-output.ts';
import { translateColumns } from '../../value-labels.ts';
import { type ApiCommandOptions, createApiClient } from '../api-client.ts';
import { formatLocalTime } from '../local-time.ts';
import { removeDocuments } from './add.ts';

interface SearchOptions extends ApiCommandOptions {
  service?: string;
  team?: string;
  space?: string;
  limit: string;
}

const formatHit = (hit: KnowledgeHit, index: number): OutputLine[] => [
  ...(index > 0 ? ([''] as const) : []),
  styleLine('bold', untranslated(`${index + 1}. ${formatPassageTitle(hit)}`)),
  styleLine(
    'faint',
    translate(
      `   ${hit.url ?? hit.source} (score ${hit.score.toFixed(2)})`,
      `   ${hit.url ?? hit.source}（得分 ${hit.score.toFixed(2)}）`,
    ),
  ),
  ...prefixLines('   ', hit.text),
];

export async function searchKnowledge(options: SearchOptions, words: string[]): Promise<void> {
  const { service, team, space, limit } = options;
  const query = { q: words.join(' ').slice(0, 1000), service, team, space, limit };
  const found = await createApiClient(options).get<{ items: KnowledgeHit[] }>('/knowledge/search', query);
  printResult(options, found, () =>
    found.items.length > 0
      ? found.items.flatMap(formatHit)
      : [translate('Nothing matches. dod kb lists what is indexed.', '没有匹配的内容。dod kb 可列出已索引的内容。')],
  );
}

export async function listKnowledgeSources(options: ApiCommandOptions): Promise<void> {
  const found = await createApiClient(options).get<{ items: KnowledgeSource[] }>('/knowledge/sources');
  const rows = found.items.map(({ documents, chunks, syncedAt, spaces, origin }) =>
    [documents, chunks, syncedAt ? formatLocalTime(syncedAt) : '', spaces.join(' '), origin].map(String),
  );
  printResult(options, found, () => [
    ...formatTable([translateColumns('DOCUMENTS', 'PASSAGES', 'SYNCED', 'SPACES', 'SOURCE'), ...rows]),
    ...found.items.flatMap(({ origin, problems }) =>
      problems.map((one) => styleLine('yellow', untranslated(`${origin}: ${one}`))),
    ),
  ]);
}

export async function removeKnowledge(options: ApiCommandOptions, path: string): Promise<void> {
  const api = createApiClient(options);
  const { items } = await api.getAllPages<KnowledgeDocument>('/knowledge/documents', { under: resolve(path) });
  if (items.length === 0)
    throw new Error(
      translate(
        `Nothing under ${resolve(path)} is indexed. dod kb lists what is.`,
        `${resolve(path)} 下没有已索引的内容。dod kb 可列出已索引的内容。`,
      ),
    );
  const removed = await removeDocuments(api, items);
  printResult(options, { removed }, () => [
    translate(`${path}: ${removed} removed from the index.`, `${path}：已从索引中移除 ${removed} 个。`),
  ]);
}
