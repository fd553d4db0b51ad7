import { type ElasticsearchConfig, findClusterBackend } from '@dod/config';
import * as z from 'zod';
import { ALL_INCIDENT_STATES } from '../allowed-incident-states.ts';
import { MAX_LOG_QUERY_LINES, toLogToolOutput } from '../summaries/log.ts';
import { defineTool, type Tool } from '../tool.ts';
import type { ToolContext } from '../tool-context.ts';
import { parseBackendResponse, sendBackendRequest } from './backend-request.ts';
import { lookbackArgSchema, type TimeWindow, windowEndingAt } from './time-window.ts';

type Document = Record<string, unknown>;

const answer = z.object({
  timed_out: z.boolean().optional(),
  _shards: z.object({ total: z.number().optional(), failed: z.number().optional() }).optional(),
  hits: z.object({ hits: z.array(z.object({ _source: z.record(z.string(), z.unknown()).default({}) })) }),
});

/** A dotted name is one key in some documents, and a path in others. */
export const readDocumentField = (document: Document, name: string): unknown =>
  document[name] ?? name.split('.').reduce((value: unknown, key) => Object(value)[key], document);

function formatHit(document: Document, { time_field, message_field }: ElasticsearchConfig): string {
  const [time, message] = [time_field, message_field].map((name) => readDocumentField(document, name));
  if (typeof message !== 'string') return JSON.stringify(document);
  const level = readDocumentField(document, 'log.level') ?? document.level;
  const parts = [time, typeof level === 'string' && level.toUpperCase(), message];
  return parts.filter((part) => typeof part === 'string').join(' ');
}

/** The newest documents, oldest first. Values go into the query as data, and never into a query string. */
export async function queryElasticsearchDocuments(
  store: ElasticsearchConfig,
  filters: object[],
  { start, end }: TimeWindow,
  signal: AbortSignal,
): Promise<{ documents: Document[]; gap?: string }> {
  const { url, api_key: key, index, time_field: time } = store;
  const filter = [{ range: { [time]: { gte: start.toJSON(), lt: end.toJSON() } } }, ...filters];
  const json = { size: MAX_LOG_QUERY_LINES, timeout: '10s', sort: [{ [time]: 'desc' }], query: { bool: { filter } } };
  const headers = { authorization: key && `ApiKey ${key}` };
  const response = await sendBackendRequest({
    url,
    path: `/${encodeURIComponent(index)}/_search`,
    headers,
    json,
    signal,
  });
  const { timed_out: isLate, _shards: shards, hits } = parseBackendResponse(response, answer);
  if (shards?.total === 0) throw new Error(`no index matches ${index}`);
  const documents = hits.hits.map(({ _source: document }) => document).reverse();
  if (shards?.failed) return { documents, gap: `Partial: ${shards.failed} shards failed.` };
  return isLate ? { documents, gap: 'Partial: the search timed out.' } : { documents };
}

export async function searchElasticsearchLines(
  store: ElasticsearchConfig,
  fields: Record<string, string>,
  window: TimeWindow,
  signal: AbortSignal,
): Promise<{ lines: string[]; gap?: string }> {
  const filters = Object.entries(fields).map(([name, value]) => ({ match_phrase: { [name]: value } }));
  const { documents, ...rest } = await queryElasticsearchDocuments(store, filters, window, signal);
  return { ...rest, lines: documents.map((document) => formatHit(document, store)) };
}

export function createElasticsearchSearchTool({ config, cluster, clock }: ToolContext): Tool | undefined {
  const store = findClusterBackend(config, cluster, 'elasticsearch');
  if (!store) return undefined;
  return defineTool({
    name: 'elasticsearch_search',
    description: 'Searches stored logs, those of pods that are gone too.',
    parameters: z.object({
      fields: z
        .record(z.string().regex(/^[@a-zA-Z][\w.@/-]{0,200}$/), z.string().min(1).max(253))
        .default({})
        .describe('Such as {"service.name": "cart"}'),
      contains: z.string().max(200).optional().describe('A phrase of the message'),
      last: lookbackArgSchema.prefault('15m'),
    }),
    states: ALL_INCIDENT_STATES,
    async run({ fields, contains, last }, { signal }) {
      const wanted = { ...fields, ...(contains && { [store.message_field]: contains }) };
      const { lines, gap } = await searchElasticsearchLines(store, wanted, windowEndingAt(clock(), last), signal);
      return toLogToolOutput(['elasticsearch', store.index, ...Object.values(fields)].join('/'), lines, gap);
    },
  });
}
