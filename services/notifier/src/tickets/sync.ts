import { errorMessage, MINUTE_MS, SECOND_MS } from '@dod/runtime';
import {
  equalsAnySql,
  findLatestCorrection,
  findLatestDiagnosis,
  incidents,
  type Ticket,
  type Tx,
  ticketedIncidents,
  tickets,
} from '@dod/store';
import { and, eq, exists, lte, ne, or } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';
import { formatIncidentsJoinedComment, formatTicket } from './format.ts';
import type { IssueTracker } from './issue-tracker.ts';
import { messages } from './messages.ts';

/** This is longer than all the tracker calls for one ticket can take. */
const LEASE = 2 * MINUTE_MS;
/** Jira's search lags its writes, so a create that may have worked is not looked for any sooner than this. */
const FIRST_RETRY = 30 * SECOND_MS;
const LONGEST_RETRY = 15 * MINUTE_MS;
/** A storm's ticket gets at most one comment in this time. */
const BETWEEN_COMMENTS = MINUTE_MS;

async function claimTicket({ db, now }: Tx): Promise<Ticket | undefined> {
  const unlisted = db
    .select()
    .from(ticketedIncidents)
    .where(and(eq(ticketedIncidents.ticketId, tickets.id), eq(ticketedIncidents.listed, false)));
  const live = or(eq(tickets.wanted, 'open'), ne(tickets.actual, 'closed'));
  const [ticket] = await db
    .select()
    .from(tickets)
    .where(and(live, lte(tickets.nextAttemptAt, now), or(ne(tickets.wanted, tickets.actual), exists(unlisted))))
    .orderBy(tickets.nextAttemptAt)
    .limit(1)
    .for('update', { skipLocked: true });
  if (!ticket) return undefined;
  await db
    .update(tickets)
    .set({ attempts: ticket.attempts + 1, nextAttemptAt: new Date(+now + LEASE) })
    .where(eq(tickets.id, ticket.id));
  return ticket;
}

async function writeTicketToTracker(
  { store, config, publicUrl }: Dependencies,
  tracker: IssueTracker,
  ticket: Ticket,
): Promise<void> {
  const { language } = config;
  const { id, team, storm, wanted } = ticket;
  const note = (fields: Partial<Ticket>): Promise<unknown> =>
    store.query((db) => db.update(tickets).set(fields).where(eq(tickets.id, id)));
  const unlisted = await store.query((db) =>
    db
      .select({ id: incidents.id, title: incidents.title, severity: incidents.severity })
      .from(ticketedIncidents)
      .innerJoin(incidents, eq(incidents.id, ticketedIncidents.incidentId))
      .where(and(eq(ticketedIncidents.ticketId, id), eq(ticketedIncidents.listed, false)))
      .orderBy(incidents.number),
  );

  let { key, actual } = ticket;
  if (key === null) {
    const diagnosis = await store.query((db) => findLatestDiagnosis(db, unlisted[0]?.id ?? ''));
    const correction = await store.query((db) => findLatestCorrection(db, unlisted[0]?.id ?? ''));
    const content = formatTicket(ticket, unlisted, { diagnosis, correction }, { language, publicUrl });
    const made = ticket.attempts > 0 ? await tracker.findByLabel(id) : undefined;
    const issue = made ?? (await tracker.create({ team, label: id, ...content }));
    [key, actual] = [issue.key, 'open'];
    await note({ ...issue, actual });
  } else if (storm && unlisted.length > 0) {
    await tracker.comment(key, formatIncidentsJoinedComment(unlisted, language));
  }
  const ids = unlisted.map((member) => member.id);
  const listed = equalsAnySql(ticketedIncidents.incidentId, ids);
  await store.query((db) => db.update(ticketedIncidents).set({ listed: true }).where(listed));

  if (actual === wanted) return;
  if (await tracker.move(key, wanted)) await tracker.comment(key, [{ heading: messages[wanted][language] }]);
  await note({ actual: wanted });
}

/** Writes one ticket's pending changes to the tracker. Returns whether there was such a ticket. */
export async function syncNextTicket(dependencies: Dependencies, tracker: IssueTracker): Promise<boolean> {
  const { store, clock, log, metrics } = dependencies;
  const ticket = await store.transaction(claimTicket);
  if (!ticket) return false;

  const error = await writeTicketToTracker(dependencies, tracker, ticket).then(() => null, errorMessage);
  if (error !== null)
    log.error({ ticket: ticket.key ?? ticket.id, team: ticket.team, reason: error }, 'a ticket could not be written');
  metrics.deliveries.inc({ channel: 'jira', kind: 'ticket', status: error === null ? 'delivered' : 'unavailable' });
  const rest = ticket.storm ? BETWEEN_COMMENTS : 0;
  const pause = error === null ? rest : Math.min(FIRST_RETRY * 2 ** ticket.attempts, LONGEST_RETRY);
  const outcome = { error, nextAttemptAt: new Date(+clock() + pause), ...(error === null && { attempts: 0 }) };
  await store.query((db) => db.update(tickets).set(outcome).where(eq(tickets.id, ticket.id)));
  return true;
}
