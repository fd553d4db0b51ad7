// The public routes under /auth. A browser passes through them, so a failure leads back to the sign-in page.

import { MINUTE_MS, Refusal, type Text } from '@dod/runtime';
import { runAndAuditRefusal } from '@dod/store';
import { parse } from 'cookie';
import express, { type ErrorRequestHandler, type Router } from 'express';
import * as z from 'zod';
import type { RouteDependencies } from '../http/route.ts';
import { refusalMessages } from '../messages.ts';
import { beginOidcSignIn, describeOidcError, finishOidcSignIn } from './oidc-client.ts';
import { findOidcRole } from './oidc-roles.ts';
import { openSession, readCookie } from './sessions.ts';
import { getSignInCookieOptions, saveSignInFailure, takeSignInFailure } from './sign-in-failure.ts';

/** Each attempt has a cookie of its own, named for its state, so that tabs do not overwrite each other's. */
const ATTEMPT_COOKIE = 'dod_sign_on_';
const MAX_ATTEMPTS = 6;

/** The path is appended to the public URL, so it cannot redirect to another site. */
const returnPath = z.string().max(1500).startsWith('/').catch('/');
const pending = z.object({ state: z.string(), nonce: z.string(), verifier: z.string(), next: returnPath });

function explainFailure(error: unknown): Text {
  if (error instanceof Refusal) return error.text;
  if (Object(error).error === 'invalid_scope') return refusalMessages.signOnScopeRefused;
  return Object(error).error === 'access_denied' ? refusalMessages.signOnDenied : refusalMessages.signOnFailed;
}

export function createSingleSignOnRouter(context: RouteDependencies): Router {
  const { config, store, log, redact, publicUrl } = context;
  const { oidc } = config;
  const router = express.Router();
  const cookie = getSignInCookieOptions(publicUrl);
  router.get('/methods', (request, response) => {
    response.json({ oidc: oidc !== undefined, failure: takeSignInFailure(request, response, publicUrl) });
  });
  if (!oidc) return router;
  const callback = `${publicUrl}/auth/callback`;

  router.get('/login', async ({ query, headers }, response) => {
    const next = returnPath.parse(query.next);
    response.locals.next = next;
    const { url, checks } = await beginOidcSignIn(oidc, callback);
    // A browser sends its oldest cookies first.
    const attempts = Object.keys(parse(headers.cookie ?? '')).filter((name) => name.startsWith(ATTEMPT_COOKIE));
    for (const name of attempts.slice(0, 1 - MAX_ATTEMPTS)) response.clearCookie(name, cookie);
    const saved = new URLSearchParams({ ...checks, next }).toString();
    response.cookie(ATTEMPT_COOKIE + checks.state, saved, { ...cookie, maxAge: 10 * MINUTE_MS }).redirect(url.href);
  });

  router.get('/callback', async (request, response) => {
    const name = ATTEMPT_COOKIE + z.string().catch('').parse(request.query.state);
    const { data: saved } = pending.safeParse(Object.fromEntries(new URLSearchParams(readCookie(request, name))));
    if (!saved) throw new Refusal('invalid', refusalMessages.signOnExpired(publicUrl));
    response.locals.next = saved.next;
    response.clearCookie(name, cookie);
    const { email, groups } = await finishOidcSignIn(
      oidc,
      new URL(new URL(request.url, callback).search, callback),
      saved,
    );
    const proof = { email, groups: groups.filter((group) => Object.hasOwn(oidc.groups, group)) };
    await runAndAuditRefusal(store, { actor: email, action: 'session.open', details: { method: 'oidc' } }, async () => {
      if (!findOidcRole(config, proof)) throw new Refusal('forbidden', refusalMessages.noRole(email));
    });
    await openSession(context, response, email, proof);
    response.redirect(publicUrl + saved.next);
  });

  const explain: ErrorRequestHandler = (error: unknown, _request, response, _next) => {
    const reason = redact(describeOidcError(error));
    log.warn({ reason }, 'single sign-on failed');
    saveSignInFailure(response, publicUrl, explainFailure(error));
    response.redirect(publicUrl + returnPath.parse(response.locals.next));
  };
  return router.use(explain);
}
