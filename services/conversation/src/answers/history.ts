import { newsIn } from '@dod/channels';
import { type Text, text } from '@dod/runtime';
import { history as entries, findIncidents, type Incident, lessonOf, readPast, searchIncidents } from '@dod/store';
import { and, desc, eq, inArray, ne } from 'drizzle-orm';
import { ENDED, type Found, incidentNamed, search } from '../finding.ts';
import type { Inquiry } from '../intents/intent.ts';
import { messages } from '../messages/replies.ts';
import type { Answer, Turn } from '../turn.ts';
import { headline } from './lines.ts';

const SHOWN = 3;

/** The incident that a question about the past starts from. Words of its own take it away from the thread's. */
export async function startingPoint(turn: Turn, { incidentId, names }: Inquiry): Promise<Incident | undefined> {
  const id = incidentId ?? (names.length === 0 ? turn.topic : undefined);
  return id === undefined ? undefined : incidentNamed(turn, id);
}

/** Ended incidents that are like `like`, or else those that hold the terms. */
export async function pastIncidents(turn: Turn, like: Incident | undefined, terms: string[]): Promise<Found> {
  if (!like) return search(turn, ENDED, terms, [], SHOWN);
  return turn.store.query(async (db) => {
    const ids = (await searchIncidents(db, { like, limit: Infinity })).map(({ id }) => id);
    return { shown: (await findIncidents(db, ids.slice(0, SHOWN))).flatMap((one) => one ?? []), total: ids.length };
  });
}

async function story(turn: Turn, incident: Incident): Promise<Text[]> {
  const { store, clock, language } = turn;
  const [past] = await store.query((db) => readPast(db, [incident.id]));
  const [end] = await store.query((db) =>
    db
      .select()
      .from(entries)
      .where(
        and(
          eq(entries.incidentId, incident.id),
          inArray(entries.to, ['RESOLVED', 'CLOSED']),
          ne(entries.from, 'RESOLVED'),
        ),
      )
      .orderBy(desc(entries.version))
      .limit(1),
  );
  const { cause, fix } = past ? lessonOf(past, language) : {};
  const details = [
    cause && messages.cause(cause),
    fix && messages.fixedBy(fix),
    end && messages.ended(clock().getTime() - end.at.getTime(), newsIn(language, end)),
  ];
  return [headline(incident), ...details.flatMap((line) => (line ? [text(`  ${line.en}`, `  ${line['zh-CN']}`)] : []))];
}

export async function storiesOf(turn: Turn, { shown, total }: Found): Promise<Text[]> {
  const stories = await Promise.all(shown.map((incident) => story(turn, incident)));
  return total === 0 ? [] : [messages.past(total), ...stories.flat()];
}

export async function history(turn: Turn, inquiry: Inquiry): Promise<Answer> {
  const found = await pastIncidents(turn, await startingPoint(turn, inquiry), inquiry.terms);
  return { lines: found.total > 0 ? await storiesOf(turn, found) : [messages.noPast] };
}
