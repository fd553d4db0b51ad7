// A page is a new message, since an edited card wakes nobody: one to each person, and a mention in the group.
import { SECOND_MS } from '@dod/runtime';
import { listPageRecipients } from '@dod/teams';
import { buildIncidentPayload } from '../build-payload.ts';
import { readNotification } from '../notification-data.ts';
import type { ConfiguredChat } from './configured-chats.ts';
import { formatOnCallPageText } from './content/plain-text.ts';
import { buildDigestMessages, type DigestOptions } from './digests.ts';
import type { ChatSendRound } from './send-loop.ts';
import type { OutgoingMessage, RecipientIncidentBacklog, RecipientSendRound, SendQueue } from './send-queue.ts';
import { findSentCards } from './sent-cards.ts';

/** A mention belongs in its card's thread, and waits this long for the card to be sent. */
const WAIT_FOR_CARD = 3 * SECOND_MS;
const MAX_MENTIONS = 10;

const latestDelivery = (backlog: RecipientIncidentBacklog): RecipientIncidentBacklog[0] => backlog.at(-1) ?? backlog[0];

async function listMentions({ duty, config }: ChatSendRound, backlogs: RecipientIncidentBacklog[]): Promise<string[]> {
  const people = await Promise.all(
    backlogs.map(latestDelivery).map(async ({ notification, incident: { assignee } }) => {
      return (
        listPageRecipients({ ...notification, assignee }, await duty.findPeople(notification.team), config)[0] ?? []
      );
    }),
  );
  return [...new Set(people.flat())].slice(0, MAX_MENTIONS);
}

function pageDigestOptions(round: RecipientSendRound): DigestOptions {
  const { to } = round;
  return {
    title: 'pages',
    limits: round.chat.client.sendLimits(to),
    pace: { name: `pages to ${round.recipient}`, burst: 6, everyMs: 4 * SECOND_MS },
    listMentions: 'group' in to ? (backlogs) => listMentions(round, backlogs) : undefined,
  };
}

function buildPageMessage(
  round: RecipientSendRound,
  backlog: RecipientIncidentBacklog,
  threadId?: string,
): OutgoingMessage {
  const { store, chat, config, publicUrl } = round;
  const options = pageDigestOptions(round);
  return {
    rows: backlog,
    send: () =>
      round.call([...options.limits, options.pace], async (signal) => {
        const data = await store.query((db) => readNotification(db, latestDelivery(backlog).notificationId));
        const card = buildIncidentPayload('', data, { config, publicUrl });
        const text = formatOnCallPageText(card, chat.bot === 'seatalk', config.language);
        const mentions = await options.listMentions?.([backlog]);
        await chat.client.sendText(round.to, { text, mentions, threadId }, signal);
      }),
  };
}

/** Pages go one by one only if they can all go now, within this recipient's share of the quota. */
function buildDigestsIfOverQuota(
  round: RecipientSendRound,
  backlogs: RecipientIncidentBacklog[],
): OutgoingMessage[] | undefined {
  const options = pageDigestOptions(round);
  const { rateLimiter, recipientCount } = round;
  const room = Math.min(rateLimiter.remaining(options.limits) / recipientCount, rateLimiter.remaining([options.pace]));
  return backlogs.length > Math.max(room, 1) ? buildDigestMessages(round, backlogs, options) : undefined;
}

export function createDirectPageQueue(chat: ConfiguredChat): SendQueue {
  return {
    name: `${chat.name}-direct`,
    fallback: chat.fallback,
    accepts: (notification) => notification.kind === 'page' && chat.accepts(notification),
    chooseRecipients: (_groups, people) => people,
    buildMessages: async (round, backlogs) =>
      buildDigestsIfOverQuota(round, backlogs) ?? backlogs.map((backlog) => buildPageMessage(round, backlog)),
  };
}

export function createMentionQueue(chat: ConfiguredChat): SendQueue {
  return {
    name: `${chat.name}-mention`,
    fallback: chat.fallback,
    accepts: (notification) =>
      notification.kind === 'page' && chat.accepts(notification) && chat.listGroups(notification.team).length > 0,
    chooseRecipients: (groups) => groups.map((group) => [group]),
    async buildMessages(round, backlogs) {
      const digests = buildDigestsIfOverQuota(round, backlogs);
      if (digests) return digests;
      const cards = await findSentCards(round, backlogs);
      return backlogs.flatMap((backlog) => {
        const [{ incident, notification }] = backlog;
        const card = cards.get(incident.id);
        if (!card && chat.bot && round.clock().getTime() - notification.createdAt.getTime() < WAIT_FOR_CARD) return [];
        return buildPageMessage(round, backlog, card?.chatId === round.recipient ? card.threadId : undefined);
      });
    },
  };
}
