import type { AlertSubject, Labels, Severity } from '@dod/alerts';
import type { IncidentLifecycleFields, IncidentState, ResolutionKind } from '@dod/lifecycle';
import type { FixProposal } from '@dod/procedures';
import { sql } from 'drizzle-orm';
import { bigint, boolean, index, integer, jsonb, pgSequence, pgTable, text, uniqueIndex } from 'drizzle-orm/pg-core';
import { serialId, timestampColumn } from './columns.ts';

export const incidentNumbers = pgSequence('incident_numbers');

/** The state table. Change a row only through `changeIncident` or `saveIncidentChanges`. */
export const incidents = pgTable(
  'incidents',
  {
    /** `INC-` and the number. */
    id: text().primaryKey(),
    number: bigint({ mode: 'number' }).notNull().unique(),
    createdAt: timestampColumn().notNull(),
    title: text().notNull(),
    cluster: text().notNull(),
    namespace: text(),
    /** Alerts with the same group, which includes their cluster, share an incident. */
    groupKey: text().notNull(),
    subject: jsonb().$type<AlertSubject>(),
    /** Those of the alert that opened it. */
    labels: jsonb().$type<Labels>().notNull(),
    team: text(),
    alertCount: integer().notNull(),
    firingCount: integer().notNull(),
    /** Of the firing alerts. */
    silencedCount: integer().notNull(),
    /** What safety-audit is to decide on next. */
    proposal: jsonb().$type<FixProposal>(),

    // The fields of `Lifecycle`, which explains each.
    state: text().$type<IncidentState>().notNull(),
    version: integer().notNull(),
    stateSince: timestampColumn().notNull(),
    deadline: timestampColumn(),
    severity: text().$type<Severity>().notNull(),
    summary: boolean().notNull(),
    resolution: text().$type<ResolutionKind>(),
    endedAt: timestampColumn(),
    pending: text().$type<IncidentLifecycleFields['pending']>(),
    round: integer().notNull(),
    askedAt: timestampColumn(),
    outdated: boolean().notNull(),
    fault: text(),
    revisingUntil: timestampColumn(),
    byModel: boolean().notNull(),
    parentId: text(),
    planId: text(),
    planStatus: text().$type<IncidentLifecycleFields['planStatus']>(),
    consentAt: timestampColumn(),
    consentAsked: boolean().notNull(),
    writeStarted: boolean().notNull(),
    clearBy: timestampColumn(),
    agent: jsonb().$type<NonNullable<IncidentLifecycleFields['agent']>>(),
    requestedBy: text(),
    ackedBy: text(),
    ackedUntil: timestampColumn(),
    assignee: text(),
    snoozedUntil: timestampColumn(),
    toldAt: timestampColumn().notNull(),
    reminded: boolean().notNull(),
    escalationStep: integer().notNull().default(0),
    pagedAt: timestampColumn(),
    silencedUntil: timestampColumn(),
    quietSince: timestampColumn(),
    expired: boolean().notNull(),
    recheckAt: timestampColumn(),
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

/** What a search reads in place of the wide rows. Words are in lower case. Triggers write `text` and `cause`. */
export const incidentWords = pgTable(
  'incident_words',
  {
    number: bigint({ mode: 'number' }).primaryKey(),
    /** The incident's title and group. */
    text: text().notNull(),
    /** The cause of each episode, as its code and its words, and any that a person gave. */
    cause: text().notNull().default(''),
    /** The words of its alerts that `text` lacks. Null until the console has indexed them, after the incident closes. */
    alertWords: text(),
    /** Each label in which an alert differs from the incident, as `name` and as `name=value`. Set with `alertWords`. */
    labelDifferences: text().array(),
  },
  (table) => [
    index('incident_words_unindexed').on(table.number).where(sql`alert_words is null`),
    index('incident_words_by_label').using('gin', table.labelDifferences).where(sql`alert_words is not null`),
  ],
);

/** Append-only, which a trigger enforces. */
export const history = pgTable(
  'history',
  {
    id: serialId(),
    incidentId: text().notNull(),
    version: integer().notNull(),
    at: timestampColumn().notNull(),
    event: text().notNull(),
    from: text('from_state').$type<IncidentState>(),
    to: text('to_state').$type<IncidentState>().notNull(),
    reason: text().notNull(),
    reasonZh: text(),
    actor: text().notNull(),
  },
  (table) => [uniqueIndex('history_by_incident').on(table.incidentId, table.version)],
);
