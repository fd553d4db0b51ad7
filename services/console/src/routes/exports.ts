import { pipeline } from 'node:stream/promises';
import { configSchema } from '@dod/config';
import * as z from 'zod';
import { postmortem } from '../exports/postmortem.ts';
import { spreadsheet } from '../exports/spreadsheet.ts';
import { route } from '../http/route.ts';
import { conditionsFor, incidentFilters } from '../incident-filters.ts';
import { byIncidentId } from '../shapes/values.ts';
import { readDetail } from './incident-detail.ts';

export const exportRoutes = [
  route(
    {
      method: 'get',
      path: '/incidents.csv',
      name: 'exportIncidents',
      summary: 'Every incident that the filters match, newest first, for a spreadsheet',
      role: 'viewer',
      query: incidentFilters,
      file: 'text/csv',
      result: z.string(),
    },
    async ({ query }, { store, response }) => {
      // So that an outage is a 503, and not a download that breaks off.
      await store.ping();
      await pipeline(spreadsheet(store, conditionsFor(query)), response.attachment('incidents.csv'));
      return undefined;
    },
  ),
  route(
    {
      method: 'get',
      path: '/incidents/:id/postmortem',
      name: 'exportPostmortem',
      summary: 'What is known of an incident, as the Markdown draft of a post-mortem',
      role: 'viewer',
      params: byIncidentId,
      query: z.object({
        language: configSchema.shape.language.unwrap().optional().describe('Default: the configured one'),
      }),
      file: 'text/markdown',
      result: z.string(),
    },
    async ({ params: { id }, query }, { config, store, response, publicUrl }) => {
      const incident = await store.query((db) => readDetail(db, id));
      const text = postmortem(incident, `${publicUrl}/incidents/${id}`, query.language ?? config.language);
      response.attachment(`${id}-postmortem.md`).send(text);
      return undefined;
    },
  ),
];
