// An incident's cause, for lists, which do not carry the whole report.
import { type Db, incidents, STATED_CAUSE_COLUMNS } from '@dod/store';
import { inArray } from 'drizzle-orm';
import type * as z from 'zod';
import type { incidentSchema, listedIncidentSchema } from './schemas/incident.ts';

/** A query of its own, so that only the reports of the rows on the page are read. */
export async function withRootCauses(
  db: Db,
  items: z.output<typeof incidentSchema>[],
): Promise<z.output<typeof listedIncidentSchema>[]> {
  const ids = items.map(({ id }) => id);
  const rows = await db
    .select({ id: incidents.id, ...STATED_CAUSE_COLUMNS })
    .from(incidents)
    .where(inArray(incidents.id, ids));
  const found = new Map(rows.map((row) => [row.id, row]));
  return items.map((item) => ({ ...item, cause: null, rootCause: null, ...found.get(item.id) }));
}
