import { createHash } from 'node:crypto';
import { unescape as decode } from 'node:querystring';

/** One key for all the ways in which people write a page's address. Confluence's id outlives a page's title. */
export function hashPageUrl(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const pageId = url && (url.searchParams.get('pageId') ?? /\/spaces\/[^/]+\/pages\/(\d+)/.exec(url.pathname)?.[1]);
  const query = [...(url?.searchParams ?? [])].filter(([name]) => !/^(?:utm_\w+|src|atlOrigin)$/.test(name));
  const path = decode((url?.pathname ?? address).replaceAll('+', ' ')).replace(/\/$/, '');
  const key = [url?.host, pageId ?? [path, ...query]].join(' ').toLowerCase();
  return createHash('sha256').update(key).digest('hex').slice(0, 24);
}

/** The last part of the path, which may name a runbook, and the fragment, which may name it or one of its sections. */
export function parseRunbookUrl(address: string): { page: string; fragment: string } {
  const [before = '', fragment = ''] = address.split('#');
  const page = before.split('?')[0]?.split('/').findLast(Boolean) ?? '';
  return { page: decode(page).replace(/\.(?:md|markdown|html?)$/i, ''), fragment: decode(fragment) };
}
