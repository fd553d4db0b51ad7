// The one card that each incident has in a chat, and keeping it up to date.
import { type Target, troubleOf } from '@dod/channels';
import { messageOf } from '@dod/runtime';
import { anyOf, cards, incidents, type SentCard } from '@dod/store';
import { and, eq, isNotNull, lt, sql } from 'drizzle-orm';
import { composeCard } from '../compose.ts';
import { readPresentFacts, ticketUrl } from '../facts.ts';
import { cardOf, type IncidentCard } from './content/card.ts';
import type { Batch } from './lane.ts';
import { sparingPages } from './quota.ts';
import { NotNow, type Round } from './round.ts';

const REFRESHED_IN_A_ROUND = 20;

/** A card's version is its incident's, and one more once there is a ticket, which adds nothing to the history. */
const presentVersion = sql`${incidents.version} + (${ticketUrl} is not null)::int`;

export interface PresentCard extends IncidentCard {
  version: number;
  isClosed: boolean;
}

export async function presentCard({ store, config, publicUrl, duty }: Round, id: string): Promise<PresentCard> {
  const facts = await store.query((db) => readPresentFacts(db, id));
  const { team, version, state } = facts.incident;
  const card = composeCard('', facts, { config, publicUrl, onDuty: await duty.onDuty(team) });
  return { ...cardOf(card, config), version: version + Number(facts.ticketUrl !== null), isClosed: state === 'CLOSED' };
}

/** By incident. */
export async function keptCards({ store, chat: { bot } }: Round, batches: Batch[]): Promise<Map<string, SentCard>> {
  if (!bot) return new Map();
  const ids = batches.map(([{ incident }]) => incident.id);
  const found = await store.query((db) =>
    db
      .select()
      .from(cards)
      .where(and(eq(cards.channel, bot), isNotNull(cards.version), anyOf(cards.incidentId, ids))),
  );
  return new Map(found.map((card) => [card.incidentId, card]));
}

function botOf({
  chat: { bot, client, name },
}: Round): { channel: SentCard['channel'] } & Required<Round['chat']['client']>['cards'] {
  if (!bot || !client.cards) throw new Error(`${name} has no cards.`);
  return { channel: bot, ...client.cards };
}

export async function sendCard(round: Round, to: Target, incidentId: string): Promise<[SentCard, PresentCard]> {
  const bot = botOf(round);
  const [address, content] = await round.call(sparingPages(round.chat.client.sendLimits(to)), async (signal) => {
    const present = await presentCard(round, incidentId);
    return [await bot.send(to, present, signal), present] as const;
  });
  const card = {
    ...address,
    channel: bot.channel,
    threadId: address.messageId,
    incidentId,
    createdAt: round.clock(),
    isDirect: !('group' in to),
    version: content.version,
  };
  await round.store.query((db) => db.insert(cards).values(card));
  return [card, content];
}

async function markShown({ store }: Round, card: SentCard, version: number | null): Promise<void> {
  const same = and(eq(cards.channel, card.channel), eq(cards.messageId, card.messageId), eq(cards.chatId, card.chatId));
  await store.query((db) => db.update(cards).set({ version }).where(same));
}

/** Returns what the card now shows. One that cannot be edited is given up, so the incident's next news makes another. */
export async function updateCard(round: Round, card: SentCard): Promise<PresentCard | undefined> {
  const bot = botOf(round);
  const content = await presentCard(round, card.incidentId);
  if (content.version === card.version) return content;
  try {
    await round.call(bot.updateLimits, (signal) => bot.update(card, content, signal));
  } catch (error) {
    if (troubleOf(error) === 'away') throw error;
    round.log.warn({ incident: card.incidentId, reason: messageOf(error) }, 'a card can no longer be updated');
    await markShown(round, card, null);
    return undefined;
  }
  await markShown(round, card, content.isClosed ? null : content.version);
  return content;
}

/** Brings up to date the cards whose news went into a digest, or was not announced. Many changes make one update. */
export async function refreshCards(round: Round): Promise<void> {
  const { channel } = botOf(round);
  const stale = await round.store.query((db) =>
    db
      .select({ card: cards })
      .from(cards)
      .innerJoin(incidents, eq(incidents.id, cards.incidentId))
      .where(and(eq(cards.channel, channel), lt(cards.version, presentVersion)))
      .orderBy(cards.version)
      .limit(REFRESHED_IN_A_ROUND),
  );
  try {
    for (const { card } of stale) await updateCard(round, card);
  } catch (error) {
    if (!(error instanceof NotNow)) round.log.debug({ channel, reason: messageOf(error) }, 'a card update must wait');
  }
}
