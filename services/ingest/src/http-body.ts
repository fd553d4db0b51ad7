import type { IncomingMessage, ServerResponse } from 'node:http';
import { gunzipSync } from 'node:zlib';
import { parseJsonBody } from '@dod/channels';
import { Outage, Refusal, SECOND_MS, text } from '@dod/runtime';
import { assertJsonWithinLimits } from './json-limits.ts';
import { LONG_INTEGER_PATTERN } from './json-values.ts';

const MIB = 1024 * 1024;
const MAX_BODY_BYTES = 16 * MIB;
const MAX_BYTES_IN_FLIGHT = 64 * MIB;
/** Bodies up to this size have more room, so that a few huge uploads cannot keep every ordinary webhook out. */
const SMALL_BODY_BYTES = MIB;
const MAX_BYTES_WITH_SMALL_BODIES = 96 * MIB;
const UPLOAD_TIMEOUT_MS = 30 * SECOND_MS;
const LINGER_MS = 10 * SECOND_MS;

/** Reads and decompresses a request's body for `use`. Its bytes count as in flight until `use` is done. */
type BodyReader = <T>(request: IncomingMessage, use: (bytes: Buffer) => Promise<T>) => Promise<T>;

const TOO_LARGE = text(
  'body: expected at most 16 MiB. In Alertmanager, set max_alerts on the receiver.',
  'body：最大 16 MiB。请在 Alertmanager 的接收器上设置 max_alerts。',
);

function decompress(bytes: Buffer, encoding: string, maxBytes: number, tooLarge: () => Refusal): Buffer {
  if (encoding === 'identity') return bytes;
  const expected = text(
    'body: expected no Content-Encoding, or valid gzip',
    'body：Content-Encoding 只支持有效的 gzip',
  );
  if (encoding !== 'gzip' && encoding !== 'x-gzip') throw new Refusal('invalid', expected);
  try {
    return gunzipSync(bytes, { maxOutputLength: maxBytes });
  } catch (error) {
    throw Object(error).code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : new Refusal('invalid', expected);
  }
}

export function createBodyReader(
  maxBytes = MAX_BODY_BYTES,
  tooLargeMessage = TOO_LARGE,
  timeoutMs = UPLOAD_TIMEOUT_MS,
): BodyReader {
  const tooLarge = (): Refusal => new Refusal('too_large', tooLargeMessage);
  let inFlight = 0;
  return async (request, use) => {
    if (Number(request.headers['content-length']) > maxBytes) throw tooLarge();
    const chunks: Buffer[] = [];
    let size = 0;
    let timer: NodeJS.Timeout | undefined;
    /** Counts more bytes of this body, and gives the error if there is no room for them. */
    function count(bytes: number): Error | undefined {
      size += bytes;
      inFlight += bytes;
      if (size > maxBytes) return tooLarge();
      const room = size <= SMALL_BODY_BYTES ? MAX_BYTES_WITH_SMALL_BODIES : MAX_BYTES_IN_FLIGHT;
      return inFlight > room ? new Outage('Too many webhooks are waiting to be stored.') : undefined;
    }
    try {
      await new Promise((resolve, reject) => {
        const stop = (error: Error): void => {
          request.removeAllListeners('data');
          reject(error);
        };
        // An outage, so that the sender tries again.
        timer = setTimeout(
          () => stop(new Outage(`The body did not arrive within ${timeoutMs / SECOND_MS} s.`)),
          timeoutMs,
        );
        request.on('data', (chunk: Buffer) => {
          chunks.push(chunk);
          const error = count(chunk.length);
          if (error) stop(error);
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
      const encoding = request.headers['content-encoding']?.trim().toLowerCase() || 'identity';
      const bytes = decompress(Buffer.concat(chunks.splice(0)), encoding, maxBytes, tooLarge);
      const error = bytes.length > size && count(bytes.length - size);
      if (error) throw error;
      return await use(bytes);
    } finally {
      clearTimeout(timer);
      inFlight -= size;
      chunks.length = 0;
    }
  };
}

const utf8 = new TextDecoder();

function decodeBody(bytes: Buffer, contentType = ''): string {
  const [, charset = 'utf-8'] = /;\s*charset="?([\w.:-]{1,40})/i.exec(contentType) ?? [];
  try {
    return (/^utf-?8$/i.test(charset) ? utf8 : new TextDecoder(charset, { fatal: true })).decode(bytes);
  } catch {
    throw new Refusal(
      'invalid',
      text(`body: cannot be read as ${charset}. Send UTF-8`, `body：无法按 ${charset} 读取，请发送 UTF-8`),
    );
  }
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

export function parseJson(bytes: Buffer, contentType: string | undefined, keepsLongNumbers = false): unknown {
  const json = decodeBody(bytes, contentType);
  assertJsonWithinLimits(json);
  const body = parseJsonBody(json);
  if (!keepsLongNumbers || !/[:,[]\s*-?\d{16}/.test(json)) return body;
  // Node 20 does not show a reviver the digits of a number, so they are quoted and the valid text is parsed again.
  return parseJsonBody(
    json.replace(STRING_OR_NUMBER, (token) => (LONG_INTEGER_PATTERN.test(token) ? `"${token}"` : token)),
  );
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
