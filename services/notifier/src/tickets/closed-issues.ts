// Closes the incidents whose issue a person has closed. The tracker is polled, so it needs no way to reach dod-agent.
import { type IncidentSignal, isFixRunningState, isOpenState, isTransitionAllowed } from '@dod/lifecycle';
import { errorMessage, SECOND_MS, text } from '@dod/runtime';
import {
  applyIncidentSignals,
  lockIncident,
  lockIncidents,
  type Ticket,
  type Tx,
  takeAdvisoryLock,
  ticketedIncidents,
  tickets,
} from '@dod/store';
import { and, eq, gt, type SQL } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';
import { updateDesiredTickets } from './desired-tickets.ts';
import type { IssueTracker } from './issue-tracker.ts';

const BETWEEN_ROUNDS = 30 * SECOND_MS;
/** With more open tickets than this, each round continues where the last one stopped. */
const ISSUES_PER_ROUND = 50;
const ACTOR = 'jira';

const IS_OPEN: SQL | undefined = and(eq(tickets.wanted, 'open'), eq(tickets.actual, 'open'));

async function closeIncidents(tx: Tx, { id, key, nextAttemptAt }: Ticket): Promise<void> {
  await takeAdvisoryLock(tx, 'tickets');
  // If we have written to the issue since it was read, the status that was seen may be of our own making.
  const isUntouched = and(eq(tickets.id, id), IS_OPEN, eq(tickets.nextAttemptAt, nextAttemptAt));
  const [ticket] = await tx.db.select().from(tickets).where(isUntouched).for('update');
  if (!ticket) return;

  // An incident that the issue does not name yet stays open, and so opens the issue again.
  const named = await tx.db
    .select({ id: ticketedIncidents.incidentId })
    .from(ticketedIncidents)
    .where(and(eq(ticketedIncidents.ticketId, id), eq(ticketedIncidents.listed, true)));
  const members = await lockIncidents(
    tx,
    named.map((member) => member.id),
  );
  const cause = { actor: ACTOR, reason: text(`${key} was closed in Jira.`, `${key} 已在 Jira 中关闭。`) };
  for (const member of members.filter(({ state }) => isOpenState(state) && !isFixRunningState(state))) {
    // Closing one incident can change those that are linked to it, so each is read again.
    const incident = await lockIncident(tx, member.id);
    const first: IncidentSignal[] = isTransitionAllowed(incident.state, 'close')
      ? []
      : [{ type: 'resolved', ...cause }];
    await applyIncidentSignals(tx, incident, ...first, { type: 'closed', ...cause });
    tx.audit({ actor: ACTOR, action: 'incident.close', incidentId: incident.id, details: { ticket: key } });
  }
  // A fix that is running is not cut short. A later round closes its incident, if the fix has not resolved it.
  if (members.some(({ state }) => isFixRunningState(state))) return;
  await tx.db.update(tickets).set({ actual: 'closed' }).where(eq(tickets.id, id));
  await updateDesiredTickets(tx);
}

export function createClosedIssueWatcher(
  { store, clock, log, lifetime }: Dependencies,
  tracker: IssueTracker,
): () => Promise<void> {
  let lastRound = -Infinity;
  let after = '';
  return async () => {
    const now = clock().getTime();
    if (Math.abs(now - lastRound) < BETWEEN_ROUNDS) return;
    lastRound = now;
    const open = await store.query((db) =>
      db
        .select()
        .from(tickets)
        .where(and(IS_OPEN, gt(tickets.id, after)))
        .orderBy(tickets.id)
        .limit(ISSUES_PER_ROUND),
    );
    for (const ticket of open) {
      if (lifetime.signal.aborted) return;
      after = ticket.id;
      const isClosed = await tracker.isClosed(ticket.key ?? '').catch((error: unknown) => {
        log.warn({ ticket: ticket.key, reason: errorMessage(error) }, 'cannot read whether an issue was closed');
      });
      // A tracker that fails is left alone until the next round, which starts with the ticket after this one.
      if (isClosed === undefined) return;
      if (isClosed) await store.transaction((tx) => closeIncidents(tx, ticket));
    }
    if (open.length < ISSUES_PER_ROUND) after = '';
  };
}
