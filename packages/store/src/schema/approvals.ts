import type { Role } from '@dod/config';
import type { Decision, StoredDecisionInput } from '@dod/policy';
import type { Action, ActionPreview, Plan } from '@dod/procedures';
import { boolean, index, jsonb, pgTable, text } from 'drizzle-orm/pg-core';
import { serialId, timestampColumn } from './columns.ts';

export const plans = pgTable(
  'plans',
  {
    id: text().primaryKey(),
    incidentId: text().notNull(),
    createdAt: timestampColumn().notNull(),
    kind: text().$type<Plan['kind']>().notNull(),
    cluster: text().notNull(),
    actions: jsonb().$type<Action[]>().notNull(),
    procedure: jsonb().$type<NonNullable<Plan['procedure']>>(),
    previews: jsonb().$type<ActionPreview[]>().notNull(),
    hash: text().notNull(),
    status: text().$type<Plan['status']>().notNull(),
    /** The incident's `fault` that it answers. */
    fault: text(),
  },
  (table) => [index('plans_by_incident').on(table.incidentId), index('plans_by_fault').on(table.fault)],
);

/** An incident's decision is the latest of these. */
export const decisions = pgTable(
  'decisions',
  {
    id: serialId(),
    incidentId: text().notNull(),
    planId: text(),
    /** The incident's `fault` at the time. */
    fault: text(),
    createdAt: timestampColumn().notNull(),
    decision: jsonb().$type<Decision>().notNull(),
    /** What it rested on, for a replay. Null when there was no finding. */
    situation: jsonb().$type<StoredDecisionInput>(),
  },
  (table) => [index('decisions_by_incident').on(table.incidentId, table.id)],
);

/** The authority for one run of one plan. Only safety-audit inserts them, and they never change. */
export const approvals = pgTable(
  'approvals',
  {
    planId: text()
      .primaryKey()
      .references(() => plans.id),
    incidentId: text().notNull(),
    createdAt: timestampColumn().notNull(),
    /** A person's name, or `dod-agent` when it is unattended. */
    approver: text().notNull(),
    role: text().$type<Role>(),
    unattended: boolean().notNull(),
    planHash: text().notNull(),
    /** For each action: the object that was approved, and the values that its fields had. */
    targets: jsonb().$type<{ target: string; uid: string; priors: Record<string, string> }[]>().notNull(),
  },
  (table) => [index('approvals_by_time').on(table.createdAt)],
);
export type Approval = typeof approvals.$inferSelect;

/** Append-only, which a trigger enforces. */
export const auditLog = pgTable(
  'audit_log',
  {
    id: serialId(),
    at: timestampColumn().notNull(),
    actor: text().notNull(),
    /** A noun and a verb, such as `plan.approve`. */
    action: text().notNull(),
    result: text().$type<'ok' | 'refused' | 'failed'>().notNull(),
    incidentId: text(),
    details: jsonb().$type<Record<string, unknown>>().notNull(),
  },
  (table) => [index('audit_log_by_incident').on(table.incidentId, table.id)],
);

/** Only a token's SHA-256 is kept. */
export const tokens = pgTable('tokens', {
  id: text().primaryKey(),
  name: text().notNull(),
  role: text().$type<Role>().notNull(),
  hash: text().notNull().unique(),
  createdBy: text().notNull(),
  createdAt: timestampColumn().notNull(),
  expiresAt: timestampColumn(),
  revokedAt: timestampColumn(),
});
