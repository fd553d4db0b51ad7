// The public routes under /auth. A browser passes through them, so a failure is a line of plain text.

import { MINUTE, Refusal } from '@dod/runtime';
import { auditRefusals } from '@dod/store';
import express, { type ErrorRequestHandler, type Router } from 'express';
import * as z from 'zod';
import type { RouteContext } from '../http/route.ts';
import { refusals } from '../messages.ts';
import { beginSignOn, describeOidcError, finishSignOn } from './oidc-client.ts';
import { findOidcRole } from './roles.ts';
import { openSession, readCookie } from './sessions.ts';

const COOKIE = 'dod_sign_on';

/** The path is appended to the public URL, so it cannot redirect to another site. */
const returnPath = z.string().max(1500).startsWith('/').catch('/');
const pending = z.object({ state: z.string(), nonce: z.string(), verifier: z.string(), next: returnPath });

export function createSingleSignOnRouter(context: RouteContext): Router {
  const { config, store, log, redact, publicUrl } = context;
  const { oidc } = config;
  const router = express.Router();
  router.get('/methods', (_request, response) => void response.json({ oidc: oidc !== undefined }));
  if (!oidc) return router;
  const callback = `${publicUrl}/auth/callback`;

  router.get('/login', async ({ query }, response) => {
    const { url, checks } = await beginSignOn(oidc, callback);
    const saved = new URLSearchParams({ ...checks, next: returnPath.parse(query.next) }).toString();
    // Lax, since the way back starts at another site.
    const secure = publicUrl.startsWith('https:');
    response.cookie(COOKIE, saved, { httpOnly: true, sameSite: 'lax', secure, maxAge: 10 * MINUTE }).redirect(url.href);
  });

  router.get('/callback', async (request, response) => {
    const { data: saved } = pending.safeParse(Object.fromEntries(new URLSearchParams(readCookie(request, COOKIE))));
    if (!saved) throw new Refusal('invalid', refusals.signOnExpired(publicUrl));
    response.clearCookie(COOKIE);
    const { email, groups } = await finishSignOn(oidc, new URL(new URL(request.url, callback).search, callback), saved);
    const proof = { email, groups: groups.filter((group) => Object.hasOwn(oidc.groups, group)) };
    await auditRefusals(store, { actor: email, action: 'session.open', details: { method: 'oidc' } }, async () => {
      if (!findOidcRole(config, proof)) throw new Refusal('forbidden', refusals.noRole(email));
    });
    await openSession(context, response, email, proof);
    response.redirect(publicUrl + saved.next);
  });

  const explain: ErrorRequestHandler = (error: unknown, _request, response, _next) => {
    const reason = redact(describeOidcError(error));
    log.warn({ reason }, 'single sign-on failed');
    response.status(error instanceof Refusal ? error.httpStatus : 502).type('text/plain');
    response.send(`Single sign-on failed. ${reason}\n\nTry again, or sign in with a token, at ${publicUrl}/\n`);
  };
  return router.use(explain);
}
