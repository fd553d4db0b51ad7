// SeaTalk lists the bots that a post mentions without saying which is ours, so we learn our id from mention events.
import type { ChatCallback, IncomingChatMessage } from '@dod/channels';
import { Outage, SECOND_MS } from '@dod/runtime';
import { readSetting, writeSetting } from '@dod/store';
import type { Dependencies } from './dependencies.ts';

/** The mention event of a post in a thread may come after its thread event. */
const MENTION_GRACE = 3 * SECOND_MS;

/** Returns undefined for a post to another bot. While our own id is unknown, the post counts as unaddressed. */
export async function dropIfForAnotherBot(
  { store, clock }: Dependencies,
  callback: ChatCallback,
): Promise<ChatCallback | undefined> {
  if (callback.kind !== 'message' || callback.isDirect) return callback;
  const [first, another] = callback.bots;
  if (first === undefined) return callback;
  if (callback.isAddressed) {
    if (first && another === undefined) await store.query((db) => writeSetting(db, 'seatalkBot', { id: first }));
    return callback;
  }
  const own = await store.query((db) => readSetting(db, 'seatalkBot'));
  if (own) return callback.bots.includes(own.id) ? { ...callback, isAddressed: true } : undefined;
  if (Math.abs(clock().getTime() - callback.sentAt) < MENTION_GRACE)
    throw new Outage('It is not known yet which bot the post mentions.');
  return callback;
}

/** A command in such a post must not run, because it may be meant for someone else. */
export function mayBeForAnotherBot({ isAddressed, bots, text }: IncomingChatMessage): boolean {
  return !isAddressed && (bots.length > 0 || text.trimStart().startsWith('@'));
}
