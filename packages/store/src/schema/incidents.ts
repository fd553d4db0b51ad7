import type { Labels, Severity, Subject } from '@dod/alerts';
import type { Lifecycle, Resolution, State } from '@dod/lifecycle';
import type { Proposal } from '@dod/procedures';
import { sql } from 'drizzle-orm';
import { bigint, boolean, index, integer, jsonb, pgSequence, pgTable, text, uniqueIndex } from 'drizzle-orm/pg-core';
import { instant, serialId } from './columns.ts';

export const incidentNumbers = pgSequence('incident_numbers');

/** The state table. Change a row only through `changeIncident` or `saveChanges`. */
export const incidents = pgTable(
  'incidents',
  {
    /** `INC-` and the number. */
    id: text().primaryKey(),
    number: bigint({ mode: 'number' }).notNull().unique(),
    createdAt: instant().notNull(),
    title: text().notNull(),
    cluster: text().notNull(),
    namespace: text(),
    /** Alerts with the same group, which includes their cluster, share an incident. */
    groupKey: text().notNull(),
    subject: jsonb().$type<Subject>(),
    /** Those of the alert that opened it. */
    labels: jsonb().$type<Labels>().notNull(),
    team: text(),
    alertCount: integer().notNull(),
    firingCount: integer().notNull(),
    /** Of the firing alerts. */
    silencedCount: integer().notNull(),
    /** What safety-audit is to decide on next. */
    proposal: jsonb().$type<Proposal>(),

    // The fields of `Lifecycle`, which explains each.
    state: text().$type<State>().notNull(),
    version: integer().notNull(),
    stateSince: instant().notNull(),
    deadline: instant(),
    severity: text().$type<Severity>().notNull(),
    summary: boolean().notNull(),
    resolution: text().$type<Resolution>(),
    endedAt: instant(),
    pending: text().$type<Lifecycle['pending']>(),
    round: integer().notNull(),
    askedAt: instant(),
    outdated: boolean().notNull(),
    fault: text(),
    revisingUntil: instant(),
    byModel: boolean().notNull(),
    parentId: text(),
    planId: text(),
    planStatus: text().$type<Lifecycle['planStatus']>(),
    consentAt: instant(),
    consentAsked: boolean().notNull(),
    writeStarted: boolean().notNull(),
    agent: jsonb().$type<NonNullable<Lifecycle['agent']>>(),
    requestedBy: text(),
    ackedBy: text(),
    ackedUntil: instant(),
    assignee: text(),
    snoozedUntil: instant(),
    toldAt: instant().notNull(),
    reminded: boolean().notNull(),
    pagedAt: instant(),
    silencedUntil: instant(),
    quietSince: instant(),
    expired: boolean().notNull(),
    recheckAt: instant(),
    signalLost: boolean().notNull(),
    refires: integer().notNull(),
    flapping: boolean().notNull(),
  },
  (table) => [
    index('incidents_by_group').on(table.groupKey, table.number),
    index('incidents_by_state').on(table.state, table.number),
    index('incidents_firing').on(table.cluster, table.namespace, table.number).where(sql`firing_count > 0`),
    index('incidents_by_deadline').on(table.deadline).where(sql`deadline is not null`),
    index('incidents_by_fault').on(table.fault).where(sql`fault is not null`),
    index('incidents_by_parent').on(table.parentId).where(sql`parent_id is not null`),
    // For similar incidents. An open incident is in none of these, so a storm does not pay for them.
    ...Object.entries({
      group: 'group_key',
      name: "subject ->> 'name'",
      alert: "labels ->> 'alertname'",
      cause: "regexp_replace(fault, '^.*/', '')",
    }).map(([name, expression]) =>
      index(`incidents_ended_by_${name}`)
        .on(sql.raw(`left(${expression}, 200)`), table.number)
        .where(sql`ended_at is not null`),
    ),
    index('incidents_ended_by_hand').on(table.endedAt).where(sql`resolution = 'person'`),
  ],
);
export type Incident = typeof incidents.$inferSelect;

/** What a search reads in place of the wide rows. Triggers write it, in lower case. */
export const incidentWords = pgTable('incident_words', {
  number: bigint({ mode: 'number' }).primaryKey(),
  /** The incident's title and group. */
  text: text().notNull(),
  /** The first finding of its latest diagnosis: its code, and its words. */
  cause: text().notNull().default(''),
});

/** Append-only, which a trigger enforces. */
export const history = pgTable(
  'history',
  {
    id: serialId(),
    incidentId: text().notNull(),
    version: integer().notNull(),
    at: instant().notNull(),
    event: text().notNull(),
    from: text('from_state').$type<State>(),
    to: text('to_state').$type<State>().notNull(),
    reason: text().notNull(),
    reasonZh: text(),
    actor: text().notNull(),
  },
  (table) => [uniqueIndex('history_by_incident').on(table.incidentId, table.version)],
);
