// Sends what other services have put in the replies table.
import { splitText, TEXT_BYTES, troubleOf } from '@dod/channels';
import { DAY, messageOf } from '@dod/runtime';
import { type ChatName, replies } from '@dod/store';
import { and, eq } from 'drizzle-orm';
import { isOwed } from '../queue.ts';
import { settlementOf } from '../retry.ts';
import { sparingPages } from './quota.ts';
import { forEachGroup, NotNow, type Round } from './round.ts';

type Row = typeof replies.$inferSelect;

const BATCH = 1000;

/** Returns whether the target's next reply may follow. */
async function sendOne(round: Round, reply: Row): Promise<boolean> {
  const { store, chat, clock, metrics, log } = round;
  const { id, target, threadId, channel } = reply;
  const save = (fields: Partial<Row>): Promise<unknown> =>
    store.query((db) => db.update(replies).set(fields).where(eq(replies.id, id)));
  try {
    for (const [index, text] of splitText(reply.text, TEXT_BYTES).entries()) {
      if (index < reply.partsSent) continue;
      const limits = sparingPages(chat.client.sendLimits(target));
      await round.call(limits, (signal) => chat.client.sendText(target, { text, threadId }, signal));
      await save({ partsSent: index + 1 });
    }
    await save({ status: 'delivered', error: null });
    metrics.deliveries.inc({ channel, kind: 'reply', status: 'delivered' });
    return true;
  } catch (error) {
    if (error instanceof NotNow) return false;
    const isOver = troubleOf(error) !== 'away' || clock().getTime() - reply.createdAt.getTime() > DAY;
    const outcome = { status: isOver ? 'refused' : 'unavailable', reason: messageOf(error) } as const;
    const attempts = reply.attempts + 1;
    const { nextAttemptAt } = settlementOf({ kind: 'card', queue: 'urgent', attempts }, outcome, clock());
    await save({ status: isOver ? 'failed' : 'owed', error: outcome.reason, attempts, nextAttemptAt });
    metrics.deliveries.inc({ channel, kind: 'reply', status: outcome.status });
    log.warn({ channel, target, ...outcome }, 'a reply was not delivered');
    return isOver;
  }
}

export async function sendReplies(round: Round, channel: ChatName): Promise<void> {
  const owed = await round.store.query((db) =>
    db
      .select()
      .from(replies)
      .where(and(isOwed, eq(replies.channel, channel)))
      .orderBy(replies.id)
      .limit(BATCH),
  );
  await forEachGroup(
    owed,
    ({ target }) => JSON.stringify(target),
    async (inOrder) => {
      for (const reply of inOrder) if (reply.nextAttemptAt > round.clock() || !(await sendOne(round, reply))) return;
    },
  );
}
