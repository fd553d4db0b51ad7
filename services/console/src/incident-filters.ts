// The filters that the incident list and its CSV export share.

import { type LabelMatcher, labelMatcherTextSchema, parseMatcher, SEVERITIES } from '@dod/alerts';
import { INCIDENT_STATES, OPEN_INCIDENT_STATES } from '@dod/lifecycle';
import { defineSchemaMessage, text } from '@dod/runtime';
import { incidents, incidentWords } from '@dod/store';
import { and, or, type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import * as z from 'zod';
import { ALERT_TABLES, ALERT_TEXT_SQL, mayMatchByAlertSql, UNINDEXED_INCIDENT_IDS_SQL } from './alert-search-index.ts';
import { INCIDENT_VIEWS, incidentViewSql } from './incident-view-filters.ts';
import { nameFilterSql, partialNameFilterSql, partialNameSchema, toSqlLikeContainsPattern } from './name-filters.ts';
import { columnFiltersSql, optionalFilterSql } from './pagination.ts';
import { enumListSchema, incidentIdSchema, nameSchema } from './schemas/common.ts';

const label = z
  .string()
  .transform((text) => text.replace(/^\s*([^\s"=!~]+)\s*$/, '$1!=""'))
  .pipe(labelMatcherTextSchema)
  .transform(parseMatcher)
  .refine(
    ({ operator }) => !operator.endsWith('~'),
    defineSchemaMessage(
      text('expected name=value or name!=value, and no pattern', '应为 name=value 或 name!=value，不能是模式'),
    ),
  );

export const incidentFiltersSchema = z.object({
  state: enumListSchema(INCIDENT_STATES, { open: OPEN_INCIDENT_STATES, all: INCIDENT_STATES }),
  severity: enumListSchema(SEVERITIES),
  view: z
    .enum(INCIDENT_VIEWS)
    .optional()
    .describe('needs-person is as on the overview. mine is acknowledged by, or assigned to, the caller'),
  team: nameSchema.optional(),
  teamLike: partialNameSchema,
  label: z
    .union([z.string(), z.array(z.string())])
    .transform((given) => [given].flat())
    .pipe(z.array(label).max(20))
    .optional()
    .describe(
      'name=value, name!=value, or a name that must be present. If repeated, one of its alerts must match them all',
    ),
  q: nameSchema
    .optional()
    .describe(
      'Words to find in the id, the title, the workload, the root cause, or the name, summary, pod, instance or node of any of its alerts',
    ),
});

/** As in Alertmanager, an absent label equals ''. */
function matchLabels(labels: PgColumn, matchers: LabelMatcher[]): SQL | undefined {
  return and(
    ...matchers.map(
      ({ name, operator, value }) =>
        sql`coalesce(${labels} ->> ${name}::text, '') ${sql.raw(operator === '=' ? '=' : '<>')} ${value}`,
    ),
  );
}

type AlertCondition = (table: (typeof ALERT_TABLES)[number]) => SQL | undefined;

/** The incident's id for each alert that meets a condition, among those of some incidents. */
function selectAlerts(incidentIds: SQL, condition: AlertCondition): SQL {
  const selects = ALERT_TABLES.map(
    (table) => sql`select incident_id from ${table} where incident_id = ${incidentIds} and ${condition(table)}`,
  );
  return sql.join(selects, sql` union all `);
}

const hasUnindexedAlert = (condition: AlertCondition): SQL =>
  sql`${incidents.id} in (${selectAlerts(sql`any(${UNINDEXED_INCIDENT_IDS_SQL})`, condition)})`;

function labelCondition(matchers: LabelMatcher[]): SQL | undefined {
  const matches: AlertCondition = (table) => matchLabels(table.labels, matchers);
  return or(
    matchLabels(incidents.labels, matchers),
    hasUnindexedAlert(matches),
    and(mayMatchByAlertSql(matchers), sql`exists (${selectAlerts(sql`incidents.id`, matches)})`),
  );
}

/**
 * Each word must be the id, or occur in the title, the group, the root cause or an alert.
 * Postgres can estimate how rare a LIKE
 * is. With strpos it guesses a third of the rows, and walks every incident for a rare word: twice the work at 100,000.
 */
function wordCondition(word: string): SQL | undefined {
  const number = /^INC-(\d{1,15})$/.exec(incidentIdSchema.parse(word))?.[1];
  const pattern = toSqlLikeContainsPattern(word);
  const within = [incidentWords.text, incidentWords.cause, incidentWords.alertWords].map(
    (text) => sql`${text} like lower(${pattern})`,
  );
  const ownWords = or(optionalFilterSql(incidentWords.number, number), ...within);
  return or(
    sql`${incidents.number} in (select number from ${incidentWords} where ${ownWords})`,
    hasUnindexedAlert(() => sql`${ALERT_TEXT_SQL} like lower(${pattern})`),
  );
}

export function buildIncidentConditions(
  filters: z.infer<typeof incidentFiltersSchema>,
  caller: string,
): (SQL | undefined)[] {
  return [
    ...columnFiltersSql(incidents, filters, ['state', 'severity']),
    filters.view && incidentViewSql(filters.view, caller),
    nameFilterSql(incidents.team, filters.team),
    partialNameFilterSql(incidents.team, filters.teamLike),
    filters.label && labelCondition(filters.label),
    ...[...new Set(filters.q?.match(/\S+/g))].map(wordCondition),
  ];
}
