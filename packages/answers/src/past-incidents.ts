import { formatPlace, type QuestionPlace } from '@dod/questions';
import { fromStoredReason, type Text, text } from '@dod/runtime';
import {
  history as entries,
  findIncidents,
  getCauseAndFix,
  type Incident,
  readPastIncidents,
  searchIncidents,
} from '@dod/store';
import { and, desc, eq, inArray, ne } from 'drizzle-orm';
import {
  buildPlaceFilter,
  ENDED_INCIDENT_SQL,
  findIncidentsByTerms,
  type IncidentMatches,
  requireIncident,
} from './find-incidents.ts';
import { formatIncidentHeadline } from './format-incidents.ts';
import { recordMessages } from './messages.ts';
import type { RecordContext } from './record-context.ts';

const SHOWN = 3;

/** The ended incidents that are like this one. */
export function findSimilarIncidents(context: RecordContext, like: Incident): Promise<IncidentMatches> {
  return context.store.query(async (db) => {
    const ids = (await searchIncidents(db, { like, limit: Infinity })).map(({ id }) => id);
    return { shown: (await findIncidents(db, ids.slice(0, SHOWN))).flatMap((one) => one ?? []), total: ids.length };
  });
}

async function describePastIncident(context: RecordContext, incident: Incident): Promise<Text[]> {
  const { store, clock, language } = context;
  const [past] = await store.query((db) => readPastIncidents(db, [incident.id]));
  const isEnding = and(inArray(entries.to, ['RESOLVED', 'CLOSED']), ne(entries.from, 'RESOLVED'));
  const where = and(eq(entries.incidentId, incident.id), isEnding);
  const [end] = await store.query((db) =>
    db.select().from(entries).where(where).orderBy(desc(entries.version)).limit(1),
  );
  const { cause, fix } = past ? getCauseAndFix(past, language) : {};
  const details = [
    cause && recordMessages.cause(cause),
    fix && recordMessages.fixedBy(fix),
    end && recordMessages.ended(clock().getTime() - end.at.getTime(), fromStoredReason(end)),
  ];
  return [
    formatIncidentHeadline(incident),
    ...details.flatMap((line) => (line ? [text(`  ${line.en}`, `  ${line['zh-CN']}`)] : [])),
  ];
}

export async function describePastIncidents(
  context: RecordContext,
  { shown, total }: IncidentMatches,
  about: string,
): Promise<Text[]> {
  const stories = await Promise.all(shown.map((incident) => describePastIncident(context, incident)));
  return total === 0 ? [] : [recordMessages.past(total, about), ...stories.flat()];
}

export async function answerFromPastIncidents(
  context: RecordContext,
  place: QuestionPlace,
  terms: string[],
): Promise<Text[]> {
  const inPlace = and(ENDED_INCIDENT_SQL, buildPlaceFilter(context.config, place));
  const found = place.incidentId
    ? await findSimilarIncidents(context, await requireIncident(context, place.incidentId))
    : await findIncidentsByTerms(context, inPlace, terms, [], SHOWN);
  const about = place.incidentId ?? [formatPlace(place), ...terms].filter(Boolean).join(', ');
  return found.total > 0 ? describePastIncidents(context, found, about) : [recordMessages.past(0, about)];
}
