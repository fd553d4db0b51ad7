import type { TunableRiskThresholdName } from '@dod/policy';
import { doublePrecision, index, integer, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { serialId, timestampColumn } from './columns.ts';

export const TUNING_STATUSES = ['proposed', 'applied', 'rejected', 'reverted', 'lapsed'] as const;

/** Each step of a risk threshold. Learning inserts them as `proposed`, and only safety-audit changes them. */
export const tunings = pgTable('tunings', {
  id: serialId(),
  createdAt: timestampColumn().notNull(),
  team: text(),
  threshold: text().$type<TunableRiskThresholdName>().notNull(),
  /** What the configuration gave at the time. */
  base: doublePrecision().notNull(),
  from: doublePrecision('from_score').notNull(),
  to: doublePrecision('to_score').notNull(),
  samples: integer().notNull(),
  wrongBefore: integer().notNull(),
  wrongAfter: integer().notNull(),
  status: text().$type<(typeof TUNING_STATUSES)[number]>().notNull(),
  decidedBy: text(),
  decidedAt: timestampColumn(),
});
export type Tuning = typeof tunings.$inferSelect;

/** Until it is lifted, the team's autonomy is at most `approve`. */
export const autonomyFallbacks = pgTable('fall_backs', {
  id: serialId(),
  createdAt: timestampColumn().notNull(),
  team: text(),
  reasons: jsonb().$type<string[]>().notNull(),
  liftedBy: text(),
  liftedAt: timestampColumn(),
});
export type AutonomyFallback = typeof autonomyFallbacks.$inferSelect;

export const DRAFT_STATUSES = ['pending', 'approved', 'rejected', 'superseded'] as const;

/** A pending draft's text never changes, so an approval is of the text that was read. */
export const drafts = pgTable(
  'drafts',
  {
    id: serialId(),
    createdAt: timestampColumn().notNull(),
    kind: text().$type<'knowledge' | 'sop'>().notNull(),
    /** The signature of its pattern. */
    patternId: text().notNull(),
    /** A hash of the pattern and its feedback, so that the same material is never drafted twice. */
    digest: text().notNull().unique(),
    team: text(),
    title: text().notNull(),
    text: text().notNull(),
    incidentIds: jsonb().$type<string[]>().notNull(),
    status: text().$type<(typeof DRAFT_STATUSES)[number]>().notNull(),
    reviewedBy: text(),
    reviewedAt: timestampColumn(),
    reason: text(),
  },
  (table) => [index('drafts_by_pattern').on(table.patternId)],
);
export type LearningDraft = typeof drafts.$inferSelect;
