import { randomBytes } from 'node:crypto';
import { positiveDuration, role } from '@dod/config';
import { Refusal } from '@dod/runtime';
import { tokens } from '@dod/store';
import { principal } from '@dod/teams';
import { eq } from 'drizzle-orm';
import * as z from 'zod';
import { cappedRole, hashToken } from '../http/authenticate.ts';
import { route } from '../http/route.ts';
import { byTime, pageOf, paging, readPage, shown } from '../paging.ts';
import { byId, time } from '../shapes/values.ts';

export const token = principal.extend({
  id: z.string(),
  createdBy: z.string(),
  createdAt: time,
  expiresAt: time.nullable(),
  revokedAt: time.nullable(),
});
export const newToken = token.extend({ token: z.string().describe('Shown only this once') });

const name = z
  .string()
  .trim()
  .max(100)
  .refine((text) => /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._@+'-]*$/u.test(text), 'expected a name or an email address')
  .refine((text) => text.toLowerCase() !== 'dod-agent', 'dod-agent is reserved for what no person did')
  // Users and rotas hold addresses in lower case.
  .transform((text) => (text.includes('@') ? text.toLowerCase() : text))
  .describe('Who acts with it, in approvals and the audit log');

export const tokenRoutes = [
  route(
    {
      method: 'get',
      path: '/tokens',
      name: 'listTokens',
      summary: 'Tokens, newest first, without their secrets',
      role: 'admin',
      query: paging,
      result: pageOf(token),
    },
    ({ query }, { store }) =>
      store.query((db) =>
        readPage(db, { table: tokens, shape: token, where: [], order: byTime(tokens.createdAt, tokens.id) }, query),
      ),
  ),
  route(
    {
      method: 'post',
      path: '/tokens',
      name: 'createToken',
      summary: 'Create a token',
      role: 'admin',
      // Strict, or a misspelt expiry would give a token that never ends.
      body: z.strictObject({
        name,
        role,
        expiresIn: positiveDuration.optional().describe('Such as 90d. Default: never'),
      }),
      status: 201,
      result: newToken,
    },
    ({ body: { name, role, expiresIn } }, { config, store, by }) => {
      const highest = cappedRole(config, { name, role });
      if (highest !== role)
        throw new Refusal('invalid', `The configuration gives ${name} the ${highest} role. A token cannot exceed it.`);
      const id = `tok-${randomBytes(6).toString('hex')}`;
      const secret = `dod_${randomBytes(32).toString('base64url')}`;
      return store.transaction(async (tx) => {
        const { db, now } = tx;
        const expiresAt = expiresIn ? new Date(now.getTime() + expiresIn) : null;
        const row = { id, name, role, createdBy: by.name, createdAt: now, expiresAt, revokedAt: null };
        await db.insert(tokens).values({ ...row, hash: hashToken(secret) });
        tx.audit({ actor: by.name, action: 'token.create', details: { id, name, role, expiresAt } });
        return { ...row, token: secret };
      });
    },
  ),
  route(
    {
      method: 'delete',
      path: '/tokens/:id',
      name: 'revokeToken',
      summary: 'Revoke a token',
      role: 'admin',
      params: byId,
      result: token,
    },
    async ({ params: { id } }, { store, feed, by }) => {
      const revoked = await store.transaction(async (tx) => {
        const [row] = await tx.db.select(shown(tokens, token)).from(tokens).where(eq(tokens.id, id)).for('update');
        if (!row) throw new Refusal('not_found', 'There is no token with that id. Ids begin with "tok-".');
        if (row.revokedAt) return row;
        await tx.db.update(tokens).set({ revokedAt: tx.now }).where(eq(tokens.id, id));
        tx.audit({ actor: by.name, action: 'token.revoke', details: { id, name: row.name } });
        return { ...row, revokedAt: tx.now };
      });
      feed.checkTokens();
      return revoked;
    },
  ),
];
