import type { Config } from '@dod/config';
import type { Redact } from '@dod/observations';
import type { Document, Passage } from './document.ts';
import { createKnowledgeBase, type KnowledgeBase } from './knowledge-base.ts';
import type { ChunkCandidate, ChunkIndex, TermCondition } from './search/chunk-index.ts';
import { buildIndexEntries } from './search/index-entries.ts';
import { readBuiltInRunbooks } from './sources/built-in-runbooks.ts';
import { readRunbookFolder } from './sources/runbook-folder.ts';

function matchesCondition(terms: Map<string, number>, condition: TermCondition): boolean {
  if (typeof condition === 'string') return terms.has(condition);
  if ('not' in condition) return !matchesCondition(terms, condition.not);
  if ('all' in condition) return condition.all.every((one) => matchesCondition(terms, one));
  return condition.any.some((one) => matchesCondition(terms, one));
}

/** Reads the documents when they are first needed. */
export function createInMemoryChunkIndex(read: () => Promise<Document[]>): ChunkIndex {
  async function load(): Promise<(ChunkCandidate & { passage: Passage })[]> {
    const chunks = (await read()).flatMap((document) => {
      const { kind, space, source, title, urls } = document;
      return Array.from(buildIndexEntries(document), ({ section, text, length, terms }) => {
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
    find: async (any) => (await all()).filter(({ terms }) => matchesCondition(terms, { any })),
    read: async (ids) =>
      new Map((await all()).flatMap(({ id, passage }) => (ids.includes(id) ? [[id, passage] as const] : []))),
  };
}

/** The configured folders and the built-in runbooks, for a command that has no database. */
export function openLocalKnowledgeBase(config: Config, redact: Redact): KnowledgeBase {
  const chunkIndex = createInMemoryChunkIndex(async () => {
    const folders = await Promise.all(config.runbooks.map((folder) => readRunbookFolder(folder, redact)));
    return [...folders.flatMap(({ documents }) => documents), ...(await readBuiltInRunbooks())];
  });
  return createKnowledgeBase(chunkIndex, config);
}
