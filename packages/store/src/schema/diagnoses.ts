import type { ModelDiagnosis, Report } from '@dod/investigation';
import { bigint, boolean, index, json, jsonb, pgTable, primaryKey, text } from 'drizzle-orm/pg-core';
import { serialId, timestampColumn } from './columns.ts';

/** An incident's diagnosis is the latest of these. */
export const diagnoses = pgTable(
  'diagnoses',
  {
    id: serialId(),
    incidentId: text().notNull(),
    createdAt: timestampColumn().notNull(),
    report: jsonb().$type<Report>().notNull(),
  },
  (table) => [index('diagnoses_by_incident').on(table.incidentId, table.id)],
);

/** The redacted text that a diagnosis quotes. `source` is the one named in its evidence. */
export const observations = pgTable(
  'observations',
  {
    diagnosisId: bigint({ mode: 'number' })
      .notNull()
      .references(() => diagnoses.id, { onDelete: 'cascade' }),
    source: text().notNull(),
    text: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.diagnosisId, table.source] })],
);

/** A cache of a model's opinions on evidence. It holds the model's own arguments, which jsonb might refuse. */
export const modelOpinionCache = pgTable('opinions', {
  fingerprint: text().primaryKey(),
  incidentId: text().notNull(),
  createdAt: timestampColumn().notNull(),
  opinion: json().$type<ModelDiagnosis>().notNull(),
});

/** What a person thought of the diagnosis and the decision. */
export const feedback = pgTable(
  'feedback',
  {
    id: serialId(),
    incidentId: text().notNull(),
    createdAt: timestampColumn().notNull(),
    author: text().notNull(),
    verdict: text().$type<'helpful' | 'not_helpful' | 'incorrect'>(),
    /** Whether the plan should have waited for a person. */
    shouldEscalate: boolean(),
    actualRootCause: text(),
    actualResolution: text(),
    comment: text(),
  },
  (table) => [index('feedback_by_incident').on(table.incidentId)],
);
