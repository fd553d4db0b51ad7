// Shell commands that were asked for on the nodes. Safety-audit makes each decision, and audits it.

import { decideNodeCommandRequest } from '@dod/events';
import { Refusal } from '@dod/runtime';
import { COMMAND_RATINGS, COMMAND_STATUSES, nodeCommands, type Store } from '@dod/store';
import { eq, isNotNull, isNull } from 'drizzle-orm';
import * as z from 'zod';
import { defineRoute, type Route } from '../http/route.ts';
import { refusalMessages } from '../messages.ts';
import { columnFiltersSql, createPageSchema, orderByTime, paginationQuerySchema, readPage } from '../pagination.ts';
import {
  enumListSchema,
  freeTextSchema,
  idParamsSchema,
  incidentIdSchema,
  redactOptionalText,
  timeSchema,
} from '../schemas/common.ts';

/** An approval returns only when the slowest node has run the command. */
const DECISION_TIMEOUT_MS = 45_000;

const listedCommandSchema = z.object({
  id: z.string(),
  createdAt: timeSchema,
  incidentId: z.string().nullable(),
  cluster: z.string(),
  command: z.string(),
  status: z.enum(COMMAND_STATUSES),
  reason: z.string().describe('What the audit found'),
  advice: z.string(),
  rating: z.enum(COMMAND_RATINGS).nullable().describe("The light model's, for a command under review"),
  opinion: z.string().nullable().describe("The model's reason"),
  alternative: z.string().nullable().describe('A command that the model suggests, and that the audit allows'),
  decidedBy: z.string().nullable(),
});
export const nodeCommandSchema = listedCommandSchema.extend({
  output: z.string().nullable().describe('What the nodes printed, redacted, or why it failed'),
});

async function readCommand(store: Store, id: string): Promise<z.infer<typeof nodeCommandSchema>> {
  const [row] = await store.query((db) => db.select().from(nodeCommands).where(eq(nodeCommands.id, id)));
  if (!row) throw new Refusal('not_found', refusalMessages.noCommand(id));
  return row;
}

function defineDecisionRoute(name: 'approve' | 'reject', summary: string): Route {
  return defineRoute('post', `/commands/:id/${name}`, {
    name: `${name}Command`,
    action: `command.${name}`,
    summary,
    role: 'operator',
    params: idParamsSchema,
    body: z.object({ reason: freeTextSchema.optional() }),
    result: nodeCommandSchema,
    async handle({ params: { id }, body: { reason } }, { bus, store, redact, by }) {
      const asked = { by, commandId: id, approve: name === 'approve', reason: redactOptionalText(reason, redact) };
      await bus.ask(decideNodeCommandRequest, asked, DECISION_TIMEOUT_MS);
      return readCommand(store, id);
    },
  });
}

export const nodeCommandRoutes = [
  defineRoute('get', '/commands', {
    name: 'listCommands',
    summary: 'The shell commands that were asked for in the last 7 days, newest first',
    role: 'viewer',
    query: paginationQuerySchema.extend({
      status: enumListSchema(COMMAND_STATUSES),
      incidentId: incidentIdSchema.optional(),
      decided: z.stringbool().optional().describe('Whether a person approved or rejected it'),
    }),
    result: createPageSchema(listedCommandSchema),
    handle({ query }, { store }) {
      const where = columnFiltersSql(nodeCommands, query, ['status', 'incidentId']);
      if (query.decided !== undefined) where.push((query.decided ? isNotNull : isNull)(nodeCommands.decidedBy));
      const order = orderByTime(nodeCommands.createdAt, nodeCommands.id);
      return readPage(store, { table: nodeCommands, shape: listedCommandSchema, where, order }, query);
    },
  }),
  defineRoute('get', '/commands/:id', {
    name: 'getCommand',
    summary: 'One command, with its output',
    role: 'operator',
    params: idParamsSchema,
    result: nodeCommandSchema,
    handle: ({ params: { id } }, { store }) => readCommand(store, id),
  }),
  defineDecisionRoute('approve', 'Run a waiting command once, on every node. Only an admin may'),
  defineDecisionRoute('reject', 'Reject a waiting command'),
];
