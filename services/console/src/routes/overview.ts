import { warningsAbout } from '@dod/config';
import { OPEN_STATES, type State } from '@dod/lifecycle';
import { type Db, incidents } from '@dod/store';
import { and, inArray, isNull, or, sql } from 'drizzle-orm';
import * as z from 'zod';
import { route } from '../http/route.ts';
import { shown } from '../paging.ts';
import { withRootCauses } from '../root-causes.ts';
import { byWindow, measurement } from '../shapes/figures.ts';
import { incident, listedIncident } from '../shapes/incident.ts';
import { pause, readPause } from './pause.ts';
import { readCounts, stats } from './stats.ts';

const MOST_SHOWN = 20;
const HANDED_OVER: State[] = ['FAILED', 'DOD_NOTIFIED', 'EVENT_CREATED'];

export const overview = z.object({
  needsPerson: z
    .object({ items: z.array(listedIncident), total: z.int() })
    .describe(
      `Plans that wait, and incidents that were handed over and that nobody took. The ${MOST_SHOWN} most urgent`,
    ),
  ...stats.shape,
  ...measurement.shape,
  onDuty: z.array(z.object({ team: z.string(), person: z.string().nullable(), lead: z.string().nullable() })),
  pause,
  warnings: z.array(z.string()).describe('About the configuration, such as that it pages nobody'),
});

async function readNeeds(db: Db): Promise<z.infer<typeof overview>['needsPerson']> {
  const planWaits = inArray(incidents.planStatus, ['awaits_approval', 'awaits_consent']);
  const untaken = and(inArray(incidents.state, HANDED_OVER), isNull(incidents.ackedBy), isNull(incidents.snoozedUntil));
  const where = and(
    inArray(incidents.state, [...OPEN_STATES]),
    isNull(incidents.parentId),
    isNull(incidents.silencedUntil),
    or(planWaits, untaken),
  );
  const items = await db
    .select(shown(incidents, incident))
    .from(incidents)
    .where(where)
    .orderBy(
      sql`array_position(array['critical', 'warning'], ${incidents.severity})`,
      sql`${planWaits} is not true`,
      incidents.number,
    )
    .limit(MOST_SHOWN);
  const total = items.length < MOST_SHOWN ? items.length : await db.$count(incidents, where);
  return { items: await withRootCauses(db, items), total };
}

export const overviewRoutes = [
  route(
    {
      method: 'get',
      path: '/overview',
      name: 'getOverview',
      summary: 'What needs a person, all that /stats has, the trends, and who is on duty',
      role: 'viewer',
      query: byWindow,
      result: overview,
    },
    async ({ query }, call) => {
      const { config, store, duty, figures } = call;
      const duties = config.teams.map(async ({ name, lead = null }) => ({
        team: name,
        person: (await duty.onDuty(name)) ?? null,
        lead,
      }));
      const [needsPerson, counts, measured, onDuty, paused] = await Promise.all([
        store.query(readNeeds),
        readCounts(call, query.window),
        figures(query.window),
        Promise.all(duties),
        readPause(store),
      ]);
      return { needsPerson, ...counts, ...measured, onDuty, pause: paused, warnings: warningsAbout(config) };
    },
  ),
];
