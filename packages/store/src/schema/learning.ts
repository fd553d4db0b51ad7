import type { Tunable } from '@dod/policy';
import { doublePrecision, index, integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { instant, serialId } from './columns.ts';

export const TUNING_STATUSES = ['proposed', 'applied', 'rejected', 'reverted', 'lapsed'] as const;

/** Each step of a risk threshold. Learning inserts them as `proposed`, and only safety-audit changes them. */
export const tunings = pgTable('tunings', {
  id: serialId(),
  createdAt: instant().notNull(),
  team: text(),
  threshold: text().$type<Tunable>().notNull(),
  /** What the configuration gave at the time. */
  base: doublePrecision().notNull(),
  from: doublePrecision('from_score').notNull(),
  to: doublePrecision('to_score').notNull(),
  samples: integer().notNull(),
  wrongBefore: integer().notNull(),
  wrongAfter: integer().notNull(),
  status: text().$type<(typeof TUNING_STATUSES)[number]>().notNull(),
  decidedBy: text(),
  decidedAt: instant(),
});
export type Tuning = typeof tunings.$inferSelect;

/** Until it is lifted, the team's autonomy is at most `approve`. */
export const fallBacks = pgTable('fall_backs', {
  id: serialId(),
  createdAt: instant().notNull(),
  team: text(),
  reasons: jsonb().$type<string[]>().notNull(),
  liftedBy: text(),
  liftedAt: instant(),
});
export type FallBack = typeof fallBacks.$inferSelect;

export const DRAFT_STATUSES = ['pending', 'approved', 'rejected', 'superseded'] as const;

/** A pending draft's text never changes, so an approval is of the text that was read. */
export const drafts = pgTable(
  'drafts',
  {
    id: serialId(),
    createdAt: instant().notNull(),
    kind: text().$type<'knowledge' | 'sop'>().notNull(),
    /** The signature of its pattern. */
    patternId: text().notNull(),
    /** Of the pattern and of what people said, so that the same account is never drafted twice. */
    digest: text().notNull().unique(),
    team: text(),
    title: text().notNull(),
    text: text().notNull(),
    incidentIds: jsonb().$type<string[]>().notNull(),
    status: text().$type<(typeof DRAFT_STATUSES)[number]>().notNull(),
    reviewedBy: text(),
    reviewedAt: instant(),
    reason: text(),
  },
  (table) => [index('drafts_by_pattern').on(table.patternId)],
);
export type Draft = typeof drafts.$inferSelect;
