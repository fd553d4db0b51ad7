import { newsIn } from '@dod/channels';
import { isOpen } from '@dod/lifecycle';
import { joinTexts, type Text, verbatim } from '@dod/runtime';
import { history, type Incident, latestDiagnosis } from '@dod/store';
import { desc, eq } from 'drizzle-orm';
import { askedAbout, find, OPEN } from '../finding.ts';
import type { Inquiry } from '../intents/intent.ts';
import { messages } from '../messages/replies.ts';
import type { Answer, Turn } from '../turn.ts';
import { headline, listOf, planOf } from './lines.ts';
import { openQuestion } from './open.ts';

async function standing(turn: Turn, incident: Incident): Promise<Text[]> {
  const { store, clock } = turn;
  const { id, ackedBy, assignee, snoozedUntil, silencedUntil, parentId } = incident;
  const now = clock().getTime();
  const report = await store.query((db) => latestDiagnosis(db, id));
  const [last] = await store.query((db) =>
    db.select().from(history).where(eq(history.incidentId, id)).orderBy(desc(history.version)).limit(1),
  );
  const hold = [
    ackedBy ? messages.ownedBy(ackedBy) : messages.unowned,
    assignee && messages.assignedTo(assignee),
    snoozedUntil && messages.snoozedFor(snoozedUntil.getTime() - now),
    silencedUntil && messages.silencedFor(silencedUntil.getTime() - now),
    parentId && messages.linkedTo(parentId),
  ];
  return [
    headline(incident),
    messages.age(now - incident.createdAt.getTime(), incident.firingCount, incident.alertCount),
    isOpen(incident.state) &&
      joinTexts(
        hold.map((part) => part || undefined),
        verbatim(' '),
      ),
    report?.findings[0] && messages.cause(report.findings[0].rootCause),
    last && messages.latest(now - last.at.getTime(), newsIn(turn.language, last)),
    ...(await planOf(turn, incident)),
  ].flatMap((line) => line || []);
}

export async function status(turn: Turn, inquiry: Inquiry): Promise<Answer> {
  const found = await askedAbout(turn, inquiry);
  const [first] = found.shown;
  if (!first) {
    const others = await find(turn, OPEN);
    const overview = others.total > 0 ? [messages.open(others.total), ...listOf(others)] : [];
    const lines = [messages.noneOpen(inquiry.names.join(' ')), ...overview];
    // That no alert fires about something does not show that it is well.
    return inquiry.names.length > 0 ? openQuestion(turn, 'query', lines) : { lines };
  }
  if (found.total > 1) return { lines: [messages.open(found.total), ...listOf(found)] };
  return { lines: await standing(turn, first), incidentId: first.id };
}
