// The table of vectors is made on first use and not by a migration, since most Postgres servers have no pgvector.
import type { EmbeddingsConfig } from '@dod/config';
import { combineSignalWithTimeout, MINUTE_MS, Outage, SECOND_MS, timeoutSignal } from '@dod/runtime';
import {
  knowledgeChunks,
  knowledgeDocuments,
  knowledgeTerms,
  readSetting,
  type Store,
  takeAdvisoryLock,
  writeSetting,
} from '@dod/store';
import { sql } from 'drizzle-orm';
import type { ChunkCandidate, TermCondition } from '../search/chunk-index.ts';
import { MARKER_TERM_PREFIXES } from '../search/index-entries.ts';
import { fetchEmbeddings } from './embeddings.ts';
import { toTsquery } from './tsvector.ts';

const BATCH = 32;
const EXACT_UP_TO = 2000;
const NEIGHBOURS = 20;
/** The most that pgvector can index. */
const MOST_DIMENSIONS = 4000;
const QUERY_TIMEOUT_MS = 2 * SECOND_MS;

const withEmbedTimeout = (signal: AbortSignal): AbortSignal => combineSignalWithTimeout(signal, MINUTE_MS);

/** Makes the table, or makes it anew if the model has changed: vectors of two models cannot be compared. */
export async function prepareVectorTable(store: Store, config: EmbeddingsConfig, signal: AbortSignal): Promise<void> {
  const { rows } = await store.query((db) =>
    db.execute(sql`select from pg_available_extensions
      where name = 'vector' and string_to_array(coalesce(installed_version, default_version), '.')::int[] >= '{0,8}'`),
  );
  if (rows.length === 0)
    throw new Outage('Embeddings need pgvector 0.8 or later, which this Postgres lacks. Search goes by words alone.');
  const [{ length: dimensions } = []] = await fetchEmbeddings(config, ['dod-agent'], withEmbedTimeout(signal));
  if (dimensions > MOST_DIMENSIONS)
    throw new Outage(
      `${config.model} gives ${dimensions} dimensions, and pgvector indexes at most ${MOST_DIMENSIONS}.`,
    );
  await store.transaction(async (tx) => {
    const { db } = tx;
    await takeAdvisoryLock(tx, 'dod-agent vectors');
    const made = await readSetting(db, 'vectors');
    if (made && made.model === config.model && made.dimensions === dimensions) return;
    await db.execute(sql`select make_knowledge_vectors(${dimensions})`);
    await writeSetting(db, 'vectors', { model: config.model, dimensions });
  });
}

/** Embeds the next chunks, and says whether there were any. Writers take turns, so chunks commit in the order of their ids. */
export async function embedNextChunks(store: Store, config: EmbeddingsConfig, signal: AbortSignal): Promise<boolean> {
  const { rows } = await store.query((db) =>
    db.execute<{ id: string; text: string }>(sql`
      select chunk.id, concat_ws(E'\n', title, section, text) as text
      from ${knowledgeChunks} chunk join ${knowledgeDocuments} document on document.id = document_id
      where chunk.id > (select coalesce(max(chunk_id), 0) from knowledge_vectors) order by chunk.id limit ${BATCH}`),
  );
  if (rows.length === 0) return false;
  const texts = rows.map(({ text }) => text);
  const vectors = await fetchEmbeddings(config, texts, withEmbedTimeout(signal));
  const given = JSON.stringify(Object.fromEntries(rows.map(({ id }, index) => [id, vectors[index]])));
  await store.query((db) =>
    db.execute(sql`insert into knowledge_vectors
      select id, value::halfvec from json_each_text(${given}::json) join ${knowledgeChunks} on id = key::bigint
      on conflict do nothing`),
  );
  return true;
}

export async function findNearestChunks(
  store: Store,
  config: EmbeddingsConfig,
  query: string,
  filter: TermCondition,
): Promise<(ChunkCandidate & { closeness: number })[]> {
  if ((await store.query((db) => readSetting(db, 'vectors')))?.model !== config.model) return [];
  const [vector] = await fetchEmbeddings(config, [query], timeoutSignal(QUERY_TIMEOUT_MS));
  const { rows } = await store.transaction(async ({ db }) => {
    // The index is approximate, so a small base does without it. It must scan on, or a filter could leave nothing.
    const chunks = sql`coalesce((select chunks from ${knowledgeTerms} where term = ${MARKER_TERM_PREFIXES.every}), 0)`;
    const avoided = sql`case when ${chunks} > ${EXACT_UP_TO} then 'enable_sort' else 'enable_indexscan' end`;
    await db.execute(
      sql`select set_config('hnsw.iterative_scan', 'relaxed_order', true), set_config(${avoided}, 'off', true)`,
    );
    return db.execute<Omit<ChunkCandidate, 'terms'> & { distance: number }>(sql`
      select chunk_id::float8 as id, title, kind, length, distance from (
        select chunk_id, embedding <=> ${JSON.stringify(vector)}::halfvec as distance
        from knowledge_vectors order by distance offset 0) nearest, lateral (
        select title, kind, length from ${knowledgeChunks} chunk
        join ${knowledgeDocuments} document on document.id = document_id
        where chunk.id = chunk_id and ts_match_vq(terms, ${toTsquery(filter)}::tsquery) limit 1) found
      limit ${NEIGHBOURS}`);
  });
  const least = config.min_similarity;
  return rows
    .map(({ distance, ...row }) => ({ ...row, terms: new Map(), closeness: (1 - distance - least) / (1 - least) }))
    .filter(({ closeness }) => closeness > 0);
}
