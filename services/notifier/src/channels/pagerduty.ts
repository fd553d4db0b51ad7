// Pages open alerts in PagerDuty. Later notifications add the diagnosis to them, acknowledge them and resolve them.
import { createHash } from 'node:crypto';
import { createRateLimit, type IncidentHistoryEntry, type SentPage, truncate } from '@dod/channels';
import { type HttpResponse, MINUTE_MS, SECOND_MS, sendRequest } from '@dod/runtime';
import { type Db, type Delivery, deliveries, history, notifications } from '@dod/store';
import { and, eq, lte } from 'drizzle-orm';
import * as z from 'zod';
import { createRateLimiter, reserveHalfForPages } from '../chat/rate-limiter.ts';
import type { Dependencies } from '../dependencies.ts';
import { limitStoreConnections } from '../limit-store-connections.ts';
import { matchesSubscription, type NotificationChannel, type SendOutcome, toSendOutcome } from './channel.ts';
import { buildPagerdutyTriggerFields, listPagerdutyEvents } from './pagerduty-events.ts';

const OVER_LIMIT: SendOutcome = {
  status: 'unavailable',
  reason: "It waits for PagerDuty's limit of 120 events a minute.",
  retryAfterMs: 5 * SECOND_MS,
};
const answer = z.object({ status: z.string(), errors: z.array(z.string()).default([]) });

async function readPaging(db: Db, delivery: Delivery): Promise<{ pages: SentPage[]; events: IncidentHistoryEntry[] }> {
  const { incidentId, channel, notificationId } = delivery;
  const isGiven = and(eq(deliveries.incidentId, incidentId), eq(deliveries.channel, channel));
  const pages = await db
    .select({
      incidentId: notifications.incidentId,
      version: notifications.version,
      createdAt: notifications.createdAt,
    })
    .from(deliveries)
    .innerJoin(notifications, eq(notifications.id, deliveries.notificationId))
    .where(and(isGiven, eq(deliveries.kind, 'page'), lte(deliveries.notificationId, notificationId)))
    .orderBy(notifications.id);
  if (pages.length === 0) return { pages, events: [] };
  const columns = { version: history.version, event: history.event, to: history.to };
  return { pages, events: await db.select(columns).from(history).where(eq(history.incidentId, incidentId)) };
}

function readOutcome(response: HttpResponse, routingKey: string, now: Date): SendOutcome {
  const { status, errors = [] } = answer.safeParse(response.json()).data ?? {};
  if (response.ok && status !== 'success')
    return { status: 'unavailable', reason: 'The answer is not from the Events API of PagerDuty. Check base_url.' };
  const outcome = toSendOutcome('PagerDuty', response, now);
  if (outcome.status === 'delivered' || errors.length === 0) return outcome;
  return { ...outcome, reason: `${outcome.reason} ${truncate(errors.join('; ').replaceAll(routingKey, '…'), 300)}` };
}

export function createPagerdutyChannels({ config, clock, store: pool }: Dependencies): NotificationChannel[] {
  return config.pagerduty.map(
    ({ name, routing_key: routingKey, base_url: url, teams, fallback }): NotificationChannel => {
      const store = limitStoreConnections(pool);
      const rateLimiter = createRateLimiter('pagerduty', store, clock);
      // The limit is for each routing key, and its name is stored.
      const limits = [createRateLimit(createHash('sha256').update(routingKey).digest('hex'), 120, MINUTE_MS, 0.5)];
      return {
        name,
        fallback,
        followsPages: true,
        accepts: (notification) => matchesSubscription(config, { kinds: [notification.kind], teams }, notification),
        async send(message, signal, delivery) {
          if (message.kind === 'digest') return { status: 'skipped' };
          const { pages, events: past } = await store.query((db) => readPaging(db, delivery));
          const events = listPagerdutyEvents(message, pages, past, fallback);
          if (events.length === 0) return { status: 'skipped' };
          for (const event of events) {
            if (!(await rateLimiter.tryAcquire(message.kind === 'page' ? limits : reserveHalfForPages(limits))))
              return OVER_LIMIT;
            const alert = event.event_action === 'trigger' && buildPagerdutyTriggerFields(message, config);
            const json = { routing_key: routingKey, ...event, ...alert };
            const outcome = readOutcome(
              await sendRequest({ url, path: '/v2/enqueue', json, signal }),
              routingKey,
              clock(),
            );
            if (outcome.status !== 'delivered') return outcome;
          }
          return { status: 'delivered' };
        },
      };
    },
  );
}
