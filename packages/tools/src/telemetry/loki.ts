import { findClusterBackend, type LokiConfig } from '@dod/config';
import * as z from 'zod';
import { ALL_INCIDENT_STATES } from '../allowed-incident-states.ts';
import { MAX_LOG_QUERY_LINES, toLogToolOutput } from '../summaries/log.ts';
import { defineTool, type Tool } from '../tool.ts';
import type { ToolContext } from '../tool-context.ts';
import { parseBackendResponse, sendBackendRequest } from './backend-request.ts';
import { lookbackArgSchema, type TimeWindow, windowEndingAt } from './time-window.ts';

const answer = z.object({
  data: z.object({
    resultType: z.literal('streams'),
    result: z.array(z.object({ values: z.array(z.tuple([z.string().regex(/^\d+$/), z.string()], z.unknown())) })),
  }),
});

/** LogQL reads a string as Go does, which understands every escape that JSON writes. */
export const quoteLogQlString = (text: string): string => JSON.stringify(text.toWellFormed());

const toSelector = (labels: Record<string, string>): string =>
  `{${Object.entries(labels)
    .map(([name, value]) => `${name}=${quoteLogQlString(value)}`)
    .join(', ')}}`;

/** The newest lines, oldest first. */
export async function queryLokiEntries(
  { url, token, tenant }: LokiConfig,
  query: string,
  { start, end }: TimeWindow,
  signal: AbortSignal,
): Promise<{ time: number; line: string }[]> {
  const response = await sendBackendRequest({
    url,
    path: '/loki/api/v1/query_range',
    query: { query, start: start.toJSON(), end: end.toJSON(), limit: MAX_LOG_QUERY_LINES, direction: 'backward' },
    headers: { 'x-scope-orgid': tenant },
    token,
    signal,
  });
  // Order holds only within a stream, and nanoseconds are too many for a number.
  return parseBackendResponse(response, answer)
    .data.result.flatMap(({ values }) => values.toReversed().map(([time, line]) => ({ time: BigInt(time), line })))
    .sort((one, other) => Number(one.time - other.time))
    .map(({ time, line }) => ({ time: Number(time / 1_000_000n), line }));
}

export const searchLokiLines = async (...search: Parameters<typeof queryLokiEntries>): Promise<string[]> =>
  (await queryLokiEntries(...search)).map(({ line }) => line);

export function createLokiSearchTool({ config, cluster, clock }: ToolContext): Tool | undefined {
  const loki = findClusterBackend(config, cluster, 'loki');
  if (!loki) return undefined;
  return defineTool({
    name: 'loki_search',
    description: 'Searches stored logs, those of pods that are gone too.',
    parameters: z.object({
      labels: z
        .record(z.string().regex(/^[a-zA-Z_]\w{0,100}$/), z.string().min(1).max(253))
        .refine((labels) => Object.keys(labels).length > 0, 'expected at least one label')
        .describe('Such as {"namespace": "shop", "app": "cart"}'),
      contains: z.string().max(200).optional().describe('Plain text, in any letter case'),
      last: lookbackArgSchema.prefault('15m'),
    }),
    states: ALL_INCIDENT_STATES,
    async run({ labels, contains, last }, { signal }) {
      const selector = toSelector(labels);
      const filter = contains
        ? ` |~ ${quoteLogQlString(`(?i)${contains.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}`)}`
        : '';
      const lines = await searchLokiLines(loki, selector + filter, windowEndingAt(clock(), last), signal);
      return toLogToolOutput(`loki/${selector}`, lines);
    },
  });
}
