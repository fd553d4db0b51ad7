// Samples a service's traces from Tempo or Jaeger.
import type { TraceStoreConfig } from '@dod/config';
import { type HttpRequest, SECOND_MS, sendRequest } from '@dod/runtime';
import pLimit from 'p-limit';
import * as z from 'zod';
import { parseOtlpSpans, toHexId } from './otlp-spans.ts';
import type { Span } from './telemetry-types.ts';

/** In Unix seconds. */
type Period = [start: number, end: number];
/** Gives the JSON documents of an answer, and none when nothing was found. */
type Get = (path: string, query?: HttpRequest['query']) => Promise<unknown[]>;

const TRACES_PER_PERIOD = 20;
/** Shared by all investigations, so that a storm of incidents cannot overload the store. */
const limit = pLimit(8);

const searchSchema = z.object({ traces: z.array(z.object({ traceID: z.string() })).nullish() });

const toIsoTime = (seconds: number): string => new Date(seconds * SECOND_MS).toISOString();

/** Jaeger 1 streams a document for each trace, and an empty body when there is none. */
function parseLines(body: string): unknown[] {
  try {
    return body.split('\n').flatMap((line) => (line.trim() ? [JSON.parse(line) as unknown] : []));
  } catch {
    throw new Error('its answer is not JSON');
  }
}

const searchJaeger = async (get: Get, service: string, [start, end]: Period): Promise<Span[]> =>
  (
    await get('/api/v3/traces', {
      'query.service_name': service,
      'query.start_time_min': toIsoTime(start),
      'query.start_time_max': toIsoTime(end),
      'query.num_traces': TRACES_PER_PERIOD,
    })
  ).flatMap(parseOtlpSpans);

async function searchTempo(get: Get, service: string, [start, end]: Period): Promise<Span[]> {
  const q = `{ resource.service.name = ${JSON.stringify(service)} }`;
  const query = { q, start: Math.floor(start), end: Math.ceil(end), limit: TRACES_PER_PERIOD };
  const { data } = searchSchema.safeParse((await get('/api/search', query))[0]);
  if (!data) throw new Error('it gave no answer of the search API');
  const ids = (data.traces ?? []).slice(0, TRACES_PER_PERIOD).map(({ traceID }) => toHexId(traceID, 32) ?? '');
  const traces = await Promise.all(ids.map((id) => get(`/api/traces/${encodeURIComponent(id)}`)));
  return traces.flat().flatMap(parseOtlpSpans);
}

/** A few traces from each period. It rejects if the store fails. */
export async function sampleTraces(
  { type, url, token, tenant }: TraceStoreConfig,
  service: string,
  periods: Period[],
  signal: AbortSignal,
): Promise<Span[]> {
  const get: Get = async (path, query = {}) => {
    const headers = { 'x-scope-orgid': tenant, accept: 'application/json' };
    const response = await limit(() => sendRequest({ url, path, query, token, headers, signal }));
    const body = response.json();
    // Jaeger answers a search that matches nothing with 404, and Tempo so answers for a trace that it has dropped.
    if (response.status === 404 && (body !== undefined || path.startsWith('/api/traces/'))) return [];
    if (!response.ok) throw new Error(`it answered ${response.status}`);
    return body === undefined ? parseLines(response.body.toString()) : [body];
  };
  const search = type === 'tempo' ? searchTempo : searchJaeger;
  const spans = (await Promise.all(periods.map((period) => search(get, service, period)))).flat();
  return [...new Map(spans.map((span) => [`${span.traceId} ${span.id}`, span])).values()];
}
