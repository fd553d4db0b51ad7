import { createHash } from 'node:crypto';
import type { Config, Role } from '@dod/config';
import { Refusal } from '@dod/runtime';
import { sessions, tokens } from '@dod/store';
import { hasRole, type Principal } from '@dod/teams';
import { eq } from 'drizzle-orm';
import type { ConsoleDependencies } from '../dependencies.ts';
import { refusalMessages } from '../messages.ts';
import { findOidcRole } from '../sign-in/oidc-roles.ts';

/** Says who holds a credential, `Bearer TOKEN` or `Session SECRET`, or throws a `Refusal`. */
export type Authenticate = (credential: string | undefined) => Promise<Principal>;

export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

export function extractSecret(credential: string | undefined, scheme: 'bearer' | 'session'): string | undefined {
  const [, given, secret] = /^(\w+) +(\S.*)$/.exec(credential ?? '') ?? [];
  return given?.toLowerCase() === scheme ? secret : undefined;
}

/** The role of a token, lowered to that of the configured user whom it is named after. */
export function capTokenRole(config: Config, { name, role }: Principal): Role {
  const user = config.users.find(({ email }) => email === name.toLowerCase());
  return user && !hasRole(user, role) ? user.role : role;
}

export function createAuthenticator({
  config,
  store,
  clock,
  adminToken,
  ingestToken,
}: ConsoleDependencies): Authenticate {
  // Only hashes are compared, so the time that a comparison takes says nothing about a token.
  const adminHash = adminToken && hashToken(adminToken);
  const ingestHash = ingestToken && hashToken(ingestToken);

  async function authenticateToken(hash: string): Promise<Principal> {
    if (hash === ingestHash) throw new Refusal('forbidden', refusalMessages.ingestTokenOnly);
    if (hash === adminHash) return { name: 'admin', role: 'admin' };

    const [row] = await store.query((db) => db.select().from(tokens).where(eq(tokens.hash, hash)));
    if (!row) throw new Refusal('unauthenticated', refusalMessages.unknownToken);
    if (row.revokedAt) throw new Refusal('unauthenticated', refusalMessages.revokedToken);
    if (row.expiresAt && row.expiresAt <= clock())
      throw new Refusal('unauthenticated', refusalMessages.expiredToken(row.expiresAt.toISOString()));
    return { name: row.name, role: capTokenRole(config, row) };
  }

  /** A session stores no role: its token, or its user's role, is checked again on each request. */
  async function authenticateSession(hash: string): Promise<Principal> {
    const [row] = await store.query((db) => db.select().from(sessions).where(eq(sessions.hash, hash)));
    if (!row || row.expiresAt <= clock()) throw new Refusal('unauthenticated', refusalMessages.sessionEnded);
    if ('tokenHash' in row.proof) return authenticateToken(row.proof.tokenHash);
    const role = findOidcRole(config, row.proof);
    if (!role) throw new Refusal('unauthenticated', refusalMessages.roleRemoved(row.proof.email));
    return { name: row.proof.email, role };
  }

  return async (credential) => {
    const [token, session] = [extractSecret(credential, 'bearer'), extractSecret(credential, 'session')];
    if (token) return authenticateToken(hashToken(token));
    if (session) return authenticateSession(hashToken(session));
    throw new Refusal('unauthenticated', refusalMessages.tokenNeeded);
  };
}
