import { randomBytes } from 'node:crypto';
import { positiveDurationSchema, roleSchema } from '@dod/config';
import { defineSchemaMessage, Refusal, text } from '@dod/runtime';
import { tokens } from '@dod/store';
import { principalSchema } from '@dod/teams';
import { eq } from 'drizzle-orm';
import * as z from 'zod';
import { capTokenRole, hashToken } from '../http/authenticate.ts';
import { defineRoute } from '../http/route.ts';
import { refusalMessages } from '../messages.ts';
import { createPageSchema, orderByTime, paginationQuerySchema, pickColumns, readPage } from '../pagination.ts';
import { idParamsSchema, timeSchema } from '../schemas/common.ts';

export const apiTokenSchema = principalSchema.extend({
  id: z.string(),
  createdBy: z.string(),
  createdAt: timeSchema,
  expiresAt: timeSchema.nullable(),
  revokedAt: timeSchema.nullable(),
});
export const createdApiTokenSchema = apiTokenSchema.extend({ token: z.string().describe('Shown only this once') });

const name = z
  .string()
  .trim()
  .max(100)
  .refine(
    (text) => /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._@+'-]*$/u.test(text),
    defineSchemaMessage(text('expected a name or an email address', '应为名称或邮箱地址')),
  )
  .refine((text) => text.toLowerCase() !== 'dod-agent', 'dod-agent is reserved for what no person did')
  .refine((text) => text.normalize('NFKC').toLowerCase() !== 'admin', 'admin is the name of the built-in token')
  // Users and rotas hold addresses in lower case.
  .transform((text) => (text.includes('@') ? text.toLowerCase() : text))
  .describe('Who acts with it, in approvals and the audit log');

export const apiTokenRoutes = [
  defineRoute('get', '/tokens', {
    name: 'listTokens',
    summary: 'Tokens, newest first, without their secrets',
    role: 'admin',
    query: paginationQuerySchema,
    result: createPageSchema(apiTokenSchema),
    handle: ({ query }, { store }) =>
      readPage(store, { table: tokens, shape: apiTokenSchema, order: orderByTime(tokens.createdAt, tokens.id) }, query),
  }),
  defineRoute('post', '/tokens', {
    name: 'createToken',
    action: 'token.create',
    summary: 'Create a token',
    role: 'admin',
    // Strict, or a misspelt expiry would give a token that never ends.
    body: z.strictObject({
      name,
      role: roleSchema,
      expiresIn: positiveDurationSchema.optional().describe('Such as 90d. Default: never'),
    }),
    status: 201,
    result: createdApiTokenSchema,
    handle({ body: { name, role, expiresIn } }, { config, store, by }) {
      const highest = capTokenRole(config, { name, role });
      if (highest !== role) throw new Refusal('invalid', refusalMessages.tokenRoleTooHigh(name, highest));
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
  }),
  defineRoute('delete', '/tokens/:id', {
    name: 'revokeToken',
    action: 'token.revoke',
    summary: 'Revoke a token',
    role: 'admin',
    params: idParamsSchema,
    result: apiTokenSchema,
    async handle({ params: { id } }, { store, feed, by }) {
      const revoked = await store.transaction(async (tx) => {
        const [row] = await tx.db
          .select(pickColumns(tokens, apiTokenSchema))
          .from(tokens)
          .where(eq(tokens.id, id))
          .for('update');
        if (!row) throw new Refusal('not_found', refusalMessages.noToken);
        if (row.revokedAt) return row;
        await tx.db.update(tokens).set({ revokedAt: tx.now }).where(eq(tokens.id, id));
        tx.audit({ actor: by.name, action: 'token.revoke', details: { id, name: row.name } });
        return { ...row, revokedAt: tx.now };
      });
      feed.checkTokens();
      return revoked;
    },
  }),
];
