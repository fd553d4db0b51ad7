import { isOpenState } from '@dod/lifecycle';
import { fromStoredReason, joinTexts, type Text, untranslatedText } from '@dod/runtime';
import { findLatestCorrection, findLatestDiagnosis, history, type Incident, statedCauseMessage } from '@dod/store';
import { desc, eq } from 'drizzle-orm';
import type { ChatReply, ChatTurn } from '../chat-turn.ts';
import { findIncidentsAskedAbout, OPEN_UNLINKED_INCIDENT_SQL, queryIncidents } from '../find-incidents.ts';
import type { Inquiry } from '../intents/intent.ts';
import { messages } from '../messages/replies.ts';
import { describePendingPlan, formatIncidentHeadline, formatIncidentList } from './format-incidents.ts';
import { forwardQuestion } from './forward-question.ts';

async function describeStatus(turn: ChatTurn, incident: Incident): Promise<Text[]> {
  const { store, clock } = turn;
  const { id, ackedBy, assignee, snoozedUntil, silencedUntil, parentId } = incident;
  const now = clock().getTime();
  const report = await store.query((db) => findLatestDiagnosis(db, id));
  const correction = await store.query((db) => findLatestCorrection(db, id));
  const [last] = await store.query((db) =>
    db.select().from(history).where(eq(history.incidentId, id)).orderBy(desc(history.version)).limit(1),
  );
  const ownership = [
    ackedBy ? messages.ownedBy(ackedBy) : messages.unowned,
    assignee && messages.assignedTo(assignee),
    snoozedUntil && messages.snoozedFor(snoozedUntil.getTime() - now),
    silencedUntil && messages.silencedFor(silencedUntil.getTime() - now),
    parentId && messages.linkedTo(parentId),
  ];
  return [
    formatIncidentHeadline(incident),
    messages.age(now - incident.createdAt.getTime(), incident.firingCount, incident.alertCount),
    isOpenState(incident.state) &&
      joinTexts(
        ownership.map((part) => part || undefined),
        untranslatedText(' '),
      ),
    correction ? statedCauseMessage(correction) : report?.findings[0] && messages.cause(report.findings[0].rootCause),
    last && messages.latest(now - last.at.getTime(), fromStoredReason(last)),
    ...(await describePendingPlan(turn, incident)),
  ].flatMap((line) => line || []);
}

export async function answerIncidentStatus(turn: ChatTurn, inquiry: Inquiry): Promise<ChatReply> {
  const found = await findIncidentsAskedAbout(turn, inquiry);
  const [first] = found.shown;
  if (!first) {
    const others = await queryIncidents(turn, OPEN_UNLINKED_INCIDENT_SQL);
    const overview = others.total > 0 ? [messages.open(others.total), ...formatIncidentList(others)] : [];
    const lines = [messages.noneOpen(inquiry.names.join(' ')), ...overview];
    // That no alert fires about something does not show that it is well.
    return inquiry.names.length > 0 ? forwardQuestion(turn, 'query', lines) : { lines };
  }
  if (found.total > 1) return { lines: [messages.open(found.total), ...formatIncidentList(found)] };
  return { lines: await describeStatus(turn, first), incidentId: first.id };
}
