import { isOpenState } from '@dod/lifecycle';
import { fromStoredReason, joinTexts, type Text, untranslatedText } from '@dod/runtime';
import { findLatestCorrection, findLatestDiagnosis, history, type Incident, statedCauseMessage } from '@dod/store';
import { desc, eq } from 'drizzle-orm';
import { describePendingPlan, formatIncidentHeadline } from './format-incidents.ts';
import { recordMessages } from './messages.ts';
import type { RecordContext } from './record-context.ts';

export async function describeIncidentStatus(context: RecordContext, incident: Incident): Promise<Text[]> {
  const { store, clock } = context;
  const { id, ackedBy, assignee, snoozedUntil, silencedUntil, parentId } = incident;
  const now = clock().getTime();
  const report = await store.query((db) => findLatestDiagnosis(db, id));
  const correction = await store.query((db) => findLatestCorrection(db, id));
  const [last] = await store.query((db) =>
    db.select().from(history).where(eq(history.incidentId, id)).orderBy(desc(history.version)).limit(1),
  );
  const ownership = [
    ackedBy ? recordMessages.ownedBy(ackedBy) : recordMessages.unowned,
    assignee && recordMessages.assignedTo(assignee),
    snoozedUntil && recordMessages.snoozedFor(snoozedUntil.getTime() - now),
    silencedUntil && recordMessages.silencedFor(silencedUntil.getTime() - now),
    parentId && recordMessages.linkedTo(parentId),
  ];
  return [
    formatIncidentHeadline(incident),
    recordMessages.age(now - incident.createdAt.getTime(), incident.firingCount, incident.alertCount),
    isOpenState(incident.state) &&
      joinTexts(
        ownership.map((part) => part || undefined),
        untranslatedText(' '),
      ),
    correction
      ? statedCauseMessage(correction)
      : report?.findings[0] && recordMessages.cause(report.findings[0].rootCause),
    last && recordMessages.latest(now - last.at.getTime(), fromStoredReason(last)),
    ...(await describePendingPlan(context, incident)),
  ].flatMap((line) => line || []);
}
