import { newsIn } from '@dod/channels';
import { isOpen } from '@dod/lifecycle';
import { history, type Incident, latestDiagnosis } from '@dod/store';
import { desc, eq } from 'drizzle-orm';
import { askedAbout, find, OPEN } from '../finding.ts';
import type { Inquiry } from '../intents/intent.ts';
import type { Answer, Turn } from '../turn.ts';
import { headline, listOf, planOf } from './lines.ts';
import { openQuestion } from './open.ts';

async function standing(turn: Turn, incident: Incident): Promise<string[]> {
  const { store, words, clock } = turn;
  const { id, ackedBy, assignee, snoozedUntil, silencedUntil, parentId } = incident;
  const now = clock().getTime();
  const report = await store.query((db) => latestDiagnosis(db, id));
  const [last] = await store.query((db) =>
    db.select().from(history).where(eq(history.incidentId, id)).orderBy(desc(history.version)).limit(1),
  );
  const hold = [
    ackedBy ? words.ownedBy(ackedBy) : words.unowned,
    assignee && words.assignedTo(assignee),
    snoozedUntil && words.snoozedFor(snoozedUntil.getTime() - now),
    silencedUntil && words.silencedFor(silencedUntil.getTime() - now),
    parentId && words.linkedTo(parentId),
  ];
  return [
    headline(turn, incident),
    words.age(now - incident.createdAt.getTime(), incident.firingCount, incident.alertCount),
    isOpen(incident.state) && hold.filter(Boolean).join(' '),
    report?.findings[0] && words.cause(report.findings[0].rootCause),
    last && words.latest(now - last.at.getTime(), newsIn(turn.language, last)),
    ...(await planOf(turn, incident)),
  ].filter((line) => typeof line === 'string');
}

export async function status(turn: Turn, inquiry: Inquiry): Promise<Answer> {
  const found = await askedAbout(turn, inquiry);
  const [first] = found.shown;
  if (!first) {
    const others = await find(turn, OPEN);
    const overview = others.total > 0 ? [turn.words.open(others.total), ...listOf(turn, others)] : [];
    const lines = [turn.words.noneOpen(inquiry.names.join(' ')), ...overview];
    // That no alert fires about something does not show that it is well.
    return inquiry.names.length > 0 ? openQuestion(turn, 'query', lines) : { lines };
  }
  if (found.total > 1) return { lines: [turn.words.open(found.total), ...listOf(turn, found)] };
  return { lines: await standing(turn, first), incidentId: first.id };
}
