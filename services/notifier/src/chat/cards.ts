// An incident's first news is its card. Later news updates the card, and is noted in its thread.
import { newsIn } from '@dod/channels';
import { SECOND } from '@dod/runtime';
import type { SentCard } from '@dod/store';
import { type ConfiguredChat, targetOf } from './chats.ts';
import { cardText, noteText } from './content/texts.ts';
import { fold } from './digests.ts';
import { keptCards, presentCard, sendCard, updateCard } from './kept-cards.ts';
import type { Batch, Lane, Parcel } from './lane.ts';
import type { Owed } from './owed.ts';
import { sparingPages } from './quota.ts';
import type { Round } from './round.ts';

/** More incidents than this, over all groups, would take about a minute to tell of one by one. */
const STORM = 40;
const CARDS_IN_A_STORM = 5;

async function tell(round: Round, recipient: string, card: SentCard, rows: Owed[]): Promise<string | undefined> {
  const { client } = round.chat;
  const content = await updateCard(round, card);
  if (!content) return (await sendCard(round, targetOf(recipient), card.incidentId))[1].consentTo;
  // A page has a message of its own, which shows no plan.
  const news = rows
    .filter((row) => row.news.kind !== 'page' || content.consentTo)
    .map((row) => ({ ...row.news, reason: newsIn(round.config.language, { ...row.news, ...row.origin }) }));
  if (news.length === 0) return undefined;
  const to = card.isDirect ? { user: card.chatId } : { group: card.chatId };
  const text = noteText(news, content.notice, round.config.language);
  await round.call(sparingPages(client.sendLimits(to)), (signal) =>
    client.sendText(to, { text, threadId: card.threadId }, signal),
  );
  return content.consentTo;
}

function asCard(round: Round, recipient: string, batch: Batch, kept: Map<string, SentCard>): Parcel[] {
  const [first, ...later] = batch;
  const { id } = first.incident;
  const open = async (): Promise<string | undefined> => {
    const [card, content] = await sendCard(round, targetOf(recipient), id);
    kept.set(id, card);
    return content.consentTo;
  };
  const parcel = (rows: Owed[]): Parcel => ({
    rows,
    send() {
      const card = kept.get(id);
      return card ? tell(round, recipient, card, rows) : open();
    },
  });
  return kept.has(id) || later.length === 0 ? [parcel(batch)] : [parcel([first]), parcel(later)];
}

/** Nobody can object from such a chat, so it is never consent. */
function asText(round: Round, recipient: string, batch: Batch): Parcel {
  const { client } = round.chat;
  const to = targetOf(recipient);
  return {
    rows: batch,
    send: () =>
      round.call(sparingPages(client.sendLimits(to)), async (signal) =>
        client.sendText(to, { text: cardText(await presentCard(round, batch[0].incident.id)) }, signal),
      ),
  };
}

export function cardLane(chat: ConfiguredChat): Lane {
  return {
    name: chat.name,
    fallback: chat.fallback,
    wakesNobody: true,
    takes: (news) => chat.takes(news) && (news.kind !== 'page' || (chat.bot !== undefined && news.event !== 'repeat')),
    choose: (groups, people) => [...new Set([...groups, ...(chat.bot ? people.flat() : [])])].map((one) => [one]),
    async pack(round, recipient, batches, rivals) {
      const isLoud = (batch: Batch): boolean => batch.some(({ kind }) => kind !== 'digest');
      const loud = batches.filter(isLoud);
      const share = Math.ceil(STORM / rivals);
      const alone = loud.length > share ? loud.slice(0, Math.min(CARDS_IN_A_STORM, share - 1)) : loud;
      const digests = (folded: Batch[]): Parcel[] =>
        fold(round, recipient, folded, {
          title: 'news',
          limits: sparingPages(chat.client.sendLimits(targetOf(recipient))),
          pace: { name: `digests to ${recipient}`, burst: 2, everyMs: 15 * SECOND },
        });
      const kept = await keptCards(round, alone);
      return [
        ...digests(loud.slice(alone.length)),
        ...alone.flatMap((batch) =>
          chat.bot ? asCard(round, recipient, batch, kept) : asText(round, recipient, batch),
        ),
        ...digests(batches.filter((batch) => !isLoud(batch))),
      ];
    },
  };
}
