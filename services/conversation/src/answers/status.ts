import { isOpen } from '@dod/lifecycle';
import { fromStoredReason, joinTexts, type Text, untranslatedText } from '@dod/runtime';
import { findLatestDiagnosis, history, type Incident } from '@dod/store';
import { desc, eq } from 'drizzle-orm';
import { findIncidentsAskedAbout, IS_OPEN_INCIDENT, queryIncidents } from '../find-incidents.ts';
import type { Inquiry } from '../intents/intent.ts';
import { messages } from '../messages/replies.ts';
import type { ChatReply, ChatTurn } from '../turn.ts';
import { describePendingPlan, formatHeadline, formatIncidentList } from './format.ts';
import { forwardQuestion } from './forward-question.ts';

async function describeStatus(turn: ChatTurn, incident: Incident): Promise<Text[]> {
  const { store, clock } = turn;
  const { id, ackedBy, assignee, snoozedUntil, silencedUntil, parentId } = incident;
  const now = clock().getTime();
  const report = await store.query((db) => findLatestDiagnosis(db, id));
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
    formatHeadline(incident),
    messages.age(now - incident.createdAt.getTime(), incident.firingCount, incident.alertCount),
    isOpen(incident.state) &&
      joinTexts(
        ownership.map((part) => part || undefined),
        untranslatedText(' '),
      ),
    report?.findings[0] && messages.cause(report.findings[0].rootCause),
    last && messages.latest(now - last.at.getTime(), fromStoredReason(last)),
    ...(await describePendingPlan(turn, incident)),
  ].flatMap((line) => line || []);
}

export async function answerStatus(turn: ChatTurn, inquiry: Inquiry): Promise<ChatReply> {
  const found = await findIncidentsAskedAbout(turn, inquiry);
  const [first] = found.shown;
  if (!first) {
    const others = await queryIncidents(turn, IS_OPEN_INCIDENT);
    const overview = others.total > 0 ? [messages.open(others.total), ...formatIncidentList(others)] : [];
    const lines = [messages.noneOpen(inquiry.names.join(' ')), ...overview];
    // That no alert fires about something does not show that it is well.
    return inquiry.names.length > 0 ? forwardQuestion(turn, 'query', lines) : { lines };
  }
  if (found.total > 1) return { lines: [messages.open(found.total), ...formatIncidentList(found)] };
  return { lines: await describeStatus(turn, first), incidentId: first.id };
}
