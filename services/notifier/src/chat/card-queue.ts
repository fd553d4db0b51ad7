// An incident's first notification is its card. Later ones update the card, and are posted in its thread.
import { SECOND_MS } from '@dod/runtime';
import type { Notification, SentCard } from '@dod/store';
import type { ConfiguredChat } from './configured-chats.ts';
import { formatCardAsText, formatThreadUpdate } from './content/plain-text.ts';
import { buildDigestMessages } from './digests.ts';
import type { PendingDelivery } from './pending-deliveries.ts';
import { reserveHalfForPages } from './rate-limiter.ts';
import type { OutgoingMessage, RecipientIncidentBacklog, RecipientSendRound, SendQueue } from './send-queue.ts';
import { findSentCards, renderCurrentCard, sendCard, updateCard } from './sent-cards.ts';

/** Above this many incidents over all groups, separate cards would take about a minute, so digests are sent. */
const STORM_THRESHOLD = 40;
const CARDS_IN_A_STORM = 5;

async function updateCardAndThread(
  round: RecipientSendRound,
  card: SentCard,
  rows: PendingDelivery[],
): Promise<string | undefined> {
  const { client } = round.chat;
  const content = await updateCard(round, card);
  if (!content) return (await sendCard(round, round.to, card.incidentId))[1].shownAutoRunPlanId;
  // A page has a message of its own, which shows no plan.
  const updates = rows
    .filter((row) => row.notification.kind !== 'page' || content.shownAutoRunPlanId)
    .map((row) => row.notification);
  if (updates.length === 0) return undefined;
  const to = card.isDirect ? { user: card.chatId } : { group: card.chatId };
  const text = formatThreadUpdate(updates, content.notice, round.config.language);
  await round.call(reserveHalfForPages(client.sendLimits(to)), (signal) =>
    client.sendText(to, { text, threadId: card.threadId }, signal),
  );
  return content.shownAutoRunPlanId;
}

function buildCardMessages(
  round: RecipientSendRound,
  backlog: RecipientIncidentBacklog,
  sentCards: Map<string, SentCard>,
): OutgoingMessage[] {
  const [first, ...later] = backlog;
  const { id } = first.incident;
  const open = async (): Promise<string | undefined> => {
    const [card, content] = await sendCard(round, round.to, id);
    sentCards.set(id, card);
    return content.shownAutoRunPlanId;
  };
  const outgoing = (rows: PendingDelivery[]): OutgoingMessage => ({
    rows,
    send() {
      const card = sentCards.get(id);
      return card ? updateCardAndThread(round, card, rows) : open();
    },
  });
  return sentCards.has(id) || later.length === 0 ? [outgoing(backlog)] : [outgoing([first]), outgoing(later)];
}

/** For a chat with no cards. Nobody can reject a plan from there, so this never starts a plan's time to object. */
function buildTextMessage(round: RecipientSendRound, backlog: RecipientIncidentBacklog): OutgoingMessage {
  const { to } = round;
  const { client } = round.chat;
  return {
    rows: backlog,
    send: () =>
      round.call(reserveHalfForPages(client.sendLimits(to)), async (signal) =>
        client.sendText(to, { text: formatCardAsText(await renderCurrentCard(round, backlog[0].incident.id)) }, signal),
      ),
  };
}

export function createCardSendQueue(chat: ConfiguredChat): SendQueue {
  const belongsOnCard = ({ kind, event }: Notification): boolean =>
    kind !== 'page' || (chat.bot !== undefined && event !== 'repeat');
  return {
    name: chat.name,
    fallback: chat.fallback,
    isSilent: true,
    accepts: (notification) => chat.accepts(notification) && belongsOnCard(notification),
    chooseRecipients: (groups, people) =>
      [...new Set([...groups, ...(chat.bot ? people.flat() : [])])].map((one) => [one]),
    async buildMessages(round, backlogs) {
      const needsCard = (backlog: RecipientIncidentBacklog): boolean => backlog.some(({ kind }) => kind !== 'digest');
      const wanted = backlogs.filter(needsCard);
      const share = Math.ceil(STORM_THRESHOLD / round.recipientCount);
      const alone = wanted.length > share ? wanted.slice(0, Math.min(CARDS_IN_A_STORM, share - 1)) : wanted;
      const digests = (digested: RecipientIncidentBacklog[]): OutgoingMessage[] =>
        buildDigestMessages(round, digested, {
          title: 'news',
          limits: reserveHalfForPages(chat.client.sendLimits(round.to)),
          pace: { name: `digests to ${round.recipient}`, burst: 2, everyMs: 15 * SECOND_MS },
        });
      const sentCards = await findSentCards(round, alone);
      return [
        ...digests(wanted.slice(alone.length)),
        ...alone.flatMap((backlog) =>
          chat.bot ? buildCardMessages(round, backlog, sentCards) : buildTextMessage(round, backlog),
        ),
        ...digests(backlogs.filter((backlog) => !needsCard(backlog))),
      ];
    },
  };
}
