import type { RateLimit } from '@dod/channels';
import { messages } from './content/messages.ts';
import { formatDigest, MAX_INCIDENTS_PER_DIGEST } from './content/plain-text.ts';
import type { OutgoingMessage, RecipientIncidentBacklog, RecipientSendRound } from './send-queue.ts';

export interface DigestOptions {
  title: 'pages' | 'news';
  limits: RateLimit[];
  /** How often the recipient is disturbed. A digest that takes several messages counts once. */
  pace: RateLimit;
  listMentions?(backlogs: RecipientIncidentBacklog[]): Promise<string[]>;
}

/** Packs many incidents into few messages. A digest shows no plan, so it never starts a plan's time to object. */
export function buildDigestMessages(
  round: RecipientSendRound,
  backlogs: RecipientIncidentBacklog[],
  options: DigestOptions,
): OutgoingMessage[] {
  const { language } = round.config;
  return Array.from({ length: Math.ceil(backlogs.length / MAX_INCIDENTS_PER_DIGEST) }, (_, index) => {
    const part = backlogs.slice(index * MAX_INCIDENTS_PER_DIGEST, (index + 1) * MAX_INCIDENTS_PER_DIGEST);
    return {
      rows: part.flat(),
      send: () =>
        round.call(index === 0 ? [...options.limits, options.pace] : options.limits, async (signal) => {
          const incidents = part.map(([{ incident }]) => incident);
          const title = messages[options.title](part.length)[language];
          const text = formatDigest(title, incidents, `${round.publicUrl}/`, language);
          const mentions = await options.listMentions?.(part);
          await round.chat.client.sendText(round.to, { text, mentions }, signal);
        }),
    };
  });
}
