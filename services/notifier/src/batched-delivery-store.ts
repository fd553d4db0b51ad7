// A delivery worker's reads and writes in Postgres. Concurrent deliveries share their SQL statements.
import { createBatcher } from '@dod/runtime';
import { applyIncidentSignals, type Delivery } from '@dod/store';
import { type DeliveryUpdate, finishDeliveryAttempt, markDelivered } from './delivery-queue.ts';
import type { Dependencies } from './dependencies.ts';
import { limitStoreConnections } from './limit-store-connections.ts';
import {
  type DigestData,
  type NotificationWithIncidentData,
  readDigestData,
  readManyNotifications,
} from './notification-data.ts';

export interface BatchedDeliveryStore {
  readIncidentData(notificationId: number): Promise<NotificationWithIncidentData>;
  readDigestData(digest: Delivery): Promise<DigestData>;
  /** `shownAutoRunPlanId` is the plan whose time to object starts if the message was delivered. */
  record(delivery: Delivery, update: DeliveryUpdate, shownAutoRunPlanId: string | undefined): Promise<void>;
}

export function createBatchedDeliveryStore(dependencies: Dependencies): BatchedDeliveryStore {
  const store = limitStoreConnections(dependencies.store);
  const delivered = createBatcher((all: Delivery[]) =>
    // Cards alone take one statement, which needs no transaction.
    all.some(({ kind }) => kind === 'page')
      ? store.transaction((tx) => markDelivered(tx, all))
      : store.query((db) => markDelivered({ db, now: dependencies.clock() }, all)),
  );
  return {
    readIncidentData: createBatcher((ids: number[]) => store.query((db) => readManyNotifications(db, ids))),
    readDigestData: (digest) => store.query((db) => readDigestData(db, digest)),
    record(delivery, update, planId) {
      if (update.status !== 'delivered' || delivery.kind === 'digest')
        return store.query((db) => finishDeliveryAttempt(db, delivery, update));
      if (planId === undefined) return delivered(delivery);
      return store.transaction(async (tx) => {
        await markDelivered(tx, [delivery]);
        await applyIncidentSignals(tx, delivery.incidentId, { type: 'plan_delivered', planId, at: tx.now });
      });
    },
  };
}
