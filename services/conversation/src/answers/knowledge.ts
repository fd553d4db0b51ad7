import { type CitedPassage, formatPassages } from '@dod/knowledge';
import { openPostgresKnowledgeBase } from '@dod/knowledge/postgres';
import { untranslatedText } from '@dod/runtime';
import { alerts, equalsAnySql, findLatestDiagnosis, type Incident } from '@dod/store';
import { and, sql } from 'drizzle-orm';
import type { ChatReply, ChatTurn } from '../chat-turn.ts';
import { findIncidentsByTerms, OPEN_UNLINKED_INCIDENT_SQL } from '../find-incidents.ts';
import type { Inquiry } from '../intents/intent.ts';
import { messages } from '../messages/replies.ts';
import { findAskingTeam, forwardQuestion } from './forward-question.ts';
import { describePastIncidents, findPastIncidents, findReferenceIncident } from './past-incidents.ts';

const LINKS_SHOWN = 5;
const PASSAGES = 3;
/** Three of them fit in one chat message. */
const PASSAGE_CHARACTERS = { en: 800, 'zh-CN': 280 };
const runbook = sql<string>`coalesce(${alerts.annotations} ->> 'runbook_url', ${alerts.annotations} ->> 'runbook')`;

/** The section that an incident's diagnosis cites, or else what a search for the question finds. */
async function findPassages(turn: ChatTurn, like: Incident | undefined, { terms }: Inquiry): Promise<CitedPassage[]> {
  const { store, callback, redact } = turn;
  const cited = like && (await store.query((db) => findLatestDiagnosis(db, like.id)))?.knowledge?.runbook;
  if (cited) return [cited];
  if (terms.length === 0 || callback.kind !== 'message') return [];
  return openPostgresKnowledgeBase(turn).search({
    query: redact(callback.text),
    team: await findAskingTeam(turn),
    limit: PASSAGES,
  });
}

/** Answers from stored passages, the runbooks that alerts link to and past incidents, quoting them as they are. */
export async function answerFromKnowledgeBase(turn: ChatTurn, inquiry: Inquiry): Promise<ChatReply> {
  const { store, language } = turn;
  const { terms } = inquiry;
  const like = await findReferenceIncident(turn, inquiry);
  const related = like
    ? [like]
    : (await findIncidentsByTerms(turn, terms.length > 0 ? undefined : OPEN_UNLINKED_INCIDENT_SQL, terms)).shown;
  const relatedIds = related.map(({ id }) => id);
  const links = await store.query((db) =>
    db
      .selectDistinct({ name: alerts.name, url: runbook })
      .from(alerts)
      .where(and(equalsAnySql(alerts.incidentId, relatedIds), sql`${runbook} <> ''`))
      .orderBy(alerts.name)
      .limit(LINKS_SHOWN),
  );
  const lines = [
    ...links.map(({ name, url }) => messages.runbook(name, url)),
    ...(like || terms.length > 0 ? await describePastIncidents(turn, await findPastIncidents(turn, like, terms)) : []),
  ];
  const passages = formatPassages(await findPassages(turn, like, inquiry), language, PASSAGE_CHARACTERS[language]).map(
    untranslatedText,
  );
  if (lines.length > 0) return { lines: [messages.onRecord, ...lines, ...passages] };
  if (passages.length > 0 && !turn.models) return { lines: passages };
  return forwardQuestion(turn, 'query', passages.length > 0 ? passages : [messages.nothingKnown]);
}
