import type { Config } from '@dod/config';
import type { Redact } from '@dod/observations';
import type { Document, Passage } from './document.ts';
import { type Knowledge, knowledgeIn } from './knowledge.ts';
import type { Candidate, Catalog, Condition } from './search/catalog.ts';
import { entriesOf } from './search/entries.ts';
import { readBuiltIn } from './sources/built-in.ts';
import { readFolder } from './sources/folder.ts';

function meets(terms: Map<string, number>, condition: Condition): boolean {
  if (typeof condition === 'string') return terms.has(condition);
  if ('not' in condition) return !meets(terms, condition.not);
  if ('all' in condition) return condition.all.every((one) => meets(terms, one));
  return condition.any.some((one) => meets(terms, one));
}

/** Reads the documents when they are first needed. */
export function memoryCatalog(read: () => Promise<Document[]>): Catalog {
  async function load(): Promise<(Candidate & { passage: Passage })[]> {
    const chunks = (await read()).flatMap((document) => {
      const { kind, space, source, title, urls } = document;
      return Array.from(entriesOf(document), ({ section, text, length, terms }) => {
        const passage = { documentId: source, kind, space, source, title, section, text, url: urls[0] ?? null };
        return { title, kind, length, terms, passage };
      });
    });
    return chunks.map((chunk, id) => ({ ...chunk, id }));
  }
  let loaded: ReturnType<typeof load> | undefined;
  const all = (): ReturnType<typeof load> => (loaded ??= load());
  return {
    async count(wanted) {
      const chunks = await all();
      const counts = wanted.map((term) => [term, chunks.filter(({ terms }) => terms.has(term)).length] as const);
      return new Map(counts.filter(([, count]) => count > 0));
    },
    find: async (any) => (await all()).filter(({ terms }) => meets(terms, { any })),
    read: async (ids) =>
      new Map((await all()).flatMap(({ id, passage }) => (ids.includes(id) ? [[id, passage] as const] : []))),
  };
}

/** The configured folders and the built-in runbooks, for a command that has no database. */
export function localKnowledge(config: Config, redact: Redact): Knowledge {
  const catalog = memoryCatalog(async () => {
    const shelves = await Promise.all(config.runbooks.map((folder) => readFolder(folder, redact)));
    return [...shelves.flatMap(({ documents }) => documents), ...(await readBuiltIn())];
  });
  return knowledgeIn(catalog, config);
}
