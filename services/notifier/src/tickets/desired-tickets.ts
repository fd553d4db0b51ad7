// Decides which tickets should exist. This only writes rows; `sync.ts` applies them to the tracker.
import { randomBytes } from 'node:crypto';
import { resolveTeamPolicy } from '@dod/config';
import { OPEN_INCIDENT_STATES } from '@dod/lifecycle';
import { MINUTE_MS } from '@dod/runtime';
import { incidents, insertRows, type Tx, takeAdvisoryLock, ticketedIncidents, tickets } from '@dod/store';
import { and, between, eq, inArray, isNull, notExists, notInArray, or, type SQL, sql } from 'drizzle-orm';

/** This many incidents of one team, opened within this time of each other, are a storm and share a ticket. */
const STORM_THRESHOLD = { incidents: 10, within: 5 * MINUTE_MS };

const ofTeam = (column: typeof incidents.team | typeof tickets.team, team: string | null): SQL =>
  team === null ? isNull(column) : eq(column, team);

async function addTicket({ db, now }: Tx, team: string | null, storm: boolean): Promise<string> {
  const id = `dod-${randomBytes(6).toString('hex')}`;
  await db.insert(tickets).values({ id, team, storm, wanted: 'open', actual: 'none', nextAttemptAt: now });
  return id;
}

async function isInStorm({ db }: Tx, team: string | null, openedAt: Date): Promise<boolean> {
  const around = between(
    incidents.createdAt,
    new Date(+openedAt - STORM_THRESHOLD.within),
    new Date(+openedAt + STORM_THRESHOLD.within),
  );
  const neighbours = await db
    .select({ id: incidents.id })
    .from(incidents)
    .where(and(inArray(incidents.state, OPEN_INCIDENT_STATES), ofTeam(incidents.team, team), around))
    .limit(STORM_THRESHOLD.incidents);
  return neighbours.length === STORM_THRESHOLD.incidents;
}

async function assignTickets(tx: Tx, team: string | null, waiting: { id: string; createdAt: Date }[]): Promise<void> {
  const [first] = waiting;
  const storm =
    first !== undefined &&
    (waiting.length >= STORM_THRESHOLD.incidents || (await isInStorm(tx, team, first.createdAt)));
  const [running] = await tx.db
    .select({ id: tickets.id })
    .from(tickets)
    .where(and(ofTeam(tickets.team, team), eq(tickets.storm, true), eq(tickets.wanted, 'open')));
  const shared = storm ? (running?.id ?? (await addTicket(tx, team, true))) : undefined;
  const rows = [];
  for (const { id } of waiting)
    rows.push({ incidentId: id, ticketId: shared ?? (await addTicket(tx, team, false)), listed: false });
  await insertRows(tx.db, ticketedIncidents, rows);
}

/** An incident in EVENT_CREATED has an open ticket, and a ticket closes when the last of its incidents ends. */
export async function updateDesiredTickets(tx: Tx): Promise<void> {
  const { db, config } = tx;
  await takeAdvisoryLock(tx, 'tickets');
  const teams = [null, ...config.teams.map(({ name }) => name)];
  const shadowed = teams
    .filter((team) => resolveTeamPolicy(config, team).autonomy === 'shadow')
    .map((team) => team ?? '');
  const escalated = await db
    .select({ id: incidents.id, team: incidents.team, createdAt: incidents.createdAt, ticketId: tickets.id })
    .from(incidents)
    .leftJoin(ticketedIncidents, eq(ticketedIncidents.incidentId, incidents.id))
    .leftJoin(tickets, eq(tickets.id, ticketedIncidents.ticketId))
    .where(
      and(
        eq(incidents.state, 'EVENT_CREATED'),
        notInArray(sql`coalesce(${incidents.team}, '')`, shadowed),
        or(isNull(tickets.id), eq(tickets.wanted, 'closed')),
      ),
    )
    .orderBy(incidents.number)
    .limit(5000);

  const unticketed = escalated.filter(({ ticketId }) => ticketId === null);
  for (const team of new Set(unticketed.map((incident) => incident.team))) {
    const waiting = unticketed.filter((incident) => incident.team === team);
    await assignTickets(tx, team, waiting);
  }
  const reopened = escalated.flatMap(({ ticketId }) => ticketId ?? []);
  if (reopened.length > 0) await db.update(tickets).set({ wanted: 'open' }).where(inArray(tickets.id, reopened));

  const openIncidents = db
    .select({ id: incidents.id })
    .from(ticketedIncidents)
    .innerJoin(incidents, eq(incidents.id, ticketedIncidents.incidentId))
    .where(and(eq(ticketedIncidents.ticketId, tickets.id), inArray(incidents.state, OPEN_INCIDENT_STATES)));
  await db
    .update(tickets)
    .set({ wanted: 'closed' })
    .where(and(eq(tickets.wanted, 'open'), notExists(openIncidents)));
}
