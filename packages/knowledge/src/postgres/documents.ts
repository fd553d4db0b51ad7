import { createHash } from 'node:crypto';
import {
  type Db,
  equalsAnySql,
  insertRows,
  knowledgeChunks,
  knowledgeDocuments,
  knowledgeTerms,
  type Tx,
  takeAdvisoryLock,
} from '@dod/store';
import { sql } from 'drizzle-orm';
import type { Document } from '../document.ts';
import { buildIndexEntries } from '../search/index-entries.ts';
import { toTsvector } from './tsvector.ts';

/** A document with the id, origin and version under which it is stored. */
export interface DocumentRecord {
  id: string;
  origin: string;
  version: string;
  document: Document;
}

/** Between statements the event loop is free, so indexing never holds up an alert for long. */
const CHARACTERS_IN_A_STATEMENT = 100_000;
const LOCK_NAME = 'dod-agent knowledge';

const digest = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 32);

export const toDocumentId = (key: string): string => digest(key);

/** A later document with the same `key` replaces this one. The version defaults to a hash of all that it says. */
export const toDocumentRecord = (
  origin: string,
  document: Document,
  { key = `${origin} ${document.source}`, version = digest([origin, document]) } = {},
): DocumentRecord => ({ id: toDocumentId(key), origin, version, document });

type Counts = Map<string, number>;

async function deleteRows(db: Db, ids: string[], counts: Counts): Promise<number> {
  const { rowCount } = await db.delete(knowledgeDocuments).where(equalsAnySql(knowledgeDocuments.id, ids));
  const { rows } = await db.execute<{ term: string; chunks: number }>(sql`
    with gone as (delete from ${knowledgeChunks} where ${equalsAnySql(knowledgeChunks.documentId, ids)} returning terms)
    select term, count(*)::int as chunks from gone, unnest(tsvector_to_array(terms)) term group by term`);
  for (const { term, chunks } of rows) counts.set(term, (counts.get(term) ?? 0) - chunks);
  return rowCount ?? 0;
}

async function addCounts(db: Db, counts: Counts): Promise<void> {
  const changes = [...counts].filter(([, change]) => change !== 0);
  await db.execute(sql`
    insert into ${knowledgeTerms} (term, chunks)
    select key, value::int from json_each_text(${JSON.stringify(Object.fromEntries(changes))}::json)
    on conflict (term) do update set chunks = knowledge_terms.chunks + excluded.chunks`);
  const fallen = changes.flatMap(([term, change]) => (change < 0 ? term : []));
  if (fallen.length > 0)
    await db.delete(knowledgeTerms).where(sql`${equalsAnySql(knowledgeTerms.term, fallen)} and chunks = 0`);
}

/** Adds or replaces documents, and gives those that were new or had changed. A search sees the old ones until the commit. */
export async function saveDocuments(
  tx: Tx,
  records: DocumentRecord[],
): Promise<(typeof knowledgeDocuments.$inferSelect)[]> {
  const { db, now } = tx;
  await takeAdvisoryLock(tx, LOCK_NAME);
  const given = new Map(records.map((record) => [record.id, record]));
  const known = await db
    .select({ id: knowledgeDocuments.id, version: knowledgeDocuments.version })
    .from(knowledgeDocuments)
    .where(equalsAnySql(knowledgeDocuments.id, [...given.keys()]));
  for (const { id, version } of known) if (given.get(id)?.version === version) given.delete(id);
  if (given.size === 0) return [];

  const counts: Counts = new Map();
  const replaced = known.flatMap(({ id }) => (given.has(id) ? id : []));
  if (replaced.length > 0) await deleteRows(db, replaced, counts);
  const saved: (typeof knowledgeDocuments.$inferSelect)[] = [];
  const rows: (typeof knowledgeChunks.$inferInsert)[] = [];
  let size = 0;
  for (const { id, origin, version, document } of given.values()) {
    let chunks = 0;
    for (const { terms, ...entry } of buildIndexEntries(document)) {
      chunks++;
      for (const term of terms.keys()) counts.set(term, (counts.get(term) ?? 0) + 1);
      rows.push({ ...entry, documentId: id, terms: toTsvector(terms) });
      size += entry.text.length + terms.size;
      if (size < CHARACTERS_IN_A_STATEMENT) continue;
      await insertRows(db, knowledgeChunks, rows.splice(0));
      size = 0;
    }
    const { kind, space, source, title, urls } = document;
    saved.push({ id, origin, version, kind, space, source, title, url: urls[0] ?? null, chunks, indexedAt: now });
  }
  await insertRows(db, knowledgeChunks, rows);
  await insertRows(db, knowledgeDocuments, saved);
  await addCounts(db, counts);
  return saved;
}

/** Returns how many documents were removed. */
export async function removeDocuments(tx: Tx, ids: string[]): Promise<number> {
  await takeAdvisoryLock(tx, LOCK_NAME);
  const counts: Counts = new Map();
  const removed = await deleteRows(tx.db, ids, counts);
  await addCounts(tx.db, counts);
  return removed;
}
