import { actionIn, newsIn } from '@dod/channels';
import { history as entries, findPlan, type Incident, incidents, latestDiagnosis } from '@dod/store';
import { and, desc, eq, inArray, ne, or, sql } from 'drizzle-orm';
import { ENDED, type Found, find, incidentNamed, search } from '../finding.ts';
import type { Inquiry } from '../intents/intent.ts';
import type { Answer, Turn } from '../turn.ts';
import { headline } from './lines.ts';

const SHOWN = 3;

/** The incident that a question about the past starts from. Words of its own take it away from the thread's. */
export async function startingPoint(turn: Turn, { incidentId, names }: Inquiry): Promise<Incident | undefined> {
  const id = incidentId ?? (names.length === 0 ? turn.topic : undefined);
  return id === undefined ? undefined : incidentNamed(turn, id);
}

/** Ended incidents of the same workload or alert as `like`, or else those that hold the terms. */
export function pastIncidents(turn: Turn, like: Incident | undefined, terms: string[]): Promise<Found> {
  if (!like) return search(turn, ENDED, terms, [], SHOWN);
  const sameGroup = eq(incidents.groupKey, like.groupKey);
  const sameAlert = sql`${incidents.labels} ->> 'alertname' = ${like.labels.alertname ?? null}`;
  return find(turn, and(ENDED, ne(incidents.id, like.id), or(sameGroup, sameAlert)), [desc(sameGroup)], SHOWN);
}

async function story(turn: Turn, incident: Incident): Promise<string[]> {
  const { store, words, clock, language } = turn;
  const report = await store.query((db) => latestDiagnosis(db, incident.id));
  const plan = await store.query((db) => findPlan(db, incident.planId));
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
  const details = [
    report?.findings[0] && words.cause(report.findings[0].rootCause),
    plan &&
      incident.resolution === 'verified' &&
      words.fixedBy(plan.actions.map((step) => actionIn(language, step)).join('; ')),
    end && words.ended(clock().getTime() - end.at.getTime(), newsIn(language, end)),
  ];
  return [headline(turn, incident), ...details.flatMap((line) => (line ? [`  ${line}`] : []))];
}

export async function storiesOf(turn: Turn, { shown, total }: Found): Promise<string[]> {
  const stories = await Promise.all(shown.map((incident) => story(turn, incident)));
  return total === 0 ? [] : [turn.words.past(total), ...stories.flat()];
}

export async function history(turn: Turn, inquiry: Inquiry): Promise<Answer> {
  const found = await pastIncidents(turn, await startingPoint(turn, inquiry), inquiry.terms);
  return { lines: found.total > 0 ? await storiesOf(turn, found) : [turn.words.noPast] };
}
