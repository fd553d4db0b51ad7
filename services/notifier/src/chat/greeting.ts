import type { Joining } from '@dod/channels';
import { sendReply } from '@dod/store';
import type { Dependencies } from '../dependencies.ts';
import { WORDS } from './content/wording.ts';

/** The configuration needs a group's id, which SeaTalk shows to nobody but the bot. */
export function greet({ store, config }: Dependencies, { channel, key, chatId }: Joining): Promise<void> {
  const text = WORDS[config.language].greeting(chatId);
  return store.transaction((tx) =>
    sendReply(tx, { key: `${channel}:${key}`, channel, target: { group: chatId }, text }),
  );
}
