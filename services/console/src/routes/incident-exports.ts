import { pipeline } from 'node:stream/promises';
import { configSchema } from '@dod/config';
import * as z from 'zod';
import { streamIncidentsCsv } from '../exports/incidents-csv.ts';
import { renderPostmortem } from '../exports/postmortem.ts';
import { defineRoute } from '../http/route.ts';
import { buildIncidentConditions, incidentFiltersSchema } from '../incident-filters.ts';
import { incidentIdParamsSchema } from '../schemas/common.ts';
import { readIncidentDetailSnapshot } from './incidents.ts';

export const incidentExportRoutes = [
  defineRoute('get', '/incidents.csv', {
    name: 'exportIncidents',
    summary: 'Every incident that the filters match, newest first, for a spreadsheet',
    role: 'viewer',
    query: incidentFiltersSchema,
    file: 'text/csv',
    result: z.string(),
    async handle({ query }, { store, response, by }) {
      // So that an outage is a 503, and not a download that breaks off.
      await store.ping();
      await pipeline(
        streamIncidentsCsv(store, buildIncidentConditions(query, by.name)),
        response.attachment('incidents.csv'),
      );
      return undefined;
    },
  }),
  defineRoute('get', '/incidents/:id/postmortem', {
    name: 'exportPostmortem',
    summary: 'What is known of an incident, as the Markdown draft of a post-mortem',
    role: 'viewer',
    params: incidentIdParamsSchema,
    query: z.object({
      language: configSchema.shape.language.unwrap().optional().describe('Default: the configured one'),
    }),
    file: 'text/markdown',
    result: z.string(),
    async handle({ params: { id }, query }, { config, store, response, publicUrl }) {
      const language = query.language ?? config.language;
      const incident = await readIncidentDetailSnapshot(store, id, language, 'all');
      const text = renderPostmortem(incident, `${publicUrl}/incidents/${id}`, language);
      response.attachment(`${id}-postmortem.md`).send(text);
      return undefined;
    },
  }),
];
