import { messageOf, Outage, Refusal } from '@dod/runtime';
import type { Logger } from '@dod/telemetry';
import type { ErrorRequestHandler } from 'express';
import * as z from 'zod';

export const MAX_BODY_BYTES = 256 * 1024;

export const problem = z.object({
  error: z.string().describe('The cause, for a person'),
  code: z.enum(['invalid', 'unauthenticated', 'forbidden', 'not_found', 'conflict', 'too_large', 'outage', 'fault']),
});
export type Problem = z.infer<typeof problem>;

/** Express marks what it could not read, in the path or the body, with a 4xx status. */
function refusalIn(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  const { status = 500 } = Object(error) as { status?: number };
  if (status === 413) return new Refusal('too_large', `The body is over ${MAX_BODY_BYTES / 1024} KiB.`);
  if (status >= 500) return undefined;
  const what = error instanceof SyntaxError ? 'The body is not JSON' : 'The request cannot be read';
  return new Refusal('invalid', `${what}: ${messageOf(error)}`);
}

export function answerErrors(log: Logger): ErrorRequestHandler {
  return (error: unknown, request, response, _next) => {
    const send = (status: number, body: Problem): void => void response.status(status).json(body);
    const refusal = refusalIn(error);
    if (response.headersSent) {
      response.destroy();
    } else if (refusal) {
      if (refusal.code === 'unauthenticated') response.set('WWW-Authenticate', 'Bearer');
      send(refusal.httpStatus, { error: refusal.message, code: refusal.code });
    } else if (error instanceof Outage) {
      response.set('Retry-After', '5');
      send(503, { error: error.message, code: 'outage' });
    } else {
      log.error({ method: request.method, path: request.path, err: error }, 'failed to answer a request');
      send(500, { error: "dod-agent failed to answer. The cause is in the console service's log.", code: 'fault' });
    }
  };
}
