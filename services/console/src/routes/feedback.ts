import { durationSchema } from '@dod/config';
import { type Db, firstFindingFieldSql, recordFeedback } from '@dod/store';
import { sql } from 'drizzle-orm';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { freeTextSchema, incidentIdParamsSchema, redactOptionalText, timeSchema } from '../schemas/common.ts';
import { feedbackSchema } from '../schemas/incident.ts';
import { requireIncident } from './read-incident-detail.ts';

const MAX_ROWS = 200;

const feedbackBody = z
  .object({
    verdict: feedbackSchema.shape.verdict.optional(),
    shouldEscalate: feedbackSchema.shape.shouldEscalate.optional(),
    actualRootCause: freeTextSchema.nullish(),
    actualResolution: freeTextSchema.nullish(),
    comment: freeTextSchema.nullish(),
  })
  .refine(
    (fields) => Object.values(fields).some((value) => value || value === false),
    'give at least one of verdict, shouldEscalate, actualRootCause, actualResolution and comment',
  );

const tally = z.object({
  judged: z.int().describe('Incidents with a verdict. Of several verdicts, the latest counts'),
  helpful: z.int(),
  notHelpful: z.int(),
  incorrect: z.int(),
  helpfulRate: z.number().nullable(),
  accuracy: z.number().nullable().describe('The share that was not called incorrect'),
});

export const diagnosisAccuracyReportSchema = tally.extend({
  since: timeSchema,
  byService: z.array(tally.extend({ service: z.string() })).describe(`Up to ${MAX_ROWS}, the most incorrect first`),
  commonMisses: z
    .array(
      z.object({ cause: z.string(), count: z.int(), incidentIds: z.array(z.string()), actual: z.array(z.string()) }),
    )
    .describe('The causes that were diagnosed wrongly, with the latest few incidents and what people said it was'),
});
type Report = z.infer<typeof diagnosisAccuracyReportSchema>;

async function readAccuracy(db: Db, since: Date): Promise<Report> {
  const judged = sql`(select distinct on (incident_id) incident_id, number, verdict,
      coalesce(concat_ws('/', subject ->> 'namespace', subject ->> 'name'), '') as workload, labels, title
    from feedback join incidents on incidents.id = incident_id
    where feedback.created_at >= ${since} and verdict is not null order by incident_id, feedback.id desc) judged`;
  const tallies = await db.execute<Report['byService'][number]>(sql`
    select service, count(*)::int as judged,
      count(*) filter (where verdict = 'helpful')::int as helpful,
      count(*) filter (where verdict = 'not_helpful')::int as "notHelpful",
      count(*) filter (where verdict = 'incorrect')::int as incorrect,
      avg((verdict = 'helpful')::int)::float as "helpfulRate", avg((verdict <> 'incorrect')::int)::float as accuracy
    from ${judged}, lateral (select coalesce(nullif(workload, ''), labels ->> 'service', title) as service) named
    group by rollup (service) order by grouping(service) desc, incorrect desc, judged desc, service limit ${MAX_ROWS + 1}`);
  const misses = await db.execute<Report['commonMisses'][number]>(sql`
    select coalesce(cause, 'unknown') as cause, count(*)::int as count,
      (array_agg(incident_id order by number desc))[1:5] as "incidentIds",
      (array_remove(array_agg(actual order by number desc), null))[1:5] as actual
    from ${judged}, lateral (select
      (select ${firstFindingFieldSql('cause')} from incidents where id = judged.incident_id) as cause,
      (select actual_root_cause from feedback
        where incident_id = judged.incident_id and actual_root_cause is not null order by id desc limit 1) as actual) told
    where verdict = 'incorrect' group by 1 order by 2 desc, 1 limit 10`);
  const [whole, ...byService] = tallies.rows;
  return { ...tally.parse(whole), since, byService, commonMisses: misses.rows };
}

export const feedbackRoutes = [
  defineRoute('post', '/incidents/:id/feedback', {
    name: 'giveFeedback',
    action: 'incident.feedback',
    summary: 'Say whether the diagnosis and the decision were right, and what the cause and the fix really were',
    role: 'operator',
    params: incidentIdParamsSchema,
    body: feedbackBody,
    result: feedbackSchema,
    handle: ({ params: { id }, body }, { store, redact, by }) =>
      store.transaction(async (tx) => {
        await requireIncident(tx.db, id);
        const entry = await recordFeedback(tx, {
          ...body,
          incidentId: id,
          author: by.name,
          actualRootCause: redactOptionalText(body.actualRootCause, redact),
          actualResolution: redactOptionalText(body.actualResolution, redact),
          comment: redactOptionalText(body.comment, redact),
        });
        const { id: _id, incidentId: _incidentId, ...shown } = entry;
        return shown;
      }),
  }),
  defineRoute('get', '/accuracy', {
    name: 'getAccuracy',
    summary: 'How people judged the diagnoses, in all and by service',
    role: 'viewer',
    query: z.object({ window: durationSchema.prefault('30d').describe('It covers verdicts given this recently') }),
    result: diagnosisAccuracyReportSchema,
    handle: ({ query }, { store, clock }) =>
      store.query((db) => readAccuracy(db, new Date(clock().getTime() - query.window))),
  }),
];
