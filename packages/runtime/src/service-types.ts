import type { IncomingMessage, ServerResponse } from 'node:http';

/** Answers the request, or calls `next` when the path is not its own. */
export type HttpMiddleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

/** What a service's `start(dependencies)` returns. It stops when its `Lifetime` does. */
export interface StartedService {
  http?: HttpMiddleware;
}
