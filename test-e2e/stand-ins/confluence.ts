// Confluence Cloud or Data Center, as far as the CQL search goes, with the quirks of paging that each is known for.
import type { IncomingMessage } from 'node:http';
import { testHttpServer } from '@dod/servers/testing';

export interface WikiPage {
  space: string;
  title: string;
  storage: string;
  version?: number;
  when?: string;
  labels?: string[];
}

/** The server returns at most this many pages at once, whatever limit is asked for. */
const LARGEST_PAGE = 4;
/** The account's zone, in which a time in CQL is read. */
const ZONE = '-08:00';

/** A scoped token works only at Atlassian's gateway, whose answers name the site that people use. */
const GATEWAY = '/ex/confluence/11111111-2222-3333-4444-555555555555';
const SITE = 'https://wiki.example.com/wiki';

export async function startConfluence(edition: 'cloud' | 'cloud-scoped' | 'data-center') {
  const cloud = edition !== 'data-center';
  const scoped = edition === 'cloud-scoped';
  const root = cloud ? '/wiki' : '/confluence';
  const authorization = cloud ? `Basic ${btoa('bot@example.com:wiki-token')}` : 'Bearer wiki-token';
  const pages = new Map<number, WikiPage>();
  /** The ids of the pages whose bodies were sent. */
  const bodiesSent: number[] = [];
  const failures = { throttled: 0, dropped: 0, failsAbove: Infinity, bodiesLeft: Infinity };

  function answer({ url, headers }: IncomingMessage): [number, unknown?] {
    const { pathname, searchParams: query } = new URL(url!, 'http://localhost');
    const roots = cloud ? [root, GATEWAY, GATEWAY + root] : [root];
    if (!roots.some((one) => pathname === `${one}/rest/api/content/search`)) return [404];
    if (headers.authorization !== authorization || (scoped && !pathname.startsWith(GATEWAY))) return [401];
    if (failures.throttled-- > 0) return [429];
    const cql = query.get('cql') ?? '';
    const [, space, since] =
      /^type=page AND space="([^"]+)"(?: AND lastmodified >= "(\d{4}-\d\d-\d\d)")?(?: ORDER BY \w+)?$/.exec(cql) ?? [];
    if (!space) return [400, { message: 'Could not parse cql' }];
    const limit = Number(query.get('limit') ?? 25);
    const expand = query.get('expand')?.split(',') ?? [];
    const hasBody = expand.includes('body.storage');
    if (hasBody && limit > failures.failsAbove) return [500];
    if (hasBody && failures.bodiesLeft <= 0) return [503];

    const all = [...pages]
      .map(([id, page]) => ({ id, version: 1, when: '2026-01-01T00:00:00.000Z', labels: [], ...page }))
      .filter((one) => one.space === space && (!since || new Date(one.when) >= new Date(`${since}T00:00${ZONE}`)));
    const start = Number(query.get(cloud ? 'cursor' : 'start') ?? 0);
    const some = all.slice(start, start + Math.min(limit, LARGEST_PAGE));
    if (hasBody) bodiesSent.push(...some.map(({ id }) => id));
    if (hasBody) failures.bodiesLeft -= some.length;
    const results = some.map(({ id, title, storage, version, when, labels }) => ({
      id: String(id),
      type: 'page',
      title,
      ...(expand.includes('version') && { version: { number: version, when } }),
      ...(hasBody && { body: { storage: { value: storage, representation: 'storage' } } }),
      ...(expand.includes('metadata.labels') && {
        metadata: { labels: { results: labels.map((name) => ({ name })) } },
      }),
      _links: { webui: cloud ? `/spaces/${space}/pages/${id}` : `/display/${space}/${title.replaceAll(' ', '+')}` },
    }));
    // Cloud links on from an empty page. Data Center's link skips what it did not send.
    const position = cloud ? { cursor: String(start + some.length) } : { start: String(start + limit) };
    const next = `/rest/api/content/search?${new URLSearchParams({ cql, limit: String(limit), ...position }).toString()}`;
    const links = { base: site, ...((cloud || start + some.length < all.length) && { next }) };
    return [200, { results, size: results.length, _links: links }];
  }

  const server = await testHttpServer((request, response) => {
    if (failures.dropped-- > 0) return void request.socket.destroy();
    const [status, json] = answer(request);
    const wait = status === 429 || status === 503 ? { 'retry-after': '0' } : {};
    response.writeHead(status, { 'content-type': 'application/json', ...wait }).end(JSON.stringify(json));
  });
  const origin = server.url;
  const site: string = scoped ? SITE : origin + root;
  return {
    /** For `confluence` in the configuration, with `spaces`. */
    config: cloud
      ? { url: scoped ? origin + GATEWAY : origin, email: 'bot@example.com', token: 'wiki-token' }
      : { url: `${origin}${root}/`, token: 'wiki-token' },
    /** Where people read the pages. */
    root: site,
    pages,
    bodiesSent,
    failures,
    stop: server.stop,
  };
}
