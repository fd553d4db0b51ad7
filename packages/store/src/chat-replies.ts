import { chatReplyPendingTask } from '@dod/events';
import { type ChatName, type ChatRecipient, type ReplyCard, replies } from './schema/index.ts';
import type { Tx } from './transaction.ts';

export interface ChatReply {
  /** A second reply with the same key is dropped. */
  key: string;
  channel: ChatName;
  target: ChatRecipient;
  threadId?: string | null;
  /** Shown as it is: it can mention nobody, and holds no markup. A long one is split. */
  text: string;
  card?: ReplyCard;
}

/** The notifier sends it once the transaction commits. Replies to one target arrive in order. */
export async function queueChatReply(tx: Tx, reply: ChatReply): Promise<void> {
  await tx.db
    .insert(replies)
    .values({ ...reply, createdAt: tx.now, nextAttemptAt: tx.now })
    .onConflictDoNothing();
  tx.emit(chatReplyPendingTask, 'critical', {});
}
