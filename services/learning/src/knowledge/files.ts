import type { RunbookFolder } from '@dod/config';
import { readBuiltIn, readFolder } from '@dod/knowledge';
import { filingOf } from '@dod/knowledge/postgres';
import type { Redact } from '@dod/observations';
import { DAY, MINUTE } from '@dod/runtime';
import { goneFrom, type Source } from './source.ts';

export function folderSource(folder: RunbookFolder, redact: Redact): Source {
  const origin = `folder:${folder.space}:${folder.path}`;
  return {
    origin,
    interval: MINUTE,
    async read({ held }) {
      const { documents, unread } = await readFolder(folder, redact);
      const paths = new Set(unread.map(({ path }) => path));
      if (paths.has(folder.path)) throw new Error(unread[0]?.problem);
      const filings = documents.map((document) => filingOf(origin, document));
      const readable = (await held()).filter(({ source }) => !paths.has(source));
      return { filings, gone: goneFrom(readable, filings), problems: unread.map(({ problem }) => problem) };
    },
  };
}

export const builtInSource: Source = {
  origin: 'built-in',
  interval: DAY,
  async read({ held }) {
    const filings = (await readBuiltIn()).map((document) => filingOf('built-in', document));
    return { filings, gone: goneFrom(await held(), filings), problems: [] };
  },
};
