import type { RunbookFolder } from '@dod/config';
import { readBuiltInRunbooks, readRunbookFolder } from '@dod/knowledge';
import { toDocumentRecord } from '@dod/knowledge/postgres';
import type { Redact } from '@dod/observations';
import { DAY, MINUTE } from '@dod/runtime';
import { findRemovedIds, type KnowledgeSource } from './source.ts';

export function folderSource(folder: RunbookFolder, redact: Redact): KnowledgeSource {
  const origin = `folder:${folder.space}:${folder.path}`;
  return {
    origin,
    interval: MINUTE,
    async read({ listIndexed: held }) {
      const { documents, unread } = await readRunbookFolder(folder, redact);
      const paths = new Set(unread.map(({ path }) => path));
      if (paths.has(folder.path)) throw new Error(unread[0]?.problem);
      const records = documents.map((document) => toDocumentRecord(origin, document));
      const readable = (await held()).filter(({ source }) => !paths.has(source));
      return { records, gone: findRemovedIds(readable, records), problems: unread.map(({ problem }) => problem) };
    },
  };
}

export const builtInSource: KnowledgeSource = {
  origin: 'built-in',
  interval: DAY,
  async read({ listIndexed: held }) {
    const records = (await readBuiltInRunbooks()).map((document) => toDocumentRecord('built-in', document));
    return { records, gone: findRemovedIds(await held(), records), problems: [] };
  },
};
