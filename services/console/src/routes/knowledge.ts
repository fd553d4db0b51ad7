import { knowledgeSyncProgressSchema, knowledgeSyncResultSchema, syncKnowledgeRequest } from '@dod/events';
import { type KnowledgeSearchRequest, parseMarkdownDocument, type SearchHit } from '@dod/knowledge';
import {
  type DocumentRecord,
  openPostgresKnowledgeBase,
  removeDocuments,
  saveDocuments,
  toDocumentRecord,
} from '@dod/knowledge/postgres';
import { Refusal } from '@dod/runtime';
import { knowledgeChunks, knowledgeDocuments, knowledgeSyncs, type Tx } from '@dod/store';
import { eq, sql } from 'drizzle-orm';
import * as z from 'zod';
import { defineRoute, type RouteDependencies } from '../http/route.ts';
import { refusalMessages } from '../messages.ts';
import {
  createPageSchema,
  MAX_PAGE_SIZE,
  optionalFilterSql,
  orderByTime,
  paginationQuerySchema,
  pickColumns,
  readPage,
} from '../pagination.ts';
import { idParamsSchema, nameSchema } from '../schemas/common.ts';
import {
  addKnowledgeResultSchema,
  knowledgeDocumentSchema,
  knowledgeHitSchema,
  knowledgeSourceSchema,
} from '../schemas/knowledge.ts';
import { streamResponse } from '../stream/stream-response.ts';

const name = z.string().trim().min(1).max(200);
const space = name.refine((one) => !/^built-in\//i.test(one), 'that is the space of the built-in runbooks');
const path = z.string().min(1).max(1000);
const NO_QUERY = 'give words, an identifier or a question';

export function searchKnowledge(context: RouteDependencies, wanted: KnowledgeSearchRequest): Promise<SearchHit[]> {
  const { config, redact } = context;
  if (wanted.team && !config.teams.some((team) => team.name === wanted.team))
    throw new Refusal('invalid', refusalMessages.noTeam(wanted.team));
  return openPostgresKnowledgeBase(context).search({ ...wanted, query: redact(wanted.query) });
}

/** Removes all of the documents or none, and returns those that existed. */
async function removeAddedDocuments(
  tx: Tx,
  ids: string[],
  actor: string,
): Promise<z.output<typeof knowledgeDocumentSchema>[]> {
  const columns = pickColumns(knowledgeDocuments, knowledgeDocumentSchema);
  const documents = await tx.db.select(columns).from(knowledgeDocuments).where(optionalFilterSql(columns.id, ids));
  const synced = documents.find(({ origin }) => !/^(?:added:|api$|drafts$)/.test(origin));
  if (synced) throw new Refusal('conflict', refusalMessages.syncedDocument(synced.origin));
  await removeDocuments(tx, ids);
  for (const { source } of documents) tx.audit({ actor, action: 'knowledge.remove', details: { source } });
  return documents;
}

export const knowledgeRoutes = [
  defineRoute('get', '/knowledge/search', {
    name: 'searchKnowledge',
    summary: 'The passages of runbooks, wiki pages and past incidents that match, the best first',
    role: 'viewer',
    query: z.object({
      q: z.string(NO_QUERY).trim().min(1, NO_QUERY).max(4000).describe('Words, an identifier or a whole question'),
      team: name.optional().describe('Only the spaces that this team reads'),
      service: name.optional().describe('Only what is about this service'),
      appliesTo: nameSchema.optional().describe('Leaves out what is tagged only for other services than this one'),
      space: name.optional(),
      limit: z.coerce.number().int().min(1).max(50).default(5),
    }),
    result: z.object({ items: z.array(knowledgeHitSchema) }),
    handle: async ({ query: { q, ...filters } }, call) => ({
      items: await searchKnowledge(call, { ...filters, query: q }),
    }),
  }),
  defineRoute('get', '/knowledge/sources', {
    name: 'listKnowledgeSources',
    summary: 'Where the documents come from, and how each sync went',
    role: 'viewer',
    result: z.object({ items: z.array(knowledgeSourceSchema) }),
    async handle(_input, { store }) {
      const { rows } = await store.query((db) =>
        db.execute<z.input<typeof knowledgeSourceSchema>>(sql`
          select origin, coalesce(spaces, '{}') as spaces, coalesce(documents, 0) as documents,
            coalesce(chunks, 0) as chunks, to_json(synced_at) as "syncedAt", coalesce(problems, '{}') as problems
          from (select origin, array_agg(distinct space) as spaces, count(*)::int as documents, sum(chunks)::int as chunks
                from ${knowledgeDocuments} group by origin) held
          full join ${knowledgeSyncs} using (origin) order by origin`),
      );
      return { items: rows.map((row) => knowledgeSourceSchema.parse(row)) };
    },
  }),
  defineRoute('get', '/knowledge/documents', {
    name: 'listKnowledgeDocuments',
    summary: 'The documents that are indexed, the latest first',
    role: 'viewer',
    query: paginationQuerySchema.extend({
      origin: path.optional(),
      space: name.optional(),
      under: path.optional().describe('Only this source, or the sources in this folder'),
    }),
    result: createPageSchema(knowledgeDocumentSchema),
    handle({ query }, { store }) {
      const { id, origin, space, source, indexedAt } = knowledgeDocuments;
      const folder = query.under?.replaceAll('\\', '/').replace(/\/?$/, '/');
      const where = [
        optionalFilterSql(origin, query.origin),
        optionalFilterSql(space, query.space),
        folder ? sql`starts_with(replace(${source}, chr(92), '/') || '/', ${folder})` : undefined,
      ];
      const listing = {
        table: knowledgeDocuments,
        shape: knowledgeDocumentSchema,
        where,
        order: orderByTime(indexedAt, id),
      };
      return readPage(store, listing, query);
    },
  }),
  defineRoute('get', '/knowledge/documents/:id', {
    name: 'getKnowledgeDocument',
    summary: 'One document, with its passages in order',
    role: 'viewer',
    params: idParamsSchema,
    result: knowledgeDocumentSchema.extend({
      passages: z.array(knowledgeHitSchema.pick({ section: true, text: true })),
    }),
    handle: ({ params: { id } }, { store }) =>
      store.query(async (db) => {
        const columns = pickColumns(knowledgeDocuments, knowledgeDocumentSchema);
        const [document] = await db.select(columns).from(knowledgeDocuments).where(eq(columns.id, id));
        if (!document) throw new Refusal('not_found', refusalMessages.noDocument(id));
        const { section, text, documentId } = knowledgeChunks;
        const chunks = db.select({ section, text }).from(knowledgeChunks).where(eq(documentId, id));
        return { ...document, passages: await chunks.orderBy(knowledgeChunks.id) };
      }),
  }),
  defineRoute('post', '/knowledge/documents', {
    name: 'addKnowledgeDocuments',
    action: 'knowledge.add',
    summary: 'Index Markdown documents. Each replaces the one that was added with the same source',
    role: 'operator',
    maxBodyBytes: 12 * 2 ** 20,
    body: z.object({
      documents: z
        .array(z.object({ source: path.describe('Its path or name'), text: z.string(), space: space.optional() }))
        .min(1)
        .max(1000),
      space: space.default('default').describe('For the documents that name none'),
      folder: path.optional().describe('HOST:PATH, by which dod kb sync finds the files again'),
    }),
    result: addKnowledgeResultSchema,
    async handle({ body: { documents, space, folder } }, { store, redact, by }) {
      const origin = folder ? `added:${folder}` : 'api';
      const problems: string[] = [];
      const filings = documents.flatMap((given): DocumentRecord[] => {
        try {
          return [
            toDocumentRecord(origin, parseMarkdownDocument({ ...given, space: given.space ?? space }, redact), {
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
  }),
  defineRoute('delete', '/knowledge/documents/:id', {
    name: 'removeKnowledgeDocument',
    action: 'knowledge.remove',
    summary: 'Remove a document that was added, or an approved draft',
    role: 'operator',
    params: idParamsSchema,
    result: knowledgeDocumentSchema,
    handle: ({ params: { id } }, { store, by }) =>
      store.transaction(async (tx) => {
        const [document] = await removeAddedDocuments(tx, [id], by.name);
        if (!document) throw new Refusal('not_found', refusalMessages.noDocument(id));
        return document;
      }),
  }),
  defineRoute('post', '/knowledge/documents/remove', {
    name: 'removeKnowledgeDocuments',
    action: 'knowledge.remove',
    summary: 'Remove several such documents, all or none. An id that is not there is passed over',
    role: 'operator',
    body: z.object({ ids: z.array(idParamsSchema.shape.id).min(1).max(MAX_PAGE_SIZE) }),
    result: z.object({ removed: z.int() }),
    handle: ({ body }, { store, by }) =>
      store.transaction(async (tx) => ({ removed: (await removeAddedDocuments(tx, body.ids, by.name)).length })),
  }),

  defineRoute('post', '/knowledge/sync', {
    name: 'syncKnowledge',
    action: 'knowledge.sync',
    summary: 'Read every configured source now. With Accept: text/event-stream, it tells of its progress',
    role: 'operator',
    result: knowledgeSyncResultSchema,
    events: z.union([knowledgeSyncProgressSchema, knowledgeSyncResultSchema]),
    handle: (_input, call) =>
      streamResponse(call, undefined, ({ signal, onEvent }) =>
        call.bus.askStreamed(
          syncKnowledgeRequest,
          {},
          { signal, onEvent: (one) => onEvent({ type: 'step', text: one.origin, ...one }) },
        ),
      ),
  }),
];
