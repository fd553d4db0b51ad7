import { jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { instant } from './columns.ts';

/** What a person signed in with: a token, or an identity provider's word. */
export type Proof = { tokenHash: string } | { email: string; groups: string[] };

/** A browser that is signed in. Only the SHA-256 of its cookie is kept. */
export const sessions = pgTable('sessions', {
  hash: text().primaryKey(),
  proof: jsonb().$type<Proof>().notNull(),
  expiresAt: instant().notNull(),
});
