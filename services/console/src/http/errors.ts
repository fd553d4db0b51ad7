import { errorMessage, errorText, Outage, Refusal } from '@dod/runtime';
import type { Logger } from '@dod/telemetry';
import type { ErrorRequestHandler, Request } from 'express';
import * as z from 'zod';
import { refusalMessages } from '../messages.ts';
import { getAnswerLanguage } from './answer-language.ts';

export const MAX_BODY_BYTES = 256 * 1024;

export const INTERNAL_ERROR_MESSAGE = "dod-agent failed to answer. The cause is in the console service's log.";

export const apiErrorBodySchema = z.object({
  error: z.string().describe('The cause, for a person'),
  code: z.enum(['invalid', 'unauthenticated', 'forbidden', 'not_found', 'conflict', 'too_large', 'outage', 'fault']),
});
export type ApiErrorBody = z.infer<typeof apiErrorBodySchema>;

interface HttpError {
  status: number;
  expose: boolean;
  limit: number;
}

/** Express sets `expose` on an error about the request. A bare `status` may come from an upstream server instead. */
function toRefusal(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  const { status, expose, limit = MAX_BODY_BYTES } = Object(error) as Partial<HttpError>;
  const isBadPath = error instanceof URIError && status === 400;
  if (!expose && !isBadPath) return undefined;
  if (status === 413) return new Refusal('too_large', refusalMessages.bodyTooLarge(limit / 1024));
  const describe = error instanceof SyntaxError ? refusalMessages.bodyNotJson : refusalMessages.unreadableRequest;
  return new Refusal('invalid', describe(errorMessage(error)));
}

/** Converts an error to the API's error body. The cause of an internal error goes only to the log. */
export function toApiErrorBody(
  error: unknown,
  { method, path, res }: Request,
  log: Logger,
): ApiErrorBody & { status: number } {
  const refusal = toRefusal(error);
  if (refusal)
    return { status: refusal.httpStatus, error: refusal.text[getAnswerLanguage({ res })], code: refusal.code };
  if (error instanceof Outage)
    return { status: 503, error: errorText(error)[getAnswerLanguage({ res })], code: 'outage' };
  log.error({ method, path, err: error }, 'failed to answer a request');
  return { status: 500, error: INTERNAL_ERROR_MESSAGE, code: 'fault' };
}

export function createErrorHandler(log: Logger): ErrorRequestHandler {
  return (error: unknown, request, response, _next) => {
    if (response.headersSent) return void response.destroy();
    const { status, ...body } = toApiErrorBody(error, request, log);
    if (body.code === 'unauthenticated') response.set('WWW-Authenticate', 'Bearer');
    if (body.code === 'outage') response.set('Retry-After', '5');
    response.status(status).json(body);
  };
}
