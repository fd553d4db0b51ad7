import type { RequestHandler } from 'express';
import * as z from 'zod';
import { type Authenticate, hashToken } from '../http/authenticate.ts';
import type { RouteDependencies } from '../http/route.ts';
import { openSession } from './sessions.ts';

/** Signs in by a link. Addresses end up in logs and histories, so only the demo takes a token in one. */
export function createDemoSignInHandler(context: RouteDependencies, authenticate: Authenticate): RequestHandler {
  return async ({ query }, response) => {
    const token = z.string().catch('').parse(query.token);
    const { name } = await authenticate(`Bearer ${token}`);
    await openSession(context, response, name, { tokenHash: hashToken(token) });
    response.redirect('/');
  };
}
