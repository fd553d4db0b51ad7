// A schema takes its error message as one string, so the message's other languages are remembered here.
import type { Text } from './localized-text.ts';

const messagesByEnglish = new Map<string, Text>();

/** Returns the English, to be given to the schema. */
export function defineSchemaMessage(message: Text): string {
  messagesByEnglish.set(message.en, message);
  return message.en;
}

export const findSchemaMessage = (english: string): Text | undefined => messagesByEnglish.get(english);
