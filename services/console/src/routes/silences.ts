import { compileMatchers, formatMatcher, labelMatcherTextSchema, splitMatchers, withClusterLabel } from '@dod/alerts';
import { durationSchema, findClusterConfig } from '@dod/config';
import { createSilenceRequest, endSilenceRequest } from '@dod/events';
import { defineSchemaMessage, text } from '@dod/runtime';
import { alerts, auditLog, type Store, silences } from '@dod/store';
import { and, desc, eq, gt, inArray, sql } from 'drizzle-orm';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { createPageSchema, orderByTime, paginationQuerySchema, pickColumns, readPage } from '../pagination.ts';
import { redactLabelMatcher } from '../redact-matcher.ts';
import { freeTextSchema, idParamsSchema, incidentIdSchema, labelsSchema, timeSchema } from '../schemas/common.ts';

const MAX_PREVIEWED = 5;

const storedSilenceSchema = z.object({
  id: z.string(),
  matchers: z.array(z.string()),
  incidentId: z.string().nullable(),
  startsAt: timeSchema,
  endsAt: timeSchema,
  comment: z.string(),
  createdBy: z.string(),
  createdAt: timeSchema,
});

export const silenceSchema = storedSilenceSchema.extend({
  endedBy: z.string().nullable().describe('Who ended it early'),
});

export const silencePreviewSchema = z.object({
  total: z.int().describe('The firing alerts that match'),
  firing: z.int().describe('All firing alerts'),
  items: z
    .array(z.object({ name: z.string(), incidentId: z.string().nullable(), labels: labelsSchema }))
    .describe(`The newest ${MAX_PREVIEWED} that match`),
});

const alertmanagerMatcher = z
  .strictObject({
    name: z.string().min(1),
    value: z.string(),
    isRegex: z.boolean().default(false),
    isEqual: z.boolean().default(true),
  })
  .transform(({ name, value, isRegex, isEqual }) => {
    const [same, different] = isRegex ? (['=~', '!~'] as const) : (['=', '!='] as const);
    return formatMatcher({ name, operator: isEqual ? same : different, value });
  });

const labelMap = labelsSchema.transform((map) =>
  Object.entries(map).map(([name, value]) => formatMatcher({ name, operator: '=', value })),
);

const matchers = z
  .union([z.array(z.union([z.string(), alertmanagerMatcher])), labelMap], {
    error: defineSchemaMessage(
      text(
        'expected a list of name="value" or of {name, value, isRegex, isEqual}, or a map of labels',
        '应为 name="value" 或 {name, value, isRegex, isEqual} 的列表，或标签的映射',
      ),
    ),
  })
  .pipe(z.array(z.string()).max(50))
  .transform((texts) => texts.flatMap(splitMatchers))
  .pipe(z.array(z.string()).max(50))
  .pipe(z.array(labelMatcherTextSchema));

const silenceBody = z
  .object({
    matchers: matchers.prefault([]),
    incidentId: incidentIdSchema
      .optional()
      .describe('In place of matchers: silences its alerts, and later ones of the same name that are no more severe'),
    startsAt: timeSchema.optional().describe('Default: now'),
    endsAt: timeSchema.optional(),
    duration: durationSchema.optional().describe('In place of endsAt, such as 2h'),
    comment: freeTextSchema.default(''),
  })
  .refine((given) => given.matchers.length > 0 !== Boolean(given.incidentId), 'give either matchers or an incidentId')
  .refine(
    (given) => (given.endsAt === undefined) !== (given.duration === undefined),
    'give either a duration or endsAt',
  );

/** Only the audit log records who ended a silence. */
async function withEndedBy(
  store: Store,
  rows: z.infer<typeof storedSilenceSchema>[],
  now: Date,
): Promise<z.infer<typeof silenceSchema>[]> {
  const ended = rows.filter(({ endsAt }) => endsAt <= now).map(({ id }) => id);
  const silenceId = sql<string>`${auditLog.details} ->> 'id'`;
  const where = and(eq(auditLog.action, 'silence.end'), eq(auditLog.result, 'ok'), inArray(silenceId, ended));
  const entries = await store.query((db) =>
    db.select({ silenceId, actor: auditLog.actor }).from(auditLog).where(where),
  );
  const actors = new Map(entries.map((entry) => [entry.silenceId, entry.actor]));
  return rows.map((row) => ({ ...row, endedBy: actors.get(row.id) ?? null }));
}

async function readSilence(
  store: Store,
  id: string,
  endedBy: string | null = null,
): Promise<z.infer<typeof silenceSchema> | undefined> {
  const [row] = await store.query((db) =>
    db.select(pickColumns(silences, storedSilenceSchema)).from(silences).where(eq(silences.id, id)),
  );
  return row && { ...row, endedBy };
}

export const silenceRoutes = [
  defineRoute('get', '/silences', {
    name: 'listSilences',
    summary: 'Silences that are in force or still to begin, newest first',
    role: 'viewer',
    query: paginationQuerySchema.extend({ all: z.stringbool().default(false).describe('Also those that have ended') }),
    result: createPageSchema(silenceSchema),
    async handle({ query }, { store, clock }) {
      const where = query.all ? [] : [gt(silences.endsAt, clock())];
      const order = orderByTime(silences.createdAt, silences.id);
      const page = await readPage(store, { table: silences, shape: storedSilenceSchema, where, order }, query);
      return { ...page, items: await withEndedBy(store, page.items, clock()) };
    },
  }),
  defineRoute('post', '/silences/preview', {
    name: 'previewSilence',
    summary: 'The firing alerts that a silence with these matchers would cover. Nothing is changed',
    role: 'viewer',
    body: z.object({ matchers: matchers.refine((given) => given.length > 0, 'give at least one matcher') }),
    result: silencePreviewSchema,
    async handle({ body }, { config, store, redact }) {
      const matches = compileMatchers(body.matchers.map((matcher) => redactLabelMatcher(matcher, redact)));
      const { name, incidentId, labels, cluster } = alerts;
      const firing = await store.query((db) =>
        db
          .select({ name, incidentId, labels, cluster })
          .from(alerts)
          .where(eq(alerts.status, 'firing'))
          .orderBy(desc(alerts.id)),
      );
      const defaultCluster = findClusterConfig(config, '')?.name ?? '';
      const found = firing.filter((alert) => matches(withClusterLabel(alert.labels, alert.cluster || defaultCluster)));
      return { total: found.length, firing: firing.length, items: found.slice(0, MAX_PREVIEWED) };
    },
  }),
  defineRoute('post', '/silences', {
    name: 'createSilence',
    action: 'silence.create',
    summary: 'Silence the alerts that match, or those of one incident',
    role: 'operator',
    body: silenceBody,
    status: 201,
    result: silenceSchema,
    async handle({ body }, { bus, store, clock, redact, by }) {
      const { silenceId } = await bus.ask(createSilenceRequest, {
        by,
        matchers: body.matchers.map((matcher) => redactLabelMatcher(matcher, redact)),
        incidentId: body.incidentId,
        startsAt: body.startsAt?.getTime(),
        endsAt: body.endsAt?.getTime() ?? (body.startsAt ?? clock()).getTime() + (body.duration ?? 0),
        comment: redact(body.comment),
      });
      return readSilence(store, silenceId);
    },
  }),
  defineRoute('delete', '/silences/:id', {
    name: 'endSilence',
    action: 'silence.end',
    summary: 'End a silence now. Alerts that still fire are looked at again',
    role: 'operator',
    params: idParamsSchema,
    result: silenceSchema,
    async handle({ params: { id } }, { bus, store, by }) {
      await bus.ask(endSilenceRequest, { by, silenceId: id });
      return readSilence(store, id, by.name);
    },
  }),
];
