import { passageLines, type Quoted } from '@dod/knowledge';
import { openKnowledge } from '@dod/knowledge/postgres';
import { verbatim } from '@dod/runtime';
import { alerts, anyOf, type Incident, latestDiagnosis } from '@dod/store';
import { and, sql } from 'drizzle-orm';
import { OPEN, search } from '../finding.ts';
import type { Inquiry } from '../intents/intent.ts';
import { messages } from '../messages/replies.ts';
import type { Answer, Turn } from '../turn.ts';
import { pastIncidents, startingPoint, storiesOf } from './history.ts';
import { openQuestion, teamAsking } from './open.ts';

const LINKS_SHOWN = 5;
const PASSAGES = 3;
/** Three of them fit in one chat message. */
const PASSAGE_CHARACTERS = { en: 800, 'zh-CN': 280 };
const runbook = sql<string>`coalesce(${alerts.annotations} ->> 'runbook_url', ${alerts.annotations} ->> 'runbook')`;

/** The section that an incident's diagnosis cites, or else what a search for the question finds. */
async function passagesFor(turn: Turn, like: Incident | undefined, { terms }: Inquiry): Promise<Quoted[]> {
  const { store, callback, redact } = turn;
  const cited = like && (await store.query((db) => latestDiagnosis(db, like.id)))?.knowledge?.runbook;
  if (cited) return [cited];
  if (terms.length === 0 || callback.kind !== 'message') return [];
  return openKnowledge(turn).search({ query: redact(callback.text), team: await teamAsking(turn), limit: PASSAGES });
}

/** What is on record: passages, the runbooks that alerts link to, and past incidents. Nothing is made up from them. */
export async function knowledge(turn: Turn, inquiry: Inquiry): Promise<Answer> {
  const { store, language } = turn;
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
    ...links.map(({ name, url }) => messages.runbook(name, url)),
    ...(like || terms.length > 0 ? await storiesOf(turn, await pastIncidents(turn, like, terms)) : []),
  ];
  const passages = passageLines(await passagesFor(turn, like, inquiry), language, PASSAGE_CHARACTERS[language]).map(
    verbatim,
  );
  if (lines.length > 0) return { lines: [messages.onRecord, ...lines, ...passages] };
  if (passages.length > 0 && !turn.models) return { lines: passages };
  return openQuestion(turn, 'query', passages.length > 0 ? passages : [messages.nothingKnown]);
}
