// A page is a new message, since an edited card wakes nobody: one to each person, and a mention in the group.
import { SECOND } from '@dod/runtime';
import { peopleFor } from '@dod/teams';
import { composeCard } from '../compose.ts';
import { readCardFacts } from '../facts.ts';
import { type ConfiguredChat, targetOf } from './chats.ts';
import { pageText } from './content/texts.ts';
import { type Folding, fold } from './digests.ts';
import { keptCards } from './kept-cards.ts';
import type { Batch, Lane, Parcel } from './lane.ts';
import type { Round } from './round.ts';

/** A mention belongs in its card's thread, and waits this long for the card to be sent. */
const WAIT_FOR_CARD = 3 * SECOND;
const MOST_MENTIONS = 10;

const latestOf = (batch: Batch): Batch[0] => batch.at(-1) ?? batch[0];

async function mentionsOf({ duty, config }: Round, batches: Batch[]): Promise<string[]> {
  const people = await Promise.all(
    batches.map(latestOf).map(async ({ news, incident: { assignee } }) => {
      return peopleFor({ ...news, assignee }, await duty.onDuty(news.team), config)[0] ?? [];
    }),
  );
  return [...new Set(people.flat())].slice(0, MOST_MENTIONS);
}

function foldingFor(round: Round, recipient: string): Folding {
  const to = targetOf(recipient);
  return {
    title: 'pages',
    limits: round.chat.client.sendLimits(to),
    pace: { name: `pages to ${recipient}`, burst: 6, everyMs: 4 * SECOND },
    mentionsOf: 'group' in to ? (batches) => mentionsOf(round, batches) : undefined,
  };
}

function page(round: Round, recipient: string, batch: Batch, threadId?: string): Parcel {
  const { store, chat, config, publicUrl } = round;
  const folding = foldingFor(round, recipient);
  return {
    rows: batch,
    send: () =>
      round.call([...folding.limits, folding.pace], async (signal) => {
        const facts = await store.query((db) => readCardFacts(db, latestOf(batch).notificationId));
        const card = composeCard('', facts, { config, publicUrl });
        const text = pageText(card, chat.bot === 'seatalk', config.language);
        const mentions = await folding.mentionsOf?.([batch]);
        await chat.client.sendText(targetOf(recipient), { text, mentions, threadId }, signal);
      }),
  };
}

/** Pages go one by one only if they can all go now, within this recipient's share of the quota. */
function digestsOf(round: Round, recipient: string, batches: Batch[], rivals: number): Parcel[] | undefined {
  const folding = foldingFor(round, recipient);
  const room = Math.min(round.quota.room(folding.limits) / rivals, round.quota.room([folding.pace]));
  return batches.length > Math.max(room, 1) ? fold(round, recipient, batches, folding) : undefined;
}

export function directLane(chat: ConfiguredChat): Lane {
  return {
    name: `${chat.name}-direct`,
    fallback: chat.fallback,
    takes: (news) => news.kind === 'page' && chat.takes(news),
    choose: (_groups, people) => people,
    pack: async (round, recipient, batches, rivals) =>
      digestsOf(round, recipient, batches, rivals) ?? batches.map((batch) => page(round, recipient, batch)),
  };
}

export function mentionLane(chat: ConfiguredChat): Lane {
  return {
    name: `${chat.name}-mention`,
    fallback: chat.fallback,
    takes: (news) => news.kind === 'page' && chat.takes(news) && chat.groupsOf(news.team).length > 0,
    choose: (groups) => groups.map((group) => [group]),
    async pack(round, recipient, batches, rivals) {
      const digests = digestsOf(round, recipient, batches, rivals);
      if (digests) return digests;
      const cards = await keptCards(round, batches);
      return batches.flatMap((batch) => {
        const [{ incident, news }] = batch;
        const card = cards.get(incident.id);
        if (!card && chat.bot && round.clock().getTime() - news.createdAt.getTime() < WAIT_FOR_CARD) return [];
        return page(round, recipient, batch, card?.chatId === recipient ? card.threadId : undefined);
      });
    },
  };
}
