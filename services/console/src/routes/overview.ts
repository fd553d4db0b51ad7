import { listConfigWarnings } from '@dod/config';
import { type Db, incidents } from '@dod/store';
import { sql } from 'drizzle-orm';
import * as z from 'zod';
import { defineRoute } from '../http/route.ts';
import { needsPersonSql, planAwaitsPersonSql } from '../incident-view-filters.ts';
import { pickColumns } from '../pagination.ts';
import { withRootCauses } from '../root-causes.ts';
import { figuresMeasurementSchema, figuresWindowQuerySchema } from '../schemas/figures.ts';
import { incidentSchema, listedIncidentSchema } from '../schemas/incident.ts';
import { automationPauseStatusSchema, readAutomationPauseStatus } from './automation-pause.ts';
import { readStatsCounts, statsSchema } from './stats.ts';

const MAX_SHOWN = 20;
/** The reason can quote the file, so it is not shown to every viewer. */
const CONFIG_REFUSED =
  'The changed configuration file was refused, and the one before it is still in force. dod config check and the log say why.';

export const overviewSchema = z.object({
  needsPerson: z
    .object({ items: z.array(listedIncidentSchema), total: z.int() })
    .describe(
      `Plans that wait, and incidents that were handed over and that nobody took. The ${MAX_SHOWN} most urgent`,
    ),
  ...statsSchema.shape,
  ...figuresMeasurementSchema.shape,
  onDuty: z.array(z.object({ team: z.string(), person: z.string().nullable(), lead: z.string().nullable() })),
  pause: automationPauseStatusSchema,
  warnings: z.array(z.string()).describe('About the configuration, such as that it pages nobody'),
});

async function listNeedingAttention(db: Db): Promise<z.infer<typeof overviewSchema>['needsPerson']> {
  const where = needsPersonSql();
  const items = await db
    .select(pickColumns(incidents, incidentSchema))
    .from(incidents)
    .where(where)
    .orderBy(
      sql`array_position(array['critical', 'warning'], ${incidents.severity})`,
      sql`${planAwaitsPersonSql()} is not true`,
      incidents.number,
    )
    .limit(MAX_SHOWN);
  const total = items.length < MAX_SHOWN ? items.length : await db.$count(incidents, where);
  return { items: await withRootCauses(db, items), total };
}

export const overviewRoutes = [
  defineRoute('get', '/overview', {
    name: 'getOverview',
    summary: 'What needs a person, all that /stats has, the trends, and who is on duty',
    role: 'viewer',
    query: figuresWindowQuerySchema,
    result: overviewSchema,
    async handle({ query }, call) {
      const { config, store, duty, getFigures: figures } = call;
      const duties = config.teams.map(async ({ name, lead = null }) => ({
        team: name,
        person: (await duty.onDuty(name)) ?? null,
        lead,
      }));
      const [waiting, counts, measured, onDuty, paused] = await Promise.all([
        store.query(listNeedingAttention),
        readStatsCounts(call, query.window),
        figures(query.window),
        Promise.all(duties),
        readAutomationPauseStatus(store),
      ]);
      const warnings = [...(call.isConfigRefused?.() ? [CONFIG_REFUSED] : []), ...listConfigWarnings(config)];
      return { needsPerson: waiting, ...counts, ...measured, onDuty, pause: paused, warnings };
    },
  }),
];
