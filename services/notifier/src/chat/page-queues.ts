// A page is a new message, since an edited card wakes nobody: one to each person, and a mention in the group.
import { SECOND } from '@dod/runtime';
import { peopleFor } from '@dod/teams';
import { buildIncidentPayload } from '../build-payload.ts';
import { readNotificationData } from '../notification-data.ts';
import { type ConfiguredChat, parseRecipient } from './configured-chats.ts';
import { formatPage } from './content/plain-text.ts';
import { buildDigestMessages, type DigestOptions } from './digests.ts';
import type { SendContext } from './send-loop.ts';
import type { IncidentBacklog, OutgoingMessage, SendQueue } from './send-queue.ts';
import { findSentCards } from './sent-cards.ts';

/** A mention belongs in its card's thread, and waits this long for the card to be sent. */
const WAIT_FOR_CARD = 3 * SECOND;
const MAX_MENTIONS = 10;

const latestDelivery = (backlog: IncidentBacklog): IncidentBacklog[0] => backlog.at(-1) ?? backlog[0];

async function listMentions({ duty, config }: SendContext, backlogs: IncidentBacklog[]): Promise<string[]> {
  const people = await Promise.all(
    backlogs.map(latestDelivery).map(async ({ notification, incident: { assignee } }) => {
      return peopleFor({ ...notification, assignee }, await duty.onDuty(notification.team), config)[0] ?? [];
    }),
  );
  return [...new Set(people.flat())].slice(0, MAX_MENTIONS);
}

function pageDigestOptions(round: SendContext, recipient: string): DigestOptions {
  const to = parseRecipient(recipient);
  return {
    title: 'pages',
    limits: round.chat.client.sendLimits(to),
    pace: { name: `pages to ${recipient}`, burst: 6, everyMs: 4 * SECOND },
    listMentions: 'group' in to ? (backlogs) => listMentions(round, backlogs) : undefined,
  };
}

function buildPageMessage(
  round: SendContext,
  recipient: string,
  backlog: IncidentBacklog,
  threadId?: string,
): OutgoingMessage {
  const { store, chat, config, publicUrl } = round;
  const options = pageDigestOptions(round, recipient);
  return {
    rows: backlog,
    send: () =>
      round.call([...options.limits, options.pace], async (signal) => {
        const data = await store.query((db) => readNotificationData(db, latestDelivery(backlog).notificationId));
        const card = buildIncidentPayload('', data, { config, publicUrl });
        const text = formatPage(card, chat.bot === 'seatalk', config.language);
        const mentions = await options.listMentions?.([backlog]);
        await chat.client.sendText(parseRecipient(recipient), { text, mentions, threadId }, signal);
      }),
  };
}

/** Pages go one by one only if they can all go now, within this recipient's share of the quota. */
function buildDigestsIfOverQuota(
  round: SendContext,
  recipient: string,
  backlogs: IncidentBacklog[],
  recipientCount: number,
): OutgoingMessage[] | undefined {
  const options = pageDigestOptions(round, recipient);
  const room = Math.min(
    round.rateLimiter.remaining(options.limits) / recipientCount,
    round.rateLimiter.remaining([options.pace]),
  );
  return backlogs.length > Math.max(room, 1) ? buildDigestMessages(round, recipient, backlogs, options) : undefined;
}

export function createDirectPageQueue(chat: ConfiguredChat): SendQueue {
  return {
    name: `${chat.name}-direct`,
    fallback: chat.fallback,
    accepts: (notification) => notification.kind === 'page' && chat.accepts(notification),
    chooseRecipients: (_groups, people) => people,
    buildMessages: async (round, recipient, backlogs, recipientCount) =>
      buildDigestsIfOverQuota(round, recipient, backlogs, recipientCount) ??
      backlogs.map((backlog) => buildPageMessage(round, recipient, backlog)),
  };
}

export function createMentionQueue(chat: ConfiguredChat): SendQueue {
  return {
    name: `${chat.name}-mention`,
    fallback: chat.fallback,
    accepts: (notification) =>
      notification.kind === 'page' && chat.accepts(notification) && chat.listGroups(notification.team).length > 0,
    chooseRecipients: (groups) => groups.map((group) => [group]),
    async buildMessages(round, recipient, backlogs, recipientCount) {
      const digests = buildDigestsIfOverQuota(round, recipient, backlogs, recipientCount);
      if (digests) return digests;
      const cards = await findSentCards(round, backlogs);
      return backlogs.flatMap((backlog) => {
        const [{ incident, notification }] = backlog;
        const card = cards.get(incident.id);
        if (!card && chat.bot && round.clock().getTime() - notification.createdAt.getTime() < WAIT_FOR_CARD) return [];
        return buildPageMessage(round, recipient, backlog, card?.chatId === recipient ? card.threadId : undefined);
      });
    },
  };
}
