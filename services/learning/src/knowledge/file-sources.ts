import type { RunbookFolderConfig } from '@dod/config';
import { readBuiltInRunbooks, readRunbookFolder } from '@dod/knowledge';
import { toDocumentRecord } from '@dod/knowledge/postgres';
import type { Redact } from '@dod/observations';
import { DAY_MS, MINUTE_MS } from '@dod/runtime';
import { findRemovedDocumentIds, type KnowledgeSource } from './knowledge-source.ts';

export function createFolderKnowledgeSource(folder: RunbookFolderConfig, redact: Redact): KnowledgeSource {
  const origin = `folder:${folder.space}:${folder.path}`;
  return {
    origin,
    interval: MINUTE_MS,
    async read({ listIndexed: held }) {
      const { documents, unread } = await readRunbookFolder(folder, redact);
      const paths = new Set(unread.map(({ path }) => path));
      if (paths.has(folder.path)) throw new Error(unread[0]?.problem);
      const records = documents.map((document) => toDocumentRecord(origin, document));
      const readable = (await held()).filter(({ source }) => !paths.has(source));
      return {
        records,
        gone: findRemovedDocumentIds(readable, records),
        problems: unread.map(({ problem }) => problem),
      };
    },
  };
}

export const builtInKnowledgeSource: KnowledgeSource = {
  origin: 'built-in',
  interval: DAY_MS,
  async read({ listIndexed: held }) {
    const records = (await readBuiltInRunbooks()).map((document) => toDocumentRecord('built-in', document));
    return { records, gone: findRemovedDocumentIds(await held(), records), problems: [] };
  },
};
