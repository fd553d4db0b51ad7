import { incidentStateSchema } from '@dod/lifecycle';
import { Refusal } from '@dod/runtime';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { refusalMessages } from '../messages.ts';
import { historyEntrySchema } from '../schemas/incident.ts';

export const eventStreamRoutes = [
  defineRoute('get', '/events', {
    name: 'streamEvents',
    summary: 'Server-sent events: an `incident` event for each history entry. Resume with Last-Event-ID',
    role: 'viewer',
    streams: true,
    result: historyEntrySchema.extend({ incidentId: z.string(), state: incidentStateSchema }),
    async handle(_input, { request, response, feed, credential }) {
      const last = request.get('Last-Event-ID');
      if (last && !/^\d{1,15}$/.test(last)) throw new Refusal('invalid', refusalMessages.invalidEventId);
      await feed.subscribe(response, credential, last ? Number(last) : undefined);
      return undefined;
    },
  }),
];
