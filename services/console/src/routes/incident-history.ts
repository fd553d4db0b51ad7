// An incident's history and the notifications that announced it. Either may run to many thousands of entries.
import { groupBy } from '@dod/runtime';
import { type Db, deliveries, history, notifications } from '@dod/store';
import { and, between, desc, eq, gte, inArray, or, type SQL, sql } from 'drizzle-orm';
import type * as z from 'zod';
import {
  MAX_PAGE_SIZE,
  mergePageSlices,
  orderByNumber,
  type Page,
  type paginationQuerySchema,
  pickColumns,
  readPageSlice,
} from '../pagination.ts';
import * as schemas from '../schemas/incident.ts';

type Detail = z.infer<typeof schemas.incidentDetailSchema>;
type Paging = z.infer<typeof paginationQuerySchema>;
export type HistoryExtent = 'latest' | 'all';

const ofIncident = (id: string): SQL => eq(history.incidentId, id);

function readEntries(db: Db, where: SQL | undefined): Promise<Detail['history']> {
  return db
    .select(pickColumns(history, schemas.historyEntrySchema))
    .from(history)
    .where(where)
    .orderBy(history.version);
}

async function readEntryPage(db: Db, id: string, paging: Paging): Promise<Page<Detail['history'][number]>> {
  const listing = {
    table: history,
    shape: schemas.historyEntrySchema,
    where: [ofIncident(id)],
    order: orderByNumber(history.version),
  };
  return mergePageSlices([await readPageSlice(db, listing, paging)], paging.limit);
}

async function readNotifications(db: Db, id: string, which?: SQL): Promise<Detail['notifications']> {
  const rows = await db
    .select({
      notification: pickColumns(notifications, schemas.notificationSchema),
      delivery: pickColumns(deliveries, schemas.notificationDeliverySchema),
    })
    .from(notifications)
    .leftJoin(deliveries, and(eq(deliveries.incidentId, id), eq(deliveries.notificationId, notifications.id)))
    .where(and(eq(notifications.incidentId, id), which))
    .orderBy(notifications.version, deliveries.id);
  const byId = new Map<number, Detail['notifications'][number]>();
  for (const { notification, delivery } of rows) {
    const entry = byId.get(notification.id) ?? { ...notification, deliveries: [] };
    if (delivery) entry.deliveries.push(delivery);
    byId.set(notification.id, entry);
  }
  return [...byId.values()];
}

/** The part of an incident's detail that grows with its history, the oldest first. */
export async function readLatestHistory(
  db: Db,
  id: string,
  extent: HistoryExtent,
): Promise<Pick<Detail, 'history' | 'historyTotal' | 'historyNext' | 'notifications'>> {
  if (extent === 'all') {
    const entries = await readEntries(db, ofIncident(id));
    return {
      history: entries,
      historyTotal: entries.length,
      historyNext: null,
      notifications: await readNotifications(db, id),
    };
  }
  const { items, total, next } = await readEntryPage(db, id, { limit: MAX_PAGE_SIZE });
  // Repeated pages add notifications and no history, so they need a limit of their own.
  const latest = db
    .select({ id: notifications.id })
    .from(notifications)
    .where(and(eq(notifications.incidentId, id), gte(notifications.version, Number(next))))
    .orderBy(desc(notifications.version), desc(notifications.id))
    .limit(MAX_PAGE_SIZE);
  return {
    history: items.toReversed(),
    historyTotal: total,
    historyNext: next,
    notifications: await readNotifications(db, id, inArray(notifications.id, latest)),
  };
}

/** One page of the history, the newest first. */
export async function readHistoryPage(
  db: Db,
  id: string,
  paging: Paging,
): Promise<Page<z.infer<typeof schemas.announcedHistoryEntrySchema>>> {
  const page = await readEntryPage(db, id, paging);
  const [oldest, newest] = [page.items.at(-1)?.version ?? 0, page.items[0]?.version ?? 0];
  const sent = groupBy(
    await readNotifications(db, id, between(notifications.version, oldest, newest)),
    ({ version }) => version,
  );
  return { ...page, items: page.items.map((entry) => ({ ...entry, notifications: sent.get(entry.version) ?? [] })) };
}

/** The entries that begin or end an episode. */
export function readEpisodeBoundaries(db: Db, id: string): Promise<Detail['history']> {
  const isEnd = and(inArray(history.to, ['RESOLVED', 'CLOSED']), sql`${history.from} is distinct from ${history.to}`);
  return readEntries(db, and(ofIncident(id), or(eq(history.event, 'reopen'), isEnd)));
}
