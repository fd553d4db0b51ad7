// The one card that each incident has in a chat, and keeping it up to date.
import { type ChatBot, type ChatRecipient, getChatErrorKind } from '@dod/channels';
import { errorMessage } from '@dod/runtime';
import { cards, equalsAnySql, incidents, type SentCard } from '@dod/store';
import { and, eq, isNotNull, lt, type SQL, sql } from 'drizzle-orm';
import { buildIncidentPayload } from '../build-payload.ts';
import { cardVersionSql, readLatestNotification } from '../notification-data.ts';
import { type IncidentCard, renderIncidentCard } from './content/incident-card.ts';
import { reserveHalfForPages } from './rate-limiter.ts';
import { type ChatSendRound, SendDeferredError } from './send-loop.ts';
import type { RecipientIncidentBacklog } from './send-queue.ts';

const REFRESHED_IN_A_ROUND = 20;

interface CurrentCard extends IncidentCard {
  version: number;
  isClosed: boolean;
}

export async function renderCurrentCard(
  { store, config, publicUrl, duty }: ChatSendRound,
  id: string,
): Promise<CurrentCard> {
  const data = await store.query((db) => readLatestNotification(db, id));
  const { team, state } = data.incident;
  const card = buildIncidentPayload('', data, { config, publicUrl, onDuty: await duty.onDuty(team) });
  return {
    ...renderIncidentCard(card, config),
    version: data.cardVersion,
    isClosed: state === 'CLOSED',
  };
}

/** Returns the cards that can still be updated, by incident id. */
export async function findSentCards(
  { store, chat: { bot } }: ChatSendRound,
  backlogs: RecipientIncidentBacklog[],
): Promise<Map<string, SentCard>> {
  if (!bot) return new Map();
  const ids = backlogs.map(([{ incident }]) => incident.id);
  const found = await store.query((db) =>
    db
      .select()
      .from(cards)
      .where(and(eq(cards.channel, bot), isNotNull(cards.version), equalsAnySql(cards.incidentId, ids))),
  );
  return new Map(found.map((card) => [card.incidentId, card]));
}

type CardClient = ChatBot['cards'] & Pick<SentCard, 'channel'>;

function requireCardClient({ chat: { bot, client, name } }: ChatSendRound): CardClient {
  if (!bot || !client.cards) throw new Error(`${name} has no cards.`);
  return { channel: bot, ...client.cards };
}

export async function sendCard(
  round: ChatSendRound,
  to: ChatRecipient,
  incidentId: string,
): Promise<[SentCard, CurrentCard]> {
  const bot = requireCardClient(round);
  const [address, content] = await round.call(reserveHalfForPages(round.chat.client.sendLimits(to)), async (signal) => {
    const present = await renderCurrentCard(round, incidentId);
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

async function markShown({ store }: ChatSendRound, card: SentCard, version: number | SQL | null): Promise<void> {
  const same = and(eq(cards.channel, card.channel), eq(cards.messageId, card.messageId), eq(cards.chatId, card.chatId));
  await store.query((db) => db.update(cards).set({ version }).where(same));
}

/** Returns what the card now shows. A card that cannot be edited is dropped, so that a new one is sent next. */
export async function updateCard(round: ChatSendRound, card: SentCard): Promise<CurrentCard | undefined> {
  const bot = requireCardClient(round);
  const content = await renderCurrentCard(round, card.incidentId);
  if (content.version === card.version) return content;
  try {
    await round.call(bot.updateLimits, (signal) => bot.update(card, content, signal));
  } catch (error) {
    if (getChatErrorKind(error) === 'away') throw error;
    round.log.warn({ incident: card.incidentId, reason: errorMessage(error) }, 'a card can no longer be updated');
    await markShown(round, card, null);
    return undefined;
  }
  // A closed incident's card is left alone from now on, unless feedback came while it was being updated.
  const nullIfCurrent = sql`nullif(${content.version}::int, (select ${cardVersionSql} from incidents where id = ${card.incidentId}))`;
  await markShown(round, card, content.isClosed ? nullIfCurrent : content.version);
  return content;
}

/** Updates the cards whose changes went into a digest, or were not announced. Many changes make one update. */
export async function refreshStaleCards(round: ChatSendRound): Promise<void> {
  const { channel } = requireCardClient(round);
  const stale = await round.store.query((db) =>
    db
      .select({ card: cards })
      .from(cards)
      .innerJoin(incidents, eq(incidents.id, cards.incidentId))
      .where(and(eq(cards.channel, channel), lt(cards.version, cardVersionSql)))
      .orderBy(cards.version)
      .limit(REFRESHED_IN_A_ROUND),
  );
  try {
    for (const { card } of stale) await updateCard(round, card);
  } catch (error) {
    if (!(error instanceof SendDeferredError))
      round.log.debug({ channel, reason: errorMessage(error) }, 'a card update must wait');
  }
}
