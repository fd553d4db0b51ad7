// A browser's session: a cookie that scripts cannot read, and a header that only the dashboard's own page can know.
import { randomBytes } from 'node:crypto';
import { HOUR, Refusal } from '@dod/runtime';
import { type Proof, sessions } from '@dod/store';
import { parse } from 'cookie';
import { eq, lte, or } from 'drizzle-orm';
import type { Request, Response } from 'express';
import { hashToken, secretIn } from '../http/authenticate.ts';
import type { Call, Context } from '../http/route.ts';

const COOKIE = 'dod_session';
/** The provider is not asked again during a session, so that one is the shorter. A token is checked on each request. */
const lifeOf = (proof: Proof): number => ('tokenHash' in proof ? 14 * 24 * HOUR : 12 * HOUR);

export function cookieOf(request: Request, name: string): string | undefined {
  return parse(request.headers.cookie ?? '')[name];
}

export function csrfTokenOf(credential: string | undefined): string | null {
  const secret = secretIn(credential, 'session');
  return secret ? hashToken(`csrf ${secret}`) : null;
}

/** The Authorization header, or else the cookie, which is good for a write only beside its CSRF token. */
export function credentialOf(request: Request): string | undefined {
  const secret = cookieOf(request, COOKIE);
  // A proxy in front may add a Basic header of its own.
  if (!secret || secretIn(request.headers.authorization, 'bearer')) return request.headers.authorization;
  const credential = `Session ${secret}`;
  const reads = request.method === 'GET' || request.method === 'HEAD';
  if (!reads && hashToken(request.get('x-csrf-token') ?? '') !== hashToken(String(csrfTokenOf(credential))))
    throw new Refusal('forbidden', 'A write under a session needs the header x-csrf-token, from /api/v1/me.');
  return credential;
}

/** Another site must not sign a visitor in under a token of its choice. */
export function signInCredential(request: Request): string {
  if (['cross-site', 'same-site'].includes(request.get('sec-fetch-site') ?? ''))
    throw new Refusal('forbidden', "Sign in from the dashboard's own page.");
  const { token = secretIn(request.headers.authorization, 'bearer') } = Object(request.body) as { token?: unknown };
  return `Bearer ${typeof token === 'string' ? token.trim() : ''}`;
}

/** Takes the place of the browser's earlier session, and returns the new credential. */
export async function openSession(
  { store, publicUrl }: Context,
  response: Response,
  name: string,
  proof: Proof,
): Promise<string> {
  const secret = randomBytes(32).toString('base64url');
  const earlier = hashToken(cookieOf(response.req, COOKIE) ?? '');
  await store.transaction(async (tx) => {
    await tx.db.delete(sessions).where(or(lte(sessions.expiresAt, tx.now), eq(sessions.hash, earlier)));
    const expiresAt = new Date(tx.now.getTime() + lifeOf(proof));
    await tx.db.insert(sessions).values({ hash: hashToken(secret), proof, expiresAt });
    tx.audit({ actor: name, action: 'session.open', details: { method: 'tokenHash' in proof ? 'token' : 'oidc' } });
  });
  const secure = (response.req.get('origin') ?? publicUrl).startsWith('https:');
  response.cookie(COOKIE, secret, { httpOnly: true, sameSite: 'strict', secure, maxAge: lifeOf(proof) });
  return `Session ${secret}`;
}

export async function closeSession({ store, feed, credential, response }: Call): Promise<void> {
  const hash = hashToken(secretIn(credential, 'session') ?? '');
  await store.query((db) => db.delete(sessions).where(eq(sessions.hash, hash)));
  response.clearCookie(COOKIE);
  feed.checkTokens();
}
