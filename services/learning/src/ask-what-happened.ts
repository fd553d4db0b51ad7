// Asks a person who resolved an incident for its real cause and fix, while they still remember them.
import { MINUTE_MS } from '@dod/runtime';
import { cards, feedback, incidents, queueChatReply, replies } from '@dod/store';
import { and, desc, eq, gt, isNull, sql } from 'drizzle-orm';
import type { Dependencies } from './dependencies.ts';
import { askWhatHappenedMessage } from './messages.ts';

/** An incident that was resolved longer ago than this is not asked about. */
const RECENT_MS = 30 * MINUTE_MS;
/** Someone who clears up after a storm is not asked about each incident. */
const MAX_ASKS_PER_CHAT = 5;

/** Asks once for each incident, under its card: in a group where there is one. */
export async function askResolversForCauseAndFix({ store, clock, config }: Dependencies): Promise<void> {
  const fresh = await store.query((db) =>
    db
      .selectDistinctOn([incidents.endedAt, incidents.id], {
        card: cards,
        isAsked: sql<boolean>`exists (select from ${replies} where key = 'account ' || ${incidents.id})`,
        hasFeedback: sql<boolean>`exists (select from ${feedback} where incident_id = ${incidents.id} and actual_resolution is not null)`,
      })
      .from(incidents)
      .innerJoin(cards, eq(cards.incidentId, incidents.id))
      .where(
        and(
          sql`${incidents.resolution} = 'person'`,
          gt(incidents.endedAt, new Date(clock().getTime() - RECENT_MS)),
          eq(incidents.state, 'RESOLVED'),
          isNull(incidents.parentId),
        ),
      )
      .orderBy(desc(incidents.endedAt), incidents.id, cards.isDirect, desc(cards.createdAt)),
  );
  const askedIn = new Map<string, number>();
  for (const { card, isAsked, hasFeedback } of fresh.toSorted(
    (one, other) => Number(other.isAsked) - Number(one.isAsked),
  )) {
    const { channel, chatId, threadId, incidentId, isDirect } = card;
    const asked = askedIn.get(chatId) ?? 0;
    if (!isAsked && (hasFeedback || asked >= MAX_ASKS_PER_CHAT)) continue;
    askedIn.set(chatId, asked + 1);
    if (isAsked) continue;
    const target = isDirect ? { user: chatId } : { group: chatId };
    const text = askWhatHappenedMessage(incidentId)[config.language];
    await store.transaction((tx) =>
      queueChatReply(tx, { key: `account ${incidentId}`, channel, target, threadId, text }),
    );
  }
}
