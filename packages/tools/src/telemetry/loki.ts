import { backEndOf, type LokiConfig } from '@dod/config';
import * as z from 'zod';
import type { Scene } from '../scene.ts';
import { ALWAYS } from '../states.ts';
import { foundLines, MOST_LINES } from '../summaries/log.ts';
import { defineTool, type Tool } from '../tool.ts';
import { parseResponse, queryBackend } from './request.ts';
import { last, type Window, windowOf } from './window.ts';

const answer = z.object({
  data: z.object({
    resultType: z.literal('streams'),
    result: z.array(z.object({ values: z.array(z.tuple([z.string().regex(/^\d+$/), z.string()], z.unknown())) })),
  }),
});

/** LogQL reads a string as Go does, which understands every escape that JSON writes. */
const quoted = (text: string): string => JSON.stringify(text.toWellFormed());

const selectorOf = (labels: Record<string, string>): string =>
  `{${Object.entries(labels)
    .map(([name, value]) => `${name}=${quoted(value)}`)
    .join(', ')}}`;

/** The newest lines, oldest first. */
export async function searchLoki(
  { url, token, tenant }: LokiConfig,
  query: string,
  { start, end }: Window,
  signal: AbortSignal,
): Promise<string[]> {
  const response = await queryBackend({
    url,
    path: '/loki/api/v1/query_range',
    query: { query, start: start.toJSON(), end: end.toJSON(), limit: MOST_LINES, direction: 'backward' },
    headers: { 'x-scope-orgid': tenant },
    token,
    signal,
  });
  // Order holds only within a stream, and nanoseconds are too many for a number.
  return parseResponse(response, answer)
    .data.result.flatMap(({ values }) => values.toReversed().map(([time, line]) => ({ time: BigInt(time), line })))
    .sort((one, other) => Number(one.time - other.time))
    .map(({ line }) => line);
}

export function lokiSearch({ config, cluster, clock }: Scene): Tool | undefined {
  const loki = backEndOf(config, cluster, 'loki');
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
      last: last.prefault('15m'),
    }),
    states: ALWAYS,
    async run({ labels, contains, last }, { signal }) {
      const selector = selectorOf(labels);
      const filter = contains ? ` |~ ${quoted(`(?i)${contains.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}`)}` : '';
      const lines = await searchLoki(loki, selector + filter, windowOf(clock(), last), signal);
      return foundLines(`loki/${selector}`, lines);
    },
  });
}
