import { formatPlace, type QuestionPlace, type QuestionQuery } from '@dod/questions';
import { formatDuration, type Text, untranslatedText } from '@dod/runtime';
import { incidents, STATED_CAUSE_COLUMNS } from '@dod/store';
import { and, desc, inArray } from 'drizzle-orm';
import { buildPlaceFilter, OPEN_INCIDENT_SQL, URGENT_FIRST } from './find-incidents.ts';
import { formatIncidentHeadline } from './format-incidents.ts';
import { recordMessages } from './messages.ts';
import type { RecordContext } from './record-context.ts';

const SHOWN = 30;

/** The open incidents of a place with their causes, the most urgent first, under a heading. */
export async function describeOpenIncidents(
  { store, config, clock, language }: RecordContext,
  place: QuestionPlace,
  { severities = [] }: Pick<QuestionQuery, 'severities'> = {},
): Promise<{ total: number; lines: Text[] }> {
  const { id, severity, state, title, createdAt } = incidents;
  const where = and(
    OPEN_INCIDENT_SQL,
    buildPlaceFilter(config, place),
    severities.length > 0 ? inArray(severity, severities) : undefined,
  );
  const total = await store.query((db) => db.$count(incidents, where));
  const rows = await store.query((db) =>
    db
      .select({ id, severity, state, title, createdAt, cause: STATED_CAUSE_COLUMNS.rootCause })
      .from(incidents)
      .where(where)
      .orderBy(...URGENT_FIRST, desc(incidents.number))
      .limit(SHOWN),
  );
  const lines = rows.flatMap((row) => [
    `  ${formatIncidentHeadline(row)[language]}, ${formatDuration(+clock() - +row.createdAt)}`,
    ...(row.cause ? [`    ${row.cause.replace(/\s+/g, ' ')}`] : []),
  ]);
  const more = total > rows.length ? [recordMessages.andMore(total - rows.length)] : [];
  const narrowed = [...severities, place.cluster, formatPlace(place)].filter(Boolean).join(', ');
  return { total, lines: [recordMessages.open(total, narrowed), ...lines.map(untranslatedText), ...more] };
}
