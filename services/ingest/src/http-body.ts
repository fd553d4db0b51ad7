import type { IncomingMessage, ServerResponse } from 'node:http';
import { parseJsonBody } from '@dod/channels';
import { Outage, Refusal, SECOND, text } from '@dod/runtime';
import { LONG_NUMBER } from './json-values.ts';

const MIB = 1024 * 1024;
const MAX_BODY_BYTES = 16 * MIB;
const MAX_BYTES_IN_FLIGHT = 64 * MIB;
const LINGER_MS = 10 * SECOND;

/** Reads a request's body for `use`. Its bytes count as in flight until `use` is done. */
type BodyReader = <T>(request: IncomingMessage, use: (bytes: Buffer) => Promise<T>) => Promise<T>;

const TOO_LARGE = text(
  'body: expected at most 16 MiB. In Alertmanager, set max_alerts on the receiver.',
  'body：最大 16 MiB。请在 Alertmanager 的接收器上设置 max_alerts。',
);

export function createBodyReader(maxBytes = MAX_BODY_BYTES, tooLargeMessage = TOO_LARGE): BodyReader {
  const tooLarge = (): Refusal => new Refusal('too_large', tooLargeMessage);
  let inFlight = 0;
  return async (request, use) => {
    if (Number(request.headers['content-length']) > maxBytes) throw tooLarge();
    const chunks: Buffer[] = [];
    let size = 0;
    try {
      await new Promise((resolve, reject) => {
        request.on('data', (chunk: Buffer) => {
          chunks.push(chunk);
          size += chunk.length;
          inFlight += chunk.length;
          if (size <= maxBytes && inFlight <= MAX_BYTES_IN_FLIGHT) return;
          request.removeAllListeners('data');
          reject(size > maxBytes ? tooLarge() : new Outage('Too many webhooks are waiting to be stored.'));
        });
        request.on('end', resolve);
        request.on('error', () =>
          reject(
            new Refusal(
              'invalid',
              text('body: the connection closed before its end', 'body：连接在请求体结束前已关闭'),
            ),
          ),
        );
      });
      return await use(Buffer.concat(chunks.splice(0)));
    } finally {
      inFlight -= size;
      chunks.length = 0;
    }
  };
}

const decoder = new TextDecoder();

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

export function parseJson(bytes: Buffer, keepsLongNumbers = false): unknown {
  const json = decoder.decode(bytes);
  const body = parseJsonBody(json);
  if (!keepsLongNumbers || !/[:,[]\s*-?\d{16}/.test(json)) return body;
  // Node 20 does not show a reviver the digits of a number, so they are quoted and the valid text is parsed again.
  return parseJsonBody(json.replace(STRING_OR_NUMBER, (token) => (LONG_NUMBER.test(token) ? `"${token}"` : token)));
}

/**
 * Answers at once. Closing a socket on a client that is still sending would reset it and lose the answer, so the rest
 * of a refused body is read and thrown away, for a while.
 */
export function sendJson(response: ServerResponse, status: number, content: object): void {
  const { req: request } = response;
  const json = JSON.stringify(content);
  response.writeHead(status, { 'content-type': 'application/json', 'content-length': Buffer.byteLength(json) });
  if (request.complete || request.destroyed) {
    response.end(json);
    return;
  }
  response.write(json);
  const timer = setTimeout(() => request.destroy(), LINGER_MS).unref();
  request.resume().once('close', () => {
    clearTimeout(timer);
    response.end();
  });
}
