import { MINUTE_MS, Refusal } from '@dod/runtime';
import { tokens } from '@dod/store';
import type { Principal } from '@dod/teams';
import { eq } from 'drizzle-orm';
import { type Authenticate, extractSecret, hashToken } from '../http/authenticate.ts';
import type { RouteDependencies } from '../http/route.ts';

/** Anyone can try to sign in, and nothing can be deleted from the audit log. */
const MAX_ENTRIES_A_MINUTE = 20;

/** Returns a function that authenticates a sign-in with a token, and audits a refusal. */
export function createTokenSignInAuthenticator(
  { store, clock }: RouteDependencies,
  authenticate: Authenticate,
): (credential: string | undefined, address: string | undefined) => Promise<Principal> {
  let recent = { minute: 0, count: 0 };

  async function audit(credential: string | undefined, details: Record<string, unknown>): Promise<void> {
    const minute = Math.floor(clock().getTime() / MINUTE_MS);
    recent = { minute, count: minute === recent.minute ? recent.count + 1 : 1 };
    if (recent.count > MAX_ENTRIES_A_MINUTE) return;
    const note = recent.count === MAX_ENTRIES_A_MINUTE && { note: 'Further refusals in this minute are not recorded.' };
    await store.transaction(async (tx) => {
      const hash = hashToken(extractSecret(credential, 'bearer') ?? '');
      const [token] = await tx.db.select({ name: tokens.name }).from(tokens).where(eq(tokens.hash, hash));
      tx.audit({
        actor: token?.name ?? '(unknown)',
        action: 'session.open',
        result: 'refused',
        details: { ...details, ...note },
      });
    });
  }

  return (credential, address) =>
    authenticate(credential).catch(async (error: unknown) => {
      if (error instanceof Refusal) await audit(credential, { method: 'token', address, refusal: error.message });
      throw error;
    });
}
