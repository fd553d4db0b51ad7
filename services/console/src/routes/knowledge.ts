import { syncKnowledge, syncProgress, syncResult } from '@dod/events';
import { type Hit, readMarkdown, type Search } from '@dod/knowledge';
import { type Filing, filingOf, openKnowledge, removeDocuments, saveDocuments } from '@dod/knowledge/postgres';
import { Refusal } from '@dod/runtime';
import { knowledgeChunks, knowledgeDocuments, knowledgeSyncs, type Tx } from '@dod/store';
import { eq, sql } from 'drizzle-orm';
import * as z from 'zod';
import { type Context, route } from '../http/route.ts';
import { byTime, MAX_LIMIT, matching, pageOf, paging, readPage, shown } from '../paging.ts';
import { knowledgeAdded, knowledgeDocument, knowledgeHit, knowledgeSource } from '../shapes/knowledge.ts';
import { byId } from '../shapes/values.ts';
import { respond } from '../stream/answer.ts';

const name = z.string().trim().min(1).max(200);
const space = name.refine((one) => !/^built-in\//i.test(one), 'that is the space of the built-in runbooks');
const path = z.string().min(1).max(1000);
const NO_QUERY = 'give words, an identifier or a question';
const noDocument = (id: string): Refusal => new Refusal('not_found', `There is no document ${id}.`);

export function searchKnowledge(context: Context, wanted: Search): Promise<Hit[]> {
  const { config, redact } = context;
  if (wanted.team && !config.teams.some((team) => team.name === wanted.team))
    throw new Refusal('invalid', `There is no team ${wanted.team}. See teams in the configuration.`);
  return openKnowledge(context).search({ ...wanted, query: redact(wanted.query) });
}

/** Removes all of them or none, and gives those that there were. */
async function remove(tx: Tx, ids: string[], actor: string): Promise<z.output<typeof knowledgeDocument>[]> {
  const columns = shown(knowledgeDocuments, knowledgeDocument);
  const documents = await tx.db.select(columns).from(knowledgeDocuments).where(matching(columns.id, ids));
  const synced = documents.find(({ origin }) => !/^(?:added:|api$|drafts$)/.test(origin));
  if (synced) throw new Refusal('conflict', `A sync of ${synced.origin} would bring it back. Remove it there.`);
  await removeDocuments(tx, ids);
  for (const { source } of documents) tx.audit({ actor, action: 'knowledge.remove', details: { source } });
  return documents;
}

export const knowledgeRoutes = [
  route(
    {
      method: 'get',
      path: '/knowledge/search',
      name: 'searchKnowledge',
      summary: 'The passages of runbooks, wiki pages and past incidents that match, the best first',
      role: 'viewer',
      query: z.object({
        q: z.string(NO_QUERY).trim().min(1, NO_QUERY).max(4000).describe('Words, an identifier or a whole question'),
        team: name.optional().describe('Only the spaces that this team reads'),
        service: name.optional().describe('Only what is about this service'),
        space: name.optional(),
        limit: z.coerce.number().int().min(1).max(50).default(5),
      }),
      result: z.object({ items: z.array(knowledgeHit) }),
    },
    async ({ query: { q, ...filters } }, call) => ({ items: await searchKnowledge(call, { ...filters, query: q }) }),
  ),
  route(
    {
      method: 'get',
      path: '/knowledge/sources',
      name: 'listKnowledgeSources',
      summary: 'Where the documents come from, and how each sync went',
      role: 'viewer',
      result: z.object({ items: z.array(knowledgeSource) }),
    },
    async (_input, { store }) => {
      const { rows } = await store.query((db) =>
        db.execute<z.input<typeof knowledgeSource>>(sql`
          select origin, coalesce(spaces, '{}') as spaces, coalesce(documents, 0) as documents,
            coalesce(chunks, 0) as chunks, to_json(synced_at) as "syncedAt", coalesce(problems, '{}') as problems
          from (select origin, array_agg(distinct space) as spaces, count(*)::int as documents, sum(chunks)::int as chunks
                from ${knowledgeDocuments} group by origin) held
          full join ${knowledgeSyncs} using (origin) order by origin`),
      );
      return { items: rows.map((row) => knowledgeSource.parse(row)) };
    },
  ),
  route(
    {
      method: 'get',
      path: '/knowledge/documents',
      name: 'listKnowledgeDocuments',
      summary: 'The documents that are indexed, the latest first',
      role: 'viewer',
      query: paging.extend({
        origin: path.optional(),
        space: name.optional(),
        under: path.optional().describe('Only this source, or the sources in this folder'),
      }),
      result: pageOf(knowledgeDocument),
    },
    ({ query }, { store }) => {
      const { id, origin, space, source, indexedAt } = knowledgeDocuments;
      const folder = query.under?.replaceAll('\\', '/').replace(/\/?$/, '/');
      const where = [
        matching(origin, query.origin),
        matching(space, query.space),
        folder ? sql`starts_with(replace(${source}, chr(92), '/') || '/', ${folder})` : undefined,
      ];
      const listing = { table: knowledgeDocuments, shape: knowledgeDocument, where, order: byTime(indexedAt, id) };
      return store.query((db) => readPage(db, listing, query));
    },
  ),
  route(
    {
      method: 'get',
      path: '/knowledge/documents/:id',
      name: 'getKnowledgeDocument',
      summary: 'One document, with its passages in order',
      role: 'viewer',
      params: byId,
      result: knowledgeDocument.extend({ passages: z.array(knowledgeHit.pick({ section: true, text: true })) }),
    },
    ({ params: { id } }, { store }) =>
      store.query(async (db) => {
        const columns = shown(knowledgeDocuments, knowledgeDocument);
        const [document] = await db.select(columns).from(knowledgeDocuments).where(eq(columns.id, id));
        if (!document) throw noDocument(id);
        const { section, text, documentId } = knowledgeChunks;
        const chunks = db.select({ section, text }).from(knowledgeChunks).where(eq(documentId, id));
        return { ...document, passages: await chunks.orderBy(knowledgeChunks.id) };
      }),
  ),
  route(
    {
      method: 'post',
      path: '/knowledge/documents',
      name: 'addKnowledgeDocuments',
      summary: 'Index Markdown documents. Each replaces the one that was added with the same source',
      role: 'operator',
      largestBody: 12 * 2 ** 20,
      body: z.object({
        documents: z
          .array(z.object({ source: path.describe('Its path or name'), text: z.string(), space: space.optional() }))
          .min(1)
          .max(1000),
        space: space.default('default').describe('For the documents that name none'),
        folder: path.optional().describe('HOST:PATH, by which dod kb sync finds the files again'),
      }),
      result: knowledgeAdded,
    },
    async ({ body: { documents, space, folder } }, { store, redact, by }) => {
      const origin = folder ? `added:${folder}` : 'api';
      const problems: string[] = [];
      const filings = documents.flatMap((given): Filing[] => {
        try {
          return [
            filingOf(origin, readMarkdown({ ...given, space: given.space ?? space }, redact), {
              key: `added ${given.source}`,
            }),
          ];
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          problems.push(redact(`${given.source}: ${error.message}`));
          return [];
        }
      });
      const saved = await store.transaction(async (tx) => {
        const changed = await saveDocuments(tx, filings);
        const sources = changed.map(({ source }) => source);
        if (sources.length > 0) tx.audit({ actor: by.name, action: 'knowledge.add', details: { sources } });
        return changed;
      });
      const chunks = saved.reduce((sum, one) => sum + one.chunks, 0);
      return { indexed: saved.length, unchanged: filings.length - saved.length, chunks, problems };
    },
  ),
  route(
    {
      method: 'delete',
      path: '/knowledge/documents/:id',
      name: 'removeKnowledgeDocument',
      summary: 'Remove a document that was added, or an approved draft',
      role: 'operator',
      params: byId,
      result: knowledgeDocument,
    },
    ({ params: { id } }, { store, by }) =>
      store.transaction(async (tx) => {
        const [document] = await remove(tx, [id], by.name);
        if (!document) throw noDocument(id);
        return document;
      }),
  ),
  route(
    {
      method: 'post',
      path: '/knowledge/documents/remove',
      name: 'removeKnowledgeDocuments',
      summary: 'Remove several such documents, all or none. An id that is not there is passed over',
      role: 'operator',
      body: z.object({ ids: z.array(byId.shape.id).min(1).max(MAX_LIMIT) }),
      result: z.object({ removed: z.int() }),
    },
    ({ body }, { store, by }) =>
      store.transaction(async (tx) => ({ removed: (await remove(tx, body.ids, by.name)).length })),
  ),

  route(
    {
      method: 'post',
      path: '/knowledge/sync',
      name: 'syncKnowledge',
      summary: 'Read every configured source now. With Accept: text/event-stream, it tells of its progress',
      role: 'operator',
      result: syncResult,
      events: z.union([syncProgress, syncResult]),
    },
    (_input, call) =>
      respond(call, undefined, ({ signal, onEvent }) =>
        call.bus.askStreamed(
          syncKnowledge,
          {},
          { signal, onEvent: (one) => onEvent({ type: 'step', text: one.origin, ...one }) },
        ),
      ),
  ),
];
