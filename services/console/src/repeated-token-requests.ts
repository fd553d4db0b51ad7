// A double click or a retry of a request for a token gets the first answer. No secret is stored, so only the copy of
// the console that made the token can give it again.
import { Refusal } from '@dod/runtime';
import { DOUBLE_CLICK_MS, type Tx, takeAdvisoryLock, tokens } from '@dod/store';
import { and, eq, gt, isNull } from 'drizzle-orm';
import { refusalMessages } from './messages.ts';

type Token = Omit<typeof tokens.$inferSelect, 'hash'>;

const recentSecrets = new Map<string, string>();

export function rememberTokenSecret(id: string, secret: string): void {
  recentSecrets.set(id, secret);
  setTimeout(() => recentSecrets.delete(id), 2 * DOUBLE_CLICK_MS).unref();
}

const getLifetime = ({ createdAt, expiresAt }: Token): number => (expiresAt ? +expiresAt - +createdAt : Infinity);

/** Finds a usable token that the same person made just now, with the same name, role and lifetime. */
export async function findRepeatedToken(tx: Tx, wanted: Token): Promise<(Token & { token: string }) | undefined> {
  await takeAdvisoryLock(tx, `tokens ${wanted.name}`);
  const recent = await tx.db
    .select()
    .from(tokens)
    .where(
      and(
        eq(tokens.name, wanted.name),
        eq(tokens.role, wanted.role),
        eq(tokens.createdBy, wanted.createdBy),
        isNull(tokens.revokedAt),
        gt(tokens.createdAt, new Date(+tx.now - Math.min(DOUBLE_CLICK_MS, getLifetime(wanted)))),
      ),
    );
  const earlier = recent.find((one) => getLifetime(one) === getLifetime(wanted));
  if (!earlier) return undefined;
  const token = recentSecrets.get(earlier.id);
  if (!token) throw new Refusal('conflict', refusalMessages.tokenJustCreated(earlier.id));
  const { hash: _hash, ...shown } = earlier;
  return { ...shown, token };
}
