import type { Config } from '@dod/config';
import { createBatcher, errorMessage } from '@dod/runtime';
import { equalsAnySql, knowledgeChunks, knowledgeDocuments, knowledgeTerms, type Store } from '@dod/store';
import type { Logger, Metrics } from '@dod/telemetry';
import { eq, sql } from 'drizzle-orm';
import { createKnowledgeBase, type KnowledgeBase } from '../knowledge-base.ts';
import type { ChunkCandidate, ChunkIndex } from '../search/chunk-index.ts';
import { fromTsvector, toTsquery } from './tsvector.ts';
import { findNearestChunks } from './vector-table.ts';

interface Dependencies {
  config: Config;
  store: Store;
  log: Logger;
  metrics: Metrics;
}

/** Lets concurrent calls with equal arguments share one query, which matters in an alert storm. */
function shareConcurrentCalls<Given extends unknown[], Result>(
  work: (...given: Given) => Promise<Result>,
): (...given: Given) => Promise<Result> {
  const running = new Map<string, Promise<Result>>();
  return (...given) => {
    const key = JSON.stringify(given);
    const result = running.get(key) ?? work(...given).finally(() => running.delete(key));
    running.set(key, result);
    return result;
  };
}

const createTermCounter = (store: Store): ChunkIndex['count'] =>
  createBatcher(async (asked: string[][]) => {
    const wanted = equalsAnySql(knowledgeTerms.term, [...new Set(asked.flat())]);
    const rows = await store.query((db) => db.select().from(knowledgeTerms).where(wanted));
    const counts = new Map(rows.map(({ term, chunks }) => [term, chunks]));
    return asked.map(() => counts);
  });

const createChunkFinder =
  (store: Store): ChunkIndex['find'] =>
  async (conditions, terms, most) => {
    // The planner sees neither the query nor the limit. With them it would scan the table, hoping for early matches.
    const subqueries = conditions.map(
      (condition) => sql`(with matching as materialized (
        select id from ${knowledgeChunks} where terms @@ (select ${toTsquery(condition)}::tsquery))
        select id from matching limit ${most})`,
    );
    const { rows } = await store.query((db) =>
      db.execute<Omit<ChunkCandidate, 'terms'> & { terms: string }>(sql`
        select chunk.id::float8, title, kind, length,
          ts_filter(setweight(terms, 'A', ${sql.param(terms)}::text[]), '{a}')::text as terms
        from ${knowledgeChunks} chunk, lateral (
          select title, kind from ${knowledgeDocuments} where id = document_id limit 1) document
        where chunk.id = any(array(${sql.join(subqueries, sql` union `)}))`),
    );
    return rows.map((row) => ({ ...row, terms: fromTsvector(row.terms) }));
  };

const createPassageReader =
  (store: Store): ChunkIndex['read'] =>
  async (ids) => {
    if (ids.length === 0) return new Map();
    const { id, documentId, section, text } = knowledgeChunks;
    const { kind, space, source, title, url } = knowledgeDocuments;
    const rows = await store.query((db) =>
      db
        .select({ id, passage: { title, section, source, url, text, kind, space, documentId } })
        .from(knowledgeChunks)
        .innerJoin(knowledgeDocuments, eq(knowledgeDocuments.id, documentId))
        .where(equalsAnySql(id, ids)),
    );
    return new Map(rows.map((row) => [row.id, row.passage]));
  };

/** Opens the knowledge base in Postgres. If the embeddings server fails, search falls back to keywords. */
export function openPostgresKnowledgeBase({ config, store, log, metrics }: Dependencies): KnowledgeBase {
  const { embeddings } = config;
  const chunkIndex: ChunkIndex = {
    count: createTermCounter(store),
    find: shareConcurrentCalls(createChunkFinder(store)),
    read: shareConcurrentCalls(createPassageReader(store)),
    nearest:
      embeddings &&
      ((query, filter) =>
        findNearestChunks(store, embeddings, query, filter).catch((error: unknown) => {
          log.warn({ reason: errorMessage(error) }, 'searched the knowledge base by words alone');
          return [];
        })),
  };
  const { search, runbookFor } = createKnowledgeBase(chunkIndex, config);
  return { runbookFor, search: (wanted) => search(wanted).finally(metrics.retrievalLatency.startTimer()) };
}
