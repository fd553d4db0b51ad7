import { type Config, durationSchema } from '@dod/config';
import { type FixRecommendation, SIMILARITY_THRESHOLD, usuallySelfResolves } from '@dod/policy';
import { formatPlan } from '@dod/procedures';
import { type Language, Refusal, text } from '@dod/runtime';
import {
  type Db,
  findSimilarToIncident,
  getCauseAndFix,
  type IncidentPattern,
  type IncidentPatternStats,
  incidentOutcomesSql,
  incidents,
  PATTERN_ID_SQL,
  PATTERN_STATS_SQL,
  readIncidentPatterns,
  type SimilarIncident,
} from '@dod/store';
import { and, type SQL, sql } from 'drizzle-orm';
import * as z from 'zod';
import { getAnswerLanguage } from '../http/answer-language.ts';
import { defineRoute } from '../http/route.ts';
import { refusalMessages } from '../messages.ts';
import { optionalFilterSql, paginationQuerySchema } from '../pagination.ts';
import { incidentIdParamsSchema, nameSchema } from '../schemas/common.ts';
import * as schemas from '../schemas/learning.ts';
import { requireIncident } from './read-incident-detail.ts';

type PatternView = z.infer<typeof schemas.incidentPatternSchema>;
type Noisy = z.infer<typeof schemas.noisyAlertSchema>;

const ADVICE = {
  endsAlone: text(
    'It ends by itself. Lengthen its for:, raise its threshold or lower its severity.',
    '它总是自行恢复。请加长 for:、提高阈值或降低级别。',
  ),
  flaps: text(
    'It flaps. Give it a keep_firing_for:, or average over a longer range.',
    '它反复触发。请设置 keep_firing_for:，或在更长的区间上取平均。',
  ),
};

const reportQuery = z.object({ team: nameSchema.optional(), limit: paginationQuerySchema.shape.limit });

function describeRecommendation(advice: FixRecommendation, language: Language): PatternView['recommendation'] {
  if (advice.kind === 'manual') return advice;
  if (advice.kind === 'tune_alert') return { kind: advice.kind, text: ADVICE.endsAlone[language] };
  const { fix } = advice.record;
  return { kind: fix.kind === 'sop' ? 'sop' : 'action', text: formatPlan(fix)[language] };
}

function toPatternView(pattern: IncidentPattern, language: Language): PatternView[] {
  const { incidents: past, fixes, recommendation, ended: _ended, endedAlone: _alone, ...figures } = pattern;
  return past.slice(0, 1).map(({ title, cluster, team, traits, createdAt }) => ({
    ...figures,
    title,
    cluster,
    team,
    cause: traits.cause,
    lastSeenAt: createdAt,
    fixes: fixes.map(({ fix, ...record }) => ({ description: formatPlan(fix)[language], ...record })),
    recommendation: recommendation ? describeRecommendation(recommendation, language) : null,
    incidentIds: past.map(({ id }) => id),
  }));
}

function toSimilarView(past: SimilarIncident, { language }: Config): z.infer<typeof schemas.similarIncidentSchema> {
  const { id, title, state, createdAt, endedAt, similarity } = past;
  return { id, title, state, createdAt, endedAt, similarity, ...getCauseAndFix(past, language) };
}

async function listNoisiestAlerts(
  db: Db,
  since: Date,
  team: string | undefined,
  limit: number,
  language: Language,
): Promise<{ items: Noisy[]; total: number }> {
  const { rows } = await db.execute<IncidentPatternStats & Omit<Noisy, 'incidents' | 'advice'> & { total: number }>(sql`
    select coalesce(labels ->> 'alertname', title) as name, ${PATTERN_STATS_SQL}, count(*) over ()::int as total,
      sum(reopened)::int as reopened, count(distinct group_key)::int as workloads, coalesce(sum(paged.times), 0)::int as pages
    from ${incidentOutcomesSql(and(sql`created_at >= ${since}`, optionalFilterSql(incidents.team, team)))}
      left join (select incident_id, count(*) as times from notifications
        where kind = 'page' and created_at >= ${since} group by 1) paged on incident_id = id
    group by 1 order by count(*) + sum(reopened) desc, pages desc, 1 limit ${limit}`);
  const items = rows.map((row): Noisy => {
    const { name, occurrences, reopened, pages, endedAlone, workloads } = row;
    const flaps = reopened >= Math.max(3, occurrences);
    const advice = flaps ? ADVICE.flaps : usuallySelfResolves(row) ? ADVICE.endsAlone : null;
    return { name, incidents: occurrences, reopened, pages, endedAlone, workloads, advice: advice && advice[language] };
  });
  return { items, total: rows[0]?.total ?? 0 };
}

export const incidentPatternRoutes = [
  defineRoute('get', '/incidents/:id/similar', {
    name: 'listSimilarIncidents',
    summary: 'Ended incidents that are like this one, with what fixed them',
    role: 'viewer',
    params: incidentIdParamsSchema,
    query: z.object({
      least: z.coerce
        .number()
        .min(0)
        .max(1)
        .default(SIMILARITY_THRESHOLD)
        .describe('The lowest similarity that is listed'),
      limit: paginationQuerySchema.shape.limit.unwrap().default(5),
    }),
    result: schemas.createListResponseSchema(schemas.similarIncidentSchema),
    handle: ({ params: { id }, query: { least, limit } }, { store, config }) =>
      store.query(async (db) => {
        await requireIncident(db, id);
        const found = await findSimilarToIncident(db, id, { least, limit: Infinity });
        return { items: found.slice(0, limit).map((past) => toSimilarView(past, config)), total: found.length };
      }),
  }),
  defineRoute('get', '/patterns', {
    name: 'listPatterns',
    summary: 'What has happened more than once, the most frequent first',
    role: 'viewer',
    query: reportQuery.extend({ window: durationSchema.prefault('90d') }),
    result: schemas.createListResponseSchema(schemas.incidentPatternSchema),
    async handle({ query: { window, team, limit } }, { store, clock, request }) {
      const now = clock();
      const wanted = { now, since: new Date(now.getTime() - window), leastOccurrences: 2, limit };
      const found = await store.query((db) =>
        readIncidentPatterns(db, { ...wanted, where: optionalFilterSql(incidents.team, team) }),
      );
      return {
        items: found.items.flatMap((one) => toPatternView(one, getAnswerLanguage(request))),
        total: found.total,
      };
    },
  }),
  defineRoute('get', '/incidents/:id/pattern', {
    name: 'getPatternOfIncident',
    summary: 'The pattern that the incident belongs to, and what that recommends',
    role: 'viewer',
    params: incidentIdParamsSchema,
    result: schemas.incidentPatternSchema,
    handle: ({ params: { id } }, { store, clock, request }) =>
      store.query(async (db) => {
        const { parentId } = await requireIncident(db, id);
        const own = (column: SQL): SQL =>
          sql`${column} = (select ${column} from incidents where id = ${parentId ?? id})`;
        const where = and(own(sql`group_key`), own(PATTERN_ID_SQL));
        const { items } = await readIncidentPatterns(db, { now: clock(), where, leastOccurrences: 1, limit: 1 });
        const [shown] = items.flatMap((one) => toPatternView(one, getAnswerLanguage(request)));
        if (!shown) throw new Refusal('not_found', refusalMessages.noPattern(id));
        return shown;
      }),
  }),
  defineRoute('get', '/noisy-alerts', {
    name: 'listNoisyAlerts',
    summary: 'The alerts that opened or reopened the most incidents',
    role: 'viewer',
    query: reportQuery.extend({ window: durationSchema.prefault('7d') }),
    result: schemas.createListResponseSchema(schemas.noisyAlertSchema),
    handle: ({ query: { window, team, limit } }, { store, clock, request }) =>
      store.query((db) =>
        listNoisiestAlerts(db, new Date(clock().getTime() - window), team, limit, getAnswerLanguage(request)),
      ),
  }),
];
