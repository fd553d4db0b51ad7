// The CQL search is the one listing that Cloud and Data Center share.
import { setTimeout as sleep } from 'node:timers/promises';
import type { ConfluenceConfig } from '@dod/config';
import {
  buildBasicAuthHeader,
  errorMessage,
  type HttpError,
  type HttpResponse,
  isNonRetryableHttpStatus,
  MINUTE_MS,
  parseRetryAfterMs,
  SECOND_MS,
  sendRequest,
} from '@dod/runtime';
import * as z from 'zod';

const PAGE_SIZE = 50;
const MOST_RETRIES = 6;
const LONGEST_WAIT = 2 * MINUTE_MS;
const MAX_BYTES = 128 * 2 ** 20;

const page = z.object({
  id: z.coerce.string(),
  title: z.string(),
  version: z.object({ number: z.int(), when: z.string().optional() }),
  body: z.object({ storage: z.object({ value: z.string() }).optional() }).optional(),
  metadata: z.object({ labels: z.object({ results: z.array(z.object({ name: z.string() })) }).optional() }).optional(),
  _links: z.object({ webui: z.string().optional(), tinyui: z.string().optional() }).optional(),
});
export type ConfluencePage = z.infer<typeof page> & { site?: string | undefined };
const results = z.object({
  results: z.array(page),
  _links: z.object({ next: z.string().optional(), base: z.string().optional() }).optional(),
});

/** Cloud, which is the one that takes an email, serves Confluence under /wiki. */
export function confluenceBaseUrl({ url, email }: ConfluenceConfig): string {
  const { origin, pathname } = new URL(url);
  return origin + (pathname.replace(/\/+$/, '') || (email ? '/wiki' : ''));
}

function waitAfter({ headers }: HttpResponse, retries: number): number {
  const backOff = 2 ** retries * SECOND_MS * (0.5 + Math.random() / 2);
  return parseRetryAfterMs(headers['retry-after'] ?? headers['x-ratelimit-reset']) ?? backOff;
}

/** Lowers the `limit` in `query` when Confluence fails on a large page. */
async function get(
  config: ConfluenceConfig,
  query: URLSearchParams,
  signal: AbortSignal,
): Promise<z.infer<typeof results>> {
  const { email, token } = config;
  const headers = { authorization: email && buildBasicAuthHeader(email, token), accept: 'application/json' };
  for (let retries = 0; ; retries++) {
    const url = `${confluenceBaseUrl(config)}/rest/api/content/search?${query.toString()}`;
    const request = { url, token, headers, signal, timeoutMs: MINUTE_MS, maxBytes: MAX_BYTES };
    const response = await sendRequest(request).catch((error: HttpError) => {
      // A sync takes hundreds of requests, and one dropped connection must not undo them all.
      if (retries < MOST_RETRIES && error.code === 'ECONNRESET') return undefined;
      throw new Error(`Confluence cannot be reached: ${errorMessage(error)}. Check confluence.url.`);
    });
    if (!response) continue;
    const { data } = results.safeParse(response.json());
    const { status } = response;
    if (response.ok && data) return data;
    if (status === 401 || status === 403)
      throw new Error(
        `Confluence answered ${status}. Check confluence.token, and give email for Cloud only. A scoped token needs the url https://api.atlassian.com/ex/confluence/CLOUD_ID.`,
      );
    if (isNonRetryableHttpStatus(status))
      throw new Error(
        `Confluence answered ${status}, with no list of pages. Check confluence.url and the space's key.`,
      );
    const limit = Number(query.get('limit') ?? PAGE_SIZE);
    const wait = status === 500 ? 0 : waitAfter(response, retries);
    if (retries === MOST_RETRIES || wait > LONGEST_WAIT)
      throw new Error(`Confluence keeps answering ${status}. The next sync tries again.`);
    if (status === 500) query.set('limit', String(Math.ceil(limit / 2)));
    await sleep(wait, undefined, { signal });
  }
}

/** Every page that the CQL finds. Only the query of a `next` link is used, so the token goes to no other address. */
export async function* searchConfluencePages(
  config: ConfluenceConfig,
  { cql, expand }: { cql: string; expand: string },
  signal: AbortSignal,
): AsyncGenerator<ConfluencePage> {
  let query = new URLSearchParams({ cql, expand, limit: String(PAGE_SIZE) });
  const asked = new Set<string>();
  for (let count = 0; ; ) {
    const { results: pages, _links: links } = await get(config, query, signal);
    // A scoped token works only at Atlassian's API gateway, which has no pages for people.
    const site = config.url.includes('/ex/confluence/') && links?.base?.startsWith('https://') ? links.base : undefined;
    yield* pages.map((one) => ({ ...one, site }));
    if (!links?.next || pages.length === 0) return;
    if (asked.has(links.next)) throw new Error('Confluence gave the same page of results twice.');
    asked.add(links.next);
    count += pages.length;
    query = new URLSearchParams({ cql, expand, ...Object.fromEntries(new URL(links.next, config.url).searchParams) });
    // After a short page, the link can point past pages that were never sent.
    if (query.has('start')) query.set('start', String(count));
  }
}
