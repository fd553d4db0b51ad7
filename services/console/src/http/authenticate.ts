import { createHash } from 'node:crypto';
import type { Config, Role } from '@dod/config';
import { type Clock, Refusal } from '@dod/runtime';
import { type Store, tokens } from '@dod/store';
import { hasRole, type Principal } from '@dod/teams';
import { eq } from 'drizzle-orm';

/** Says who holds the token in an Authorization header, or throws a `Refusal`. */
export type Authenticate = (header: string | undefined) => Promise<Principal>;

export interface Credentials {
  config: Config;
  store: Store;
  clock: Clock;
  adminToken: string | undefined;
  ingestToken: string | undefined;
}

export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}

/** The role of a token, lowered to that of the configured user whom it is named after. */
export function cappedRole(config: Config, { name, role }: Principal): Role {
  const user = config.users.find(({ email }) => email === name.toLowerCase());
  return user && !hasRole(user, role) ? user.role : role;
}

export function createAuthenticator({ config, store, clock, adminToken, ingestToken }: Credentials): Authenticate {
  // Only hashes are compared, so the time that a comparison takes says nothing about a token.
  const adminHash = adminToken && hashToken(adminToken);
  const ingestHash = ingestToken && hashToken(ingestToken);

  return async (header) => {
    const token = /^bearer +(\S.*)$/i.exec(header ?? '')?.[1];
    if (!token) throw new Refusal('unauthenticated', 'A token is needed. Send it as "Authorization: Bearer TOKEN".');
    const hash = hashToken(token);
    if (hash === ingestHash) throw new Refusal('forbidden', 'The ingest token can only post alerts.');
    if (hash === adminHash) return { name: 'admin', role: 'admin' };

    const [row] = await store.query((db) => db.select().from(tokens).where(eq(tokens.hash, hash)));
    if (!row) throw new Refusal('unauthenticated', 'The token is not known.');
    if (row.revokedAt) throw new Refusal('unauthenticated', 'The token was revoked.');
    if (row.expiresAt && row.expiresAt <= clock())
      throw new Refusal('unauthenticated', `The token expired at ${row.expiresAt.toISOString()}.`);
    return { name: row.name, role: cappedRole(config, row) };
  };
}
