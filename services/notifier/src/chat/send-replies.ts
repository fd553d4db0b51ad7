// Sends what other services have put in the replies table.

import { CARD_SIZE_LIMITS, getChatErrorKind, MAX_CHAT_MESSAGE_BYTES, splitTextByBytes } from '@dod/channels';
import { DAY_MS, errorMessage } from '@dod/runtime';
import { type ChatName, replies } from '@dod/store';
import { and, eq } from 'drizzle-orm';
import { isPendingSql } from '../delivery-queue.ts';
import { computeRetryTime } from '../delivery-retry.ts';
import { messages } from './content/messages.ts';
import { forEachGroupConcurrently } from './for-each-group.ts';
import { reserveHalfForPages } from './rate-limiter.ts';
import { type ChatSendRound, SendDeferredError } from './send-loop.ts';

type Row = typeof replies.$inferSelect;

const BATCH = 1000;

type Part = (signal: AbortSignal) => Promise<unknown>;

/** A text that no card can hold goes ahead of its buttons, so that nobody decides on half of it. */
function splitReply(
  { chat: { client }, config, publicUrl }: ChatSendRound,
  { target, threadId, text, card }: Row,
): Part[] {
  const texts: Part[] = splitTextByBytes(text, MAX_CHAT_MESSAGE_BYTES).map(
    (part) => (signal) => client.sendText(target, { text: part, threadId }, signal),
  );
  const { cards } = client;
  if (!card || !cards) return texts;
  const sections = splitTextByBytes(text, CARD_SIZE_LIMITS.section);
  const fits = sections.length <= CARD_SIZE_LIMITS.sections;
  const link = { label: messages.open[config.language], url: `${publicUrl}/` };
  const content = { ...card, sections: fits ? sections : sections.slice(-1), link };
  return [...(fits ? [] : texts), (signal) => cards.send(target, content, signal, threadId)];
}

/** Returns whether the target's next reply may follow. */
async function sendOne(round: ChatSendRound, reply: Row): Promise<boolean> {
  const { store, chat, clock, metrics, log } = round;
  const { id, target, channel } = reply;
  const save = (fields: Partial<Row>): Promise<unknown> =>
    store.query((db) => db.update(replies).set(fields).where(eq(replies.id, id)));
  try {
    for (const [index, send] of splitReply(round, reply).entries()) {
      if (index < reply.partsSent) continue;
      const limits = reserveHalfForPages(chat.client.sendLimits(target));
      await round.call(limits, send);
      await save({ partsSent: index + 1 });
    }
    await save({ status: 'delivered', error: null, deliveredAt: clock() });
    metrics.deliveries.inc({ channel, kind: 'reply', status: 'delivered' });
    return true;
  } catch (error) {
    if (error instanceof SendDeferredError) return false;
    const isOver = getChatErrorKind(error) !== 'away' || clock().getTime() - reply.createdAt.getTime() > DAY_MS;
    const outcome = { status: isOver ? 'refused' : 'unavailable', reason: errorMessage(error) } as const;
    const attempts = reply.attempts + 1;
    const nextAttemptAt = computeRetryTime('urgent', attempts, clock());
    await save({ status: isOver ? 'failed' : 'owed', error: outcome.reason, attempts, nextAttemptAt });
    metrics.deliveries.inc({ channel, kind: 'reply', status: outcome.status });
    log.warn({ channel, target, ...outcome }, 'a reply was not delivered');
    return isOver;
  }
}

export async function sendReplies(round: ChatSendRound, channel: ChatName): Promise<void> {
  const pending = await round.store.query((db) =>
    db
      .select()
      .from(replies)
      .where(and(isPendingSql, eq(replies.channel, channel)))
      .orderBy(replies.id)
      .limit(BATCH),
  );
  await forEachGroupConcurrently(
    pending,
    ({ target }) => JSON.stringify(target),
    async (inOrder) => {
      for (const reply of inOrder) if (reply.nextAttemptAt > round.clock() || !(await sendOne(round, reply))) return;
    },
  );
}
