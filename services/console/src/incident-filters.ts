// The filters that the incident list and its CSV export share.
import { type Matcher, matcherSchema, parseMatcher, SEVERITIES } from '@dod/alerts';
import { INCIDENT_STATES, OPEN_STATES } from '@dod/lifecycle';
import { incidents, incidentWords } from '@dod/store';
import { and, or, type SQL, sql } from 'drizzle-orm';
import * as z from 'zod';
import { columnFilters, optionalFilter } from './paging.ts';
import { enumListSchema, incidentIdSchema, nameSchema } from './schemas/common.ts';

const label = matcherSchema
  .transform(parseMatcher)
  .refine(({ operator }) => !operator.endsWith('~'), 'expected name=value or name!=value, and no pattern');

export const incidentFiltersSchema = z.object({
  state: enumListSchema(INCIDENT_STATES, { open: OPEN_STATES, all: INCIDENT_STATES }),
  severity: enumListSchema(SEVERITIES),
  team: nameSchema.optional(),
  label: z
    .union([z.string(), z.array(z.string())])
    .transform((given) => [given].flat())
    .pipe(z.array(label).max(20))
    .optional()
    .describe('name=value or name!=value, among the labels of the alert that opened it. May be repeated'),
  q: nameSchema.optional().describe('Words to find in the id, the title, the workload or the root cause'),
});

/** As in Alertmanager, an absent label equals ''. */
function labelCondition({ name, operator, value }: Matcher): SQL {
  return sql`coalesce(${incidents.labels} ->> ${name}::text, '') ${sql.raw(operator === '=' ? '=' : '<>')} ${value}`;
}

/**
 * Each word must be the id, or occur in the title, the group or the root cause. Postgres can estimate how rare a LIKE
 * is. With strpos it guesses a third of the rows, and walks every incident for a rare word: twice the work at 100,000.
 */
function searchCondition(words: string[]): SQL {
  const found = words.map((word) => {
    const number = /^INC-(\d{1,15})$/.exec(incidentIdSchema.parse(word))?.[1];
    const pattern = `%${word.replace(/[\\%_]/g, '\\$&')}%`;
    const within = [incidentWords.text, incidentWords.cause].map((text) => sql`${text} like lower(${pattern})`);
    return or(optionalFilter(incidentWords.number, number), ...within);
  });
  return sql`${incidents.number} in (select number from ${incidentWords} where ${and(...found)})`;
}

export function buildIncidentConditions(filters: z.infer<typeof incidentFiltersSchema>): (SQL | undefined)[] {
  const words = filters.q?.match(/\S+/g);
  return [
    ...columnFilters(incidents, filters, ['state', 'severity', 'team']),
    ...(filters.label ?? []).map(labelCondition),
    words ? searchCondition(words) : undefined,
  ];
}
