import type { BotJoinedGroupCallback } from '@dod/channels';
import { queueChatReply } from '@dod/store';
import type { Dependencies } from '../dependencies.ts';
import { messages } from './content/messages.ts';

/** The configuration needs a group's id, which SeaTalk shows to nobody but the bot. */
export function greetNewGroup(
  { store, config }: Dependencies,
  { channel, key, chatId }: BotJoinedGroupCallback,
): Promise<void> {
  const text = messages.greeting(chatId)[config.language];
  return store.transaction((tx) =>
    queueChatReply(tx, { key: `${channel}:${key}`, channel, target: { group: chatId }, text }),
  );
}
