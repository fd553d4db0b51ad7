// From one delivery for a chat to one for each recipient, and on to the next in line when one cannot be reached.
import { groupBy } from '@dod/runtime';
import { anyOf, deliveries, insertRows, type Tx, updateRows } from '@dod/store';
import { peopleFor } from '@dod/teams';
import { and, eq } from 'drizzle-orm';
import type { Lane } from './lane.ts';
import { type Owed, readOwed, settleAll } from './owed.ts';
import type { Round } from './round.ts';

const NOBODY = 'There is nobody to tell. Give the team a rota or a lead, or add an admin under users.';

/** Gives each delivery's choices of recipients, the first choice first. */
export async function choicesFor(round: Round, lane: Lane, rows: Owed[]): Promise<(row: Owed) => string[][]> {
  const teams = [...new Set(rows.map(({ news }) => news.team))];
  const onDuty = new Map(await Promise.all(teams.map(async (team) => [team, await round.duty.onDuty(team)] as const)));
  return ({ news, incident: { assignee } }) =>
    lane.choose(round.chat.groupsOf(news.team), peopleFor({ ...news, assignee }, onDuty.get(news.team), round.config));
}

function copiesOf(tx: Tx, lane: Lane, row: Owed, recipients: string[]): (typeof deliveries.$inferInsert)[] {
  const { notificationId, kind, queue, incident } = row;
  const copy = { notificationId, kind, queue, incidentId: incident.id, channel: lane.name, nextAttemptAt: tx.now };
  return recipients.map((recipient) => ({ ...copy, recipient, status: 'owed' }));
}

export async function address(round: Round, lane: Lane): Promise<void> {
  const rows = await round.store.query((db) => readOwed(db, lane.name, 'unaddressed'));
  if (rows.length === 0) return;
  const choicesOf = await choicesFor(round, lane, rows);
  const chosen = rows.map((row) => ({ row, recipients: choicesOf(row)[0] ?? [] }));
  const lost = chosen.filter(({ recipients }) => recipients.length === 0).map(({ row }) => row);
  await round.store.transaction(async (tx) => {
    const firsts = chosen.map(({ row: { id }, recipients: [recipient = null] }) => ({ id, recipient }));
    await updateRows(tx.db, deliveries, 'id', firsts);
    const others = chosen.flatMap(({ row, recipients }) => copiesOf(tx, lane, row, recipients.slice(1)));
    await insertRows(tx.db, deliveries, others);
    await settleAll(tx.db, lost, { status: 'failed', error: NOBODY }, 0);
  });
  if (lost[0]) round.log.error({ incident: lost[0].incident.id, channel: lane.name, count: lost.length }, NOBODY);
}

/** Owes each refused delivery to the first choice that has not been tried, if there is one. */
export async function readdress(tx: Tx, lane: Lane, rows: Owed[], choicesOf: (row: Owed) => string[][]): Promise<void> {
  const { notificationId, incidentId, recipient, channel } = deliveries;
  const incidentIds = rows.map(({ incident }) => incident.id);
  const siblings = await tx.db
    .select({ notificationId, recipient })
    .from(deliveries)
    .where(and(anyOf(incidentId, incidentIds), eq(channel, lane.name)));
  const byNews = groupBy(siblings, (one) => String(one.notificationId));
  const next = rows.flatMap((row) => {
    const tried = byNews.get(String(row.notificationId))?.map((one) => one.recipient);
    const untried = choicesOf(row).map((choice) => choice.filter((one) => !tried?.includes(one)));
    return copiesOf(tx, lane, row, untried.find((choice) => choice.length > 0) ?? []);
  });
  await insertRows(tx.db, deliveries, next);
}
