// Shell commands that were asked for on the nodes. Safety-audit makes each decision, and audits it.

import { decideNodeCommand } from '@dod/events';
import { Refusal } from '@dod/runtime';
import { COMMAND_RATINGS, COMMAND_STATUSES, nodeCommands, type Store } from '@dod/store';
import { eq } from 'drizzle-orm';
import * as z from 'zod';
import { type Route, route } from '../http/route.ts';
import { byTime, matching, pageOf, paging, readPage } from '../paging.ts';
import { byId, freeText, incidentId, time, wordsAmong, written } from '../shapes/values.ts';

/** An approval is answered when the slowest node has. */
const DECISION_TIMEOUT_MS = 45_000;

const listed = z.object({
  id: z.string(),
  createdAt: time,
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
export const nodeCommand = listed.extend({
  output: z.string().nullable().describe('What the nodes printed, redacted, or why it failed'),
});

async function readCommand(store: Store, id: string): Promise<z.infer<typeof nodeCommand>> {
  const [row] = await store.query((db) => db.select().from(nodeCommands).where(eq(nodeCommands.id, id)));
  if (!row) throw new Refusal('not_found', `There is no command ${id}.`);
  return row;
}

function decision(name: 'approve' | 'reject', summary: string): Route {
  return route(
    {
      method: 'post',
      path: `/commands/:id/${name}`,
      name: `${name}Command`,
      summary,
      role: 'operator',
      params: byId,
      body: z.object({ reason: freeText.optional() }),
      result: nodeCommand,
    },
    async ({ params: { id }, body: { reason } }, { bus, store, redact, by }) => {
      const asked = { by, commandId: id, approve: name === 'approve', reason: written(reason, redact) };
      await bus.ask(decideNodeCommand, asked, DECISION_TIMEOUT_MS);
      return readCommand(store, id);
    },
  );
}

export const commandRoutes = [
  route(
    {
      method: 'get',
      path: '/commands',
      name: 'listCommands',
      summary: 'The shell commands that were asked for in the last 7 days, newest first',
      role: 'viewer',
      query: paging.extend({ status: wordsAmong(COMMAND_STATUSES), incidentId: incidentId.optional() }),
      result: pageOf(listed),
    },
    ({ query }, { store }) => {
      const where = [matching(nodeCommands.status, query.status), matching(nodeCommands.incidentId, query.incidentId)];
      const order = byTime(nodeCommands.createdAt, nodeCommands.id);
      return store.query((db) => readPage(db, { table: nodeCommands, shape: listed, where, order }, query));
    },
  ),
  route(
    {
      method: 'get',
      path: '/commands/:id',
      name: 'getCommand',
      summary: 'One command, with its output',
      role: 'operator',
      params: byId,
      result: nodeCommand,
    },
    ({ params: { id } }, { store }) => readCommand(store, id),
  ),
  decision('approve', 'Run a waiting command once, on every node. Only an admin may'),
  decision('reject', 'Reject a waiting command'),
];
