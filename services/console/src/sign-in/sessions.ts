// A browser's session: a cookie that scripts cannot read, and a header that only the dashboard's own page can know.

import { randomBytes } from 'node:crypto';
import { HOUR_MS, Refusal } from '@dod/runtime';
import { type SessionCredential, sessions } from '@dod/store';
import { parse } from 'cookie';
import { eq, lte, or } from 'drizzle-orm';
import type { Request, Response } from 'express';
import { extractSecret, hashToken } from '../http/authenticate.ts';
import type { RequestContext, RouteDependencies } from '../http/route.ts';
import { refusalMessages } from '../messages.ts';

const COOKIE = 'dod_session';
/** An OIDC session is shorter, because the provider is not asked again. A token is checked on each request. */
const sessionTtlMs = (proof: SessionCredential): number => ('tokenHash' in proof ? 14 * 24 * HOUR_MS : 12 * HOUR_MS);

export function readCookie(request: Request, name: string): string | undefined {
  return parse(request.headers.cookie ?? '')[name];
}

export function deriveCsrfToken(credential: string | undefined): string | null {
  const secret = extractSecret(credential, 'session');
  return secret ? hashToken(`csrf ${secret}`) : null;
}

/** The Authorization header, or else the cookie, which is good for a write only beside its CSRF token. */
export function readCredential(request: Request): string | undefined {
  const secret = readCookie(request, COOKIE);
  // A proxy in front may add a Basic header of its own.
  if (!secret || extractSecret(request.headers.authorization, 'bearer')) return request.headers.authorization;
  const credential = `Session ${secret}`;
  const reads = request.method === 'GET' || request.method === 'HEAD';
  if (!reads && hashToken(request.get('x-csrf-token') ?? '') !== hashToken(String(deriveCsrfToken(credential))))
    throw new Refusal('forbidden', refusalMessages.csrfTokenNeeded);
  return credential;
}

/** Another site must not sign a visitor in under a token of its choice. */
export function readSignInCredential(request: Request): string {
  if (['cross-site', 'same-site'].includes(request.get('sec-fetch-site') ?? ''))
    throw new Refusal('forbidden', refusalMessages.crossSiteSignIn);
  const { token = extractSecret(request.headers.authorization, 'bearer') } = Object(request.body) as {
    token?: unknown;
  };
  return `Bearer ${typeof token === 'string' ? token.trim() : ''}`;
}

/** Takes the place of the browser's earlier session, and returns the new credential. */
export async function openSession(
  { store, publicUrl }: RouteDependencies,
  response: Response,
  name: string,
  proof: SessionCredential,
): Promise<string> {
  const secret = randomBytes(32).toString('base64url');
  const earlier = hashToken(readCookie(response.req, COOKIE) ?? '');
  await store.transaction(async (tx) => {
    await tx.db.delete(sessions).where(or(lte(sessions.expiresAt, tx.now), eq(sessions.hash, earlier)));
    const expiresAt = new Date(tx.now.getTime() + sessionTtlMs(proof));
    await tx.db.insert(sessions).values({ hash: hashToken(secret), proof, expiresAt });
    tx.audit({ actor: name, action: 'session.open', details: { method: 'tokenHash' in proof ? 'token' : 'oidc' } });
  });
  const secure = (response.req.get('origin') ?? publicUrl).startsWith('https:');
  response.cookie(COOKIE, secret, { httpOnly: true, sameSite: 'strict', secure, maxAge: sessionTtlMs(proof) });
  return `Session ${secret}`;
}

export async function closeSession({ store, feed, by, credential, response }: RequestContext): Promise<void> {
  const hash = hashToken(extractSecret(credential, 'session') ?? '');
  await store.transaction(async (tx) => {
    const { rowCount } = await tx.db.delete(sessions).where(eq(sessions.hash, hash));
    if (rowCount) tx.audit({ actor: by.name, action: 'session.close' });
  });
  response.clearCookie(COOKIE);
  feed.checkTokens();
}
