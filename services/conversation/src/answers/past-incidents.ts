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
import type { ChatReply, ChatTurn } from '../chat-turn.ts';
import { ENDED_INCIDENT_SQL, findIncidentsByTerms, type IncidentMatches, requireIncident } from '../find-incidents.ts';
import type { Inquiry } from '../intents/intent.ts';
import { messages } from '../messages/replies.ts';
import { formatIncidentHeadline } from './format-incidents.ts';

const SHOWN = 3;

/** Finds the incident to compare with: the one that is named, or the thread's if the question names nothing. */
export async function findReferenceIncident(
  turn: ChatTurn,
  { incidentId, names }: Inquiry,
): Promise<Incident | undefined> {
  const id = incidentId ?? (names.length === 0 ? turn.threadIncidentId : undefined);
  return id === undefined ? undefined : requireIncident(turn, id);
}

/** Ended incidents that are like `like`, or else those that hold the terms. */
export async function findPastIncidents(
  turn: ChatTurn,
  like: Incident | undefined,
  terms: string[],
): Promise<IncidentMatches> {
  if (!like) return findIncidentsByTerms(turn, ENDED_INCIDENT_SQL, terms, [], SHOWN);
  return turn.store.query(async (db) => {
    const ids = (await searchIncidents(db, { like, limit: Infinity })).map(({ id }) => id);
    return { shown: (await findIncidents(db, ids.slice(0, SHOWN))).flatMap((one) => one ?? []), total: ids.length };
  });
}

async function describePastIncident(turn: ChatTurn, incident: Incident): Promise<Text[]> {
  const { store, clock, language } = turn;
  const [past] = await store.query((db) => readPastIncidents(db, [incident.id]));
  const isEnding = and(inArray(entries.to, ['RESOLVED', 'CLOSED']), ne(entries.from, 'RESOLVED'));
  const where = and(eq(entries.incidentId, incident.id), isEnding);
  const [end] = await store.query((db) =>
    db.select().from(entries).where(where).orderBy(desc(entries.version)).limit(1),
  );
  const { cause, fix } = past ? getCauseAndFix(past, language) : {};
  const details = [
    cause && messages.cause(cause),
    fix && messages.fixedBy(fix),
    end && messages.ended(clock().getTime() - end.at.getTime(), fromStoredReason(end)),
  ];
  return [
    formatIncidentHeadline(incident),
    ...details.flatMap((line) => (line ? [text(`  ${line.en}`, `  ${line['zh-CN']}`)] : [])),
  ];
}

export async function describePastIncidents(turn: ChatTurn, { shown, total }: IncidentMatches): Promise<Text[]> {
  const stories = await Promise.all(shown.map((incident) => describePastIncident(turn, incident)));
  return total === 0 ? [] : [messages.past(total), ...stories.flat()];
}

export async function answerFromPastIncidents(turn: ChatTurn, inquiry: Inquiry): Promise<ChatReply> {
  const found = await findPastIncidents(turn, await findReferenceIncident(turn, inquiry), inquiry.terms);
  return { lines: found.total > 0 ? await describePastIncidents(turn, found) : [messages.noPast] };
}
