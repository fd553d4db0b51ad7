import type { Limit } from '@dod/channels';
import { targetOf } from './chats.ts';
import { messages } from './content/messages.ts';
import { digestText, INCIDENTS_IN_A_DIGEST } from './content/texts.ts';
import type { Batch, Parcel } from './lane.ts';
import type { Round } from './round.ts';

export interface Folding {
  title: 'pages' | 'news';
  limits: Limit[];
  /** How often the recipient is disturbed. A digest that takes several messages counts once. */
  pace: Limit;
  mentionsOf?(batches: Batch[]): Promise<string[]>;
}

/** Many incidents in few messages. A digest shows no plan, so it is never consent. */
export function fold(round: Round, recipient: string, batches: Batch[], folding: Folding): Parcel[] {
  const { language } = round.config;
  return Array.from({ length: Math.ceil(batches.length / INCIDENTS_IN_A_DIGEST) }, (_, index) => {
    const part = batches.slice(index * INCIDENTS_IN_A_DIGEST, (index + 1) * INCIDENTS_IN_A_DIGEST);
    return {
      rows: part.flat(),
      send: () =>
        round.call(index === 0 ? [...folding.limits, folding.pace] : folding.limits, async (signal) => {
          const incidents = part.map(([{ incident }]) => incident);
          const text = digestText(
            messages[folding.title](part.length)[language],
            incidents,
            `${round.publicUrl}/`,
            language,
          );
          const mentions = await folding.mentionsOf?.(part);
          await round.chat.client.sendText(targetOf(recipient), { text, mentions }, signal);
        }),
    };
  });
}
