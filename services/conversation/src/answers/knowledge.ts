import { alerts, anyOf } from '@dod/store';
import { and, sql } from 'drizzle-orm';
import { OPEN, search } from '../finding.ts';
import type { Inquiry } from '../intents/intent.ts';
import type { Answer, Turn } from '../turn.ts';
import { pastIncidents, startingPoint, storiesOf } from './history.ts';
import { openQuestion } from './open.ts';

const LINKS_SHOWN = 5;
const runbook = sql<string>`coalesce(${alerts.annotations} ->> 'runbook_url', ${alerts.annotations} ->> 'runbook')`;

/** What is on record: the runbooks that alerts link to, and past incidents. Nothing is made up from them. */
export async function knowledge(turn: Turn, inquiry: Inquiry): Promise<Answer> {
  const { store, words } = turn;
  const { terms } = inquiry;
  const like = await startingPoint(turn, inquiry);
  const related = like ? [like] : (await search(turn, terms.length > 0 ? undefined : OPEN, terms)).shown;
  const links = await store.query((db) =>
    db
      .selectDistinct({ name: alerts.name, url: runbook })
      .from(alerts)
      .where(
        and(
          anyOf(
            alerts.incidentId,
            related.map(({ id }) => id),
          ),
          sql`${runbook} <> ''`,
        ),
      )
      .orderBy(alerts.name)
      .limit(LINKS_SHOWN),
  );
  const lines = [
    ...links.map(({ name, url }) => words.runbook(name, url)),
    ...(like || terms.length > 0 ? await storiesOf(turn, await pastIncidents(turn, like, terms)) : []),
  ];
  return lines.length > 0 ? { lines: [words.onRecord, ...lines] } : openQuestion(turn, 'query', [words.nothingKnown]);
}
