import { Refusal } from '@dod/runtime';
import type { RequestHandler } from 'express';
import * as z from 'zod';
import { type Authenticate, hashToken } from '../http/authenticate.ts';
import type { RouteDependencies } from '../http/route.ts';
import { refusalMessages } from '../messages.ts';
import { openSession } from './sessions.ts';
import { saveSignInFailure } from './sign-in-failure.ts';

/** Signs in by a link. Addresses end up in logs and histories, so only the demo takes a token in one. */
export function createDemoSignInHandler(context: RouteDependencies, authenticate: Authenticate): RequestHandler {
  return async ({ query }, response) => {
    const token = z.string().catch('').parse(query.token);
    try {
      const { name } = await authenticate(`Bearer ${token}`);
      await openSession(context, response, name, { tokenHash: hashToken(token) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      saveSignInFailure(response, context.publicUrl, refusalMessages.demoLinkOutdated);
    }
    response.redirect('/');
  };
}
