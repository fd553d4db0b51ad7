import { state } from '@dod/lifecycle';
import { Refusal } from '@dod/runtime';
import * as z from 'zod';
import { route } from '../http/route.ts';
import { historyEntry } from '../shapes/incident.ts';

export const eventRoutes = [
  route(
    {
      method: 'get',
      path: '/events',
      name: 'streamEvents',
      summary: 'Server-sent events: an `incident` event for each history entry. Resume with Last-Event-ID',
      role: 'viewer',
      streams: true,
      result: historyEntry.extend({ incidentId: z.string(), state }),
    },
    async (_input, { request, response, feed, credential }) => {
      const last = request.get('Last-Event-ID');
      if (last && !/^\d{1,15}$/.test(last)) throw new Refusal('invalid', 'Last-Event-ID is not the id of an event.');
      await feed.join(response, credential, last ? Number(last) : undefined);
      return undefined;
    },
  ),
];
