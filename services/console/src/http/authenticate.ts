import { createHash } from 'node:crypto';
import type { Config, Role } from '@dod/config';
import { Refusal } from '@dod/runtime';
import { sessions, tokens } from '@dod/store';
import { hasRole, type Principal } from '@dod/teams';
import { eq } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';
import { signedOnRole } from '../sign-in/roles.ts';

/** Says who holds a credential, `Bearer TOKEN` or `Session SECRET`, or throws a `Refusal`. */
export type Authenticate = (credential: string | undefined) => Promise<Principal>;

export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

export function secretIn(credential: string | undefined, scheme: 'bearer' | 'session'): string | undefined {
  const [, given, secret] = /^(\w+) +(\S.*)$/.exec(credential ?? '') ?? [];
  return given?.toLowerCase() === scheme ? secret : undefined;
}

/** The role of a token, lowered to that of the configured user whom it is named after. */
export function cappedRole(config: Config, { name, role }: Principal): Role {
  const user = config.users.find(({ email }) => email === name.toLowerCase());
  return user && !hasRole(user, role) ? user.role : role;
}

export function createAuthenticator({ config, store, clock, adminToken, ingestToken }: Dependencies): Authenticate {
  // Only hashes are compared, so the time that a comparison takes says nothing about a token.
  const adminHash = adminToken && hashToken(adminToken);
  const ingestHash = ingestToken && hashToken(ingestToken);

  async function holderOfToken(hash: string): Promise<Principal> {
    if (hash === ingestHash) throw new Refusal('forbidden', 'The ingest token can only post alerts.');
    if (hash === adminHash) return { name: 'admin', role: 'admin' };

    const [row] = await store.query((db) => db.select().from(tokens).where(eq(tokens.hash, hash)));
    if (!row) throw new Refusal('unauthenticated', 'The token is not known.');
    if (row.revokedAt) throw new Refusal('unauthenticated', 'The token was revoked.');
    if (row.expiresAt && row.expiresAt <= clock())
      throw new Refusal('unauthenticated', `The token expired at ${row.expiresAt.toISOString()}.`);
    return { name: row.name, role: cappedRole(config, row) };
  }

  /** A session has no authority of its own: its token, or its person's role, is looked at anew each time. */
  async function holderOfSession(hash: string): Promise<Principal> {
    const [row] = await store.query((db) => db.select().from(sessions).where(eq(sessions.hash, hash)));
    if (!row || row.expiresAt <= clock()) throw new Refusal('unauthenticated', 'The session has ended. Sign in again.');
    if ('tokenHash' in row.proof) return holderOfToken(row.proof.tokenHash);
    const role = signedOnRole(config, row.proof);
    if (!role) throw new Refusal('unauthenticated', `${row.proof.email} no longer has a role here.`);
    return { name: row.proof.email, role };
  }

  return async (credential) => {
    const [token, session] = [secretIn(credential, 'bearer'), secretIn(credential, 'session')];
    if (token) return holderOfToken(hashToken(token));
    if (session) return holderOfSession(hashToken(session));
    throw new Refusal('unauthenticated', 'A token is needed. Send it as "Authorization: Bearer TOKEN".');
  };
}
