import { replyOwed } from '@dod/events';
import { type ChatName, type ReplyCard, replies, type Target } from './schema/index.ts';
import type { Tx } from './transaction.ts';

export interface Reply {
  /** A second reply with the same key is dropped. */
  key: string;
  channel: ChatName;
  target: Target;
  threadId?: string | null;
  /** Shown as it is: it can mention nobody, and holds no markup. A long one is split. */
  text: string;
  card?: ReplyCard;
}

/** The notifier sends it once the transaction commits. Replies to one target arrive in order. */
export async function sendReply(tx: Tx, reply: Reply): Promise<void> {
  await tx.db
    .insert(replies)
    .values({ ...reply, createdAt: tx.now, nextAttemptAt: tx.now })
    .onConflictDoNothing();
  tx.emit(replyOwed, 'critical', {});
}
