import type { AlertSourceName, Labels, Severity } from '@dod/alerts';
import { sql } from 'drizzle-orm';
import { bigint, boolean, doublePrecision, index, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { serialId, timestampColumn } from './columns.ts';

export type AlertStatus = 'firing' | 'resolved' | 'expired';

const described = () => ({
  source: text().$type<AlertSourceName>().notNull(),
  cluster: text().notNull(),
  fingerprint: text().notNull(),
  name: text().notNull(),
  status: text().$type<AlertStatus>().notNull(),
  severity: text().$type<Severity>().notNull(),
  labels: jsonb().$type<Labels>().notNull(),
  annotations: jsonb().$type<Labels>().notNull(),
  url: text().notNull(),
  startsAt: timestampColumn().notNull(),
  endsAt: timestampColumn(),
});

/** One row for each label set from each source and cluster. */
export const alerts = pgTable(
  'alerts',
  {
    key: text().primaryKey(),
    /** The order of first arrival, for paging. */
    id: bigint({ mode: 'number' }).notNull().generatedByDefaultAsIdentity().unique(),
    ...described(),
    groupKey: text().notNull(),
    incidentId: text(),
    /** The id of a silence, or `window:` and the name of a maintenance window. */
    silencedBy: text(),
    silencedUntil: timestampColumn(),

    // The latest firing and the latest resolve, in milliseconds. The status follows from them in any order of arrival.
    firedStart: doublePrecision(),
    firedSeen: doublePrecision(),
    resolvedStart: doublePrecision(),
    resolvedEnd: doublePrecision(),
    resolvedSeen: doublePrecision(),
    resolvedByExpiry: boolean().notNull(),
  },
  (table) => [
    index('alerts_by_incident').on(table.incidentId, table.id),
    index('alerts_by_status').on(table.status, table.id),
    index('generic_alerts_by_fingerprint').on(table.fingerprint).where(sql`source = 'generic'`),
  ],
);
export type Alert = typeof alerts.$inferSelect;

/** An alert as it stood when it left one incident for a later one, so that the earlier incident stays whole. */
export const pastAlerts = pgTable(
  'past_alerts',
  { id: serialId(), incidentId: text().notNull(), ...described() },
  (table) => [index('past_alerts_by_incident').on(table.incidentId)],
);

export const silences = pgTable(
  'silences',
  {
    id: text().primaryKey(),
    matchers: jsonb().$type<string[]>().notNull(),
    /** Set when an incident was silenced: it covers the `alertKinds` in that incident's group. */
    incidentId: text(),
    groupKey: text(),
    /** The names and severities of the alerts that the incident had when it was silenced. */
    alertKinds: jsonb().$type<{ name: string; severity: Severity }[]>(),
    /** Rises with each change to any silence, so that a reader can ask for only what has changed. */
    revision: bigint({ mode: 'number' }).notNull().generatedByDefaultAsIdentity(),
    startsAt: timestampColumn().notNull(),
    endsAt: timestampColumn().notNull(),
    comment: text().notNull(),
    createdBy: text().notNull(),
    createdAt: timestampColumn().notNull(),
  },
  (table) => [index('silences_by_end').on(table.endsAt), index('silences_by_revision').on(table.revision)],
);
export type Silence = typeof silences.$inferSelect;

/** The last Watchdog alert from each cluster. */
export const heartbeats = pgTable('heartbeats', {
  cluster: text().primaryKey(),
  fingerprint: text().notNull(),
  /** When ingest received it, and the gap before it, in milliseconds. */
  seen: doublePrecision().notNull(),
  interval: doublePrecision(),
  lost: boolean().notNull(),
});
