import type { IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import { testHttpServer } from '@dod/servers/testing';

type Answer = [status: number, body: string | Buffer | object];
interface Seen {
  path: string;
  query: Record<string, string>;
  headers: IncomingHttpHeaders;
  body: any;
}
export interface StoredLogLine {
  at: Date;
  labels: Record<string, string>;
  line: string;
}

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
const LOGQL = new RegExp(String.raw`^\{((?:\w+=~?${STRING}(?:, )?)+)\}(?: \|([~=]) (${STRING}))?$`);

/** A PNG's signature and the start of its header. */
function png(width: number, height: number) {
  const image = Buffer.from('89504e470d0a1a0a0000000d494844520000000000000000', 'hex');
  image.writeUInt32BE(width, 16);
  image.writeUInt32BE(height, 20);
  return image;
}

/** The parts of Elasticsearch's query language that the product sends. */
function matchesClause(document: Record<string, string>, clause: any): boolean {
  if (clause.bool) return clause.bool.should.some((one: object) => matchesClause(document, one));
  return Object.entries<string>(clause.term ?? clause.prefix ?? clause.match_phrase).every(([name, value]) => {
    const field = document[name];
    return clause.term ? field === value : clause.prefix ? field?.startsWith(value) : field?.includes(value);
  });
}

/** Loki under /loki-root, Elasticsearch under /es and Grafana under /grafana, over the same lines. */
export async function startObservability(lines: StoredLogLine[]) {
  const state = { hasRenderer: true, failedShards: 0, answer: undefined as Answer | undefined };
  const requests: Seen[] = [];
  const newest = (from = '', to = '') =>
    lines.filter(({ at }) => at >= new Date(from) && at < new Date(to)).sort((one, other) => +other.at - +one.at);

  function loki({ query, headers }: Seen): Answer {
    if (!headers['x-scope-orgid']) return [401, 'no org id'];
    const [, selector, operator, filter = '""'] = LOGQL.exec(query.query ?? '') ?? [];
    if (!selector) return [400, 'parse error at line 1: syntax error'];
    if (Number(query.limit) > 5000) return [400, 'max entries limit per query exceeded'];
    const pairs = [...selector.matchAll(new RegExp(String.raw`(\w+)=(~?)(${STRING})`, 'g'))];
    const wanted: string = JSON.parse(filter);
    const passes = (line: string) =>
      operator === '=' ? line.includes(wanted) : new RegExp(wanted.replace('(?i)', ''), 'i').test(line);
    const streams = new Map<string, { stream: object; values: string[][] }>();
    const found = newest(query.start, query.end).filter(
      ({ labels, line }) =>
        passes(line) &&
        pairs.every(([, name, isPattern, value]) =>
          isPattern
            ? new RegExp(`^(?:${JSON.parse(value!)})$`).test(labels[name!] ?? '')
            : labels[name!] === JSON.parse(value!),
        ),
    );
    for (const { at, labels, line } of found.slice(0, Number(query.limit ?? 100))) {
      const stream = streams.get(JSON.stringify(labels)) ?? { stream: labels, values: [] };
      streams.set(JSON.stringify(labels), stream);
      stream.values.push([`${+at}000000`, line]);
    }
    return [200, { status: 'success', data: { resultType: 'streams', result: [...streams.values()] } }];
  }

  function elasticsearch({ path, headers, body }: Seen): Answer {
    const error = (status: number, type: string): Answer => [status, { error: { type, reason: type }, status }];
    if (headers.authorization !== 'ApiKey es-key') return error(401, 'security_exception');
    if (!path.startsWith('/es/logs-')) return error(404, 'index_not_found_exception');
    const [{ range }, ...clauses] = body.query.bool.filter;
    const hits = newest(range['@timestamp'].gte, range['@timestamp'].lt)
      .map(({ at, labels, line }) => ({ _source: { '@timestamp': at.toJSON(), message: line, ...labels } }))
      .filter(({ _source: document }) => clauses.every((clause) => matchesClause(document, clause)))
      .slice(0, body.size ?? 10);
    return [200, { took: 3, timed_out: false, _shards: { total: 3, failed: state.failedShards }, hits: { hits } }];
  }

  function grafana({ query, headers }: Seen): Answer {
    if (headers.authorization !== 'Bearer grafana-token') return [401, { message: 'Unauthorized' }];
    return [200, state.hasRenderer ? png(Number(query.width ?? 800), Number(query.height ?? 400)) : png(478, 208)];
  }

  function route(seen: Seen): Answer {
    if (seen.path === '/loki-root/loki/api/v1/query_range') return loki(seen);
    if (/^\/es\/[^/]+\/_search$/.test(seen.path)) return elasticsearch(seen);
    return /^\/grafana\/render\/d-solo\/[\w-]+\/[^/]+$/.test(seen.path) ? grafana(seen) : [404, 'not found'];
  }

  const server = await testHttpServer((request, response) => {
    void text(request).then((sent) => {
      const { pathname: path, searchParams } = new URL(request.url ?? '', 'http://127.0.0.1');
      const seen = {
        path,
        query: Object.fromEntries(searchParams),
        headers: request.headers,
        body: sent && JSON.parse(sent),
      };
      requests.push(seen);
      const [status, body] = state.answer ?? route(seen);
      response.writeHead(status).end(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body));
    });
  });
  const url = server.url;
  return {
    /** The keys of the configuration that reach it. */
    config: {
      loki: { url: `${url}/loki-root/`, tenant: 'shop' },
      elasticsearch: { url: `${url}/es`, api_key: 'es-key' },
      grafana: {
        url: `${url}/grafana`,
        token: 'grafana-token',
        panels: [{ name: 'latency', dashboard: 'shop', panel: 2 }],
      },
    },
    /** `answer` replaces every answer while it is set. */
    state,
    requests,
    stop: server.stop,
  };
}
