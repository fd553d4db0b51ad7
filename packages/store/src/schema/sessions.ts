import { jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { timestampColumn } from './columns.ts';

/** What a person signed in with: a token, or the claims of an identity provider. */
export type SessionCredential = { tokenHash: string } | { email: string; groups: string[] };

/** A browser that is signed in. Only the SHA-256 of its cookie is kept. */
export const sessions = pgTable('sessions', {
  hash: text().primaryKey(),
  proof: jsonb().$type<SessionCredential>().notNull(),
  expiresAt: timestampColumn().notNull(),
});
