import type { ProgressStream } from '@dod/bus';
import type { AnswerProgress } from '@dod/events';
import { SECOND_MS } from '@dod/runtime';
import { toApiErrorBody } from '../http/errors.ts';
import type { RequestContext } from '../http/route.ts';

export const RESPONSE_FORMATS = ['json', 'sse', 'text'] as const;
type Format = (typeof RESPONSE_FORMATS)[number];

const TYPES = { json: 'application/json', sse: 'text/event-stream', text: 'text/plain' };
/** Well under the minute after which proxies drop a quiet connection. */
const KEEP_ALIVE_MS = 10 * SECOND_MS;

function negotiateFormat({ request }: RequestContext): Format {
  const accept = request.get('Accept') ?? '';
  if (accept.includes(TYPES.sse)) return 'sse';
  return accept.startsWith(TYPES.text) ? 'text' : 'json';
}

/**
 * Answers in the format that was asked for, and cancels the work if the client leaves. A stream begins with the first
 * event, so that a question which is turned down still has its HTTP status.
 */
export async function streamResponse(
  call: RequestContext,
  chosen: Format | undefined,
  work: (stream: ProgressStream<AnswerProgress>) => Promise<object>,
): Promise<undefined> {
  const { request, response, log } = call;
  const format = chosen ?? negotiateFormat(call);
  if (response.destroyed) return;
  const client = new AbortController();
  response.on('close', () => client.abort());

  function send(event: AnswerProgress['type'] | 'done' | 'error', data: object, asText: string): void {
    if (!response.headersSent)
      response.writeHead(200, { 'Content-Type': `${TYPES[format]}; charset=utf-8`, 'X-Accel-Buffering': 'no' });
    response.write(format === 'sse' ? `event: ${event}\ndata: ${JSON.stringify(data)}\n\n` : asText);
  }
  function onEvent({ type, text, ...rest }: AnswerProgress): void {
    if (format !== 'json') send(type, { text, ...rest }, type === 'token' ? text : '');
  }

  const keepAlive = setInterval(() => {
    if (format === 'sse' && response.headersSent) response.write(': keep-alive\n\n');
  }, KEEP_ALIVE_MS);
  try {
    const answer = await work({ signal: client.signal, onEvent });
    if (format === 'json') return void response.json(answer);
    send('done', answer, '\n');
  } catch (error) {
    if (client.signal.aborted) return;
    if (!response.headersSent) throw error;
    const { status: _status, ...problem } = toApiErrorBody(error, request, log);
    send('error', problem, `\nError: ${problem.error}\n`);
  } finally {
    clearInterval(keepAlive);
  }
  response.end();
}
