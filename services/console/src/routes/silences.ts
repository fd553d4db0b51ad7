import { formatMatcher, matcherSchema, splitMatchers } from '@dod/alerts';
import { durationSchema } from '@dod/config';
import { createSilence, endSilence } from '@dod/events';
import { type Store, silences } from '@dod/store';
import { eq, gt } from 'drizzle-orm';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { orderByTime, pageSchema, pagingSchema, pickColumns, readPage } from '../paging.ts';
import { redactMatcher } from '../redact-matcher.ts';
import { freeTextSchema, idParams, incidentIdSchema, labelsSchema, timeSchema } from '../schemas/common.ts';

export const silenceSchema = z.object({
  id: z.string(),
  matchers: z.array(z.string()),
  incidentId: z.string().nullable(),
  startsAt: timeSchema,
  endsAt: timeSchema,
  comment: z.string(),
  createdBy: z.string(),
  createdAt: timeSchema,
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
    error: 'expected a list of name="value" or of {name, value, isRegex, isEqual}, or a map of labels',
  })
  .pipe(z.array(z.string()).max(50))
  .transform((texts) => texts.flatMap(splitMatchers))
  .pipe(z.array(z.string()).max(50))
  .pipe(z.array(matcherSchema));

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

async function readSilence(store: Store, id: string): Promise<z.infer<typeof silenceSchema> | undefined> {
  const [row] = await store.query((db) =>
    db.select(pickColumns(silences, silenceSchema)).from(silences).where(eq(silences.id, id)),
  );
  return row;
}

export const silenceRoutes = [
  defineRoute('get', '/silences', {
    name: 'listSilences',
    summary: 'Silences that are in force or still to begin, newest first',
    role: 'viewer',
    query: pagingSchema.extend({ all: z.stringbool().default(false).describe('Also those that have ended') }),
    result: pageSchema(silenceSchema),
    handle({ query }, { store, clock }) {
      const where = query.all ? [] : [gt(silences.endsAt, clock())];
      const order = orderByTime(silences.createdAt, silences.id);
      return readPage(store, { table: silences, shape: silenceSchema, where, order }, query);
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
      const { silenceId } = await bus.ask(createSilence, {
        by,
        matchers: body.matchers.map((matcher) => redactMatcher(matcher, redact)),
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
    params: idParams,
    result: silenceSchema,
    async handle({ params: { id } }, { bus, store, by }) {
      await bus.ask(endSilence, { by, silenceId: id });
      return readSilence(store, id);
    },
  }),
];
