import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { type Config, durationSchema, resolveTeamPolicy, type Team } from '@dod/config';
import { createOnCallOverrideRequest, endOnCallOverrideRequest } from '@dod/events';
import { DAY_MS, defineSchemaMessage, text } from '@dod/runtime';
import { listOnCallOverrides } from '@dod/store';
import {
  listShifts,
  ON_CALL_LEVELS,
  type OnCallEmailsByLevel,
  type OnCallLevel,
  type OnCallOverride,
  requireTeam,
} from '@dod/teams';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { createPageSchema, paginationQuerySchema } from '../pagination.ts';
import { nameSchema, timeSchema } from '../schemas/common.ts';
import { numericIdParamsSchema } from '../schemas/learning.ts';

const levelSchema = z.enum(ON_CALL_LEVELS);

export const onCallOverrideSchema = z.object({
  id: z.int(),
  team: z.string(),
  level: levelSchema,
  email: z.string(),
  startsAt: timeSchema,
  endsAt: timeSchema,
  createdBy: z.string(),
});
type Override = z.infer<typeof onCallOverrideSchema>;

const shiftSchema = z.object({
  level: levelSchema,
  email: z.string(),
  startsAt: timeSchema.describe('Now, for a shift that has begun'),
  endsAt: timeSchema.nullable().describe('Null when no end is in sight'),
  isOverride: z.boolean(),
});

export const onCallScheduleSchema = z.object({
  team: z.string(),
  primary: z.string().nullable(),
  secondary: z.string().nullable(),
  lead: z.string().nullable(),
  hasLookup: z.boolean().describe("Another system names the primary, so the rota's primary shifts are only a fallback"),
  escalation: z.array(z.object({ notify: z.array(z.string()), afterSeconds: z.number() })),
  shifts: z.array(shiftSchema),
  overrides: z.array(onCallOverrideSchema).describe('Those that were made for this team and have not ended'),
});

const overrideBody = z
  .strictObject({
    team: nameSchema.optional().describe('Default: the only team, or the only one that the caller belongs to'),
    email: z.email().max(254),
    level: levelSchema.default('primary'),
    startsAt: timeSchema.optional().describe('Default: now'),
    endsAt: timeSchema.optional(),
    duration: durationSchema.optional().describe('In place of endsAt, such as 12h'),
  })
  .refine(({ endsAt, duration }) => (endsAt === undefined) !== (duration === undefined), 'give a duration or endsAt');

function buildSchedule(
  config: Config,
  team: Team,
  { primary, secondary }: OnCallEmailsByLevel,
  overrides: (OnCallOverride & Override)[],
  span: { from: Date; until: Date },
): z.infer<typeof onCallScheduleSchema> {
  const { escalation, timeouts } = resolveTeamPolicy(config, team.name);
  const waits = escalation.map(({ wait = timeouts.dod_response }) => wait / 1000);
  const listLevel = (level: OnCallLevel): z.infer<typeof shiftSchema>[] =>
    listShifts(config, team, level, overrides, span).map((shift) => ({ level, ...shift }));
  return {
    team: team.name,
    primary: primary ?? null,
    secondary: secondary ?? null,
    lead: team.lead ?? null,
    hasLookup: team.duty_lookup !== undefined,
    escalation: escalation.map(({ notify }, index) => ({
      notify,
      afterSeconds: waits.slice(0, index).reduce((sum, wait) => sum + wait, 0),
    })),
    shifts: ON_CALL_LEVELS.flatMap(listLevel).sort((one, other) => +one.startsAt - +other.startsAt),
    overrides: overrides.filter((one) => one.team === team.name),
  };
}

function withDates(answer: z.infer<typeof createOnCallOverrideRequest.output>): Override {
  return { ...answer, startsAt: new Date(answer.startsAt), endsAt: new Date(answer.endsAt) };
}

export const onCallRoutes = [
  defineRoute('get', '/oncall', {
    name: 'listOnCall',
    summary: 'Who is on duty for each team, its escalation policy, and its coming shifts and overrides',
    role: 'viewer',
    query: paginationQuerySchema.extend({
      after: z
        .string()
        .regex(/^\d{1,6}$/, defineSchemaMessage(text('expected the next of the previous page', '应为上一页的 next')))
        .optional()
        .describe('The `next` of the previous page'),
      team: nameSchema.optional(),
      ahead: durationSchema
        .refine((ms) => ms <= 90 * DAY_MS, defineSchemaMessage(text('expected at most 90d', '最多 90d')))
        .prefault('2w')
        .describe('How far ahead shifts are listed'),
    }),
    result: createPageSchema(onCallScheduleSchema),
    async handle({ query }, { config, store, clock, duty }) {
      const all = query.team === undefined ? config.teams : [requireTeam(config, query.team)];
      const end = Number(query.after ?? 0) + query.limit;
      const teams = all.slice(end - query.limit, end);
      const from = clock();
      const span = { from, until: new Date(from.getTime() + query.ahead) };
      const overrides = await store.query((db) => listOnCallOverrides(db, from));
      const people = await Promise.all(teams.map(({ name }) => duty.findPeople(name, overrides)));
      const items = [];
      for (const [index, team] of teams.entries()) {
        items.push(buildSchedule(config, team, people[index] ?? {}, overrides, span));
        // Time zone arithmetic is slow, and under dod up this process also sends the pages.
        await yieldToOthers();
      }
      return { items, total: all.length, next: end < all.length ? String(end) : null };
    },
  }),
  defineRoute('post', '/oncall/overrides', {
    name: 'createOverride',
    action: 'override.create',
    summary: 'Put someone on duty for a while. It takes an admin, or an operator who belongs to the team',
    role: 'operator',
    body: overrideBody,
    status: 201,
    result: onCallOverrideSchema,
    async handle({ body: { email, level, ...body } }, { config, bus, clock, by }) {
      const team = requireTeam(config, body.team, by.name).name;
      const startsAt = (body.startsAt ?? clock()).getTime();
      const endsAt = body.endsAt?.getTime() ?? startsAt + (body.duration ?? 0);
      return withDates(await bus.ask(createOnCallOverrideRequest, { by, team, level, email, startsAt, endsAt }));
    },
  }),
  defineRoute('delete', '/oncall/overrides/:id', {
    name: 'endOverride',
    action: 'override.end',
    summary: 'End an override now, or call off one that has not begun',
    role: 'operator',
    params: numericIdParamsSchema,
    result: onCallOverrideSchema,
    handle: async ({ params: { id } }, { bus, by }) => withDates(await bus.ask(endOnCallOverrideRequest, { by, id })),
  }),
];
