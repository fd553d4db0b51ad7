import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { testHttpServer } from '@dod/servers/testing';

export interface JsonResponse {
  status?: number;
  headers?: Record<string, string>;
  body: object | undefined;
}

/** A JSON API on a port of its own, which a test can take down. */
export async function startChatServer(answer: (url: URL, body: any, request: IncomingMessage) => JsonResponse) {
  let isDown = false;
  const server = await testHttpServer((request, response) => {
    text(request)
      .then((raw) => {
        const url = new URL(request.url ?? '', 'http://127.0.0.1');
        const given: JsonResponse = isDown ? { status: 503, body: {} } : answer(url, JSON.parse(raw || '{}'), request);
        response.writeHead(given.status ?? 200, { 'content-type': 'application/json', ...given.headers });
        response.end(JSON.stringify(given.body));
      })
      .catch(() => response.writeHead(400).end());
  });
  return {
    url: server.url,
    /** While it is down, every call gets a 503. */
    setDown: (down: boolean) => void (isDown = down),
    stop: server.stop,
  };
}

/** Counts calls in sliding windows. A call that would pass a limit is not counted, and gets false. */
export function createRateLimiter(now: () => number) {
  const calls = new Map<string, number[]>();
  return (name: string, limits: [most: number, windowMs: number][]) => {
    const times = calls.get(name) ?? [];
    calls.set(name, times);
    if (limits.some(([most, windowMs]) => (times.at(-most) ?? -Infinity) > now() - windowMs)) return false;
    times.push(now());
    return true;
  };
}

export async function postCallback(url: string, headers: Record<string, string>, body: string) {
  const response = await fetch(url, { method: 'POST', headers, body });
  const answer = await response.text();
  const isJson = answer !== '' && response.headers.get('content-type')?.includes('json');
  return { status: response.status, body: (isJson ? JSON.parse(answer) : answer) as any };
}
