// A courier's dealings with Postgres. Messages that are on their way together share their statements.
import { batched } from '@dod/runtime';
import { changeIncident, type Delivery } from '@dod/store';
import { withFewConnections } from './connections.ts';
import type { Dependencies } from './dependencies.ts';
import { type CardFacts, type DigestFacts, readAllCardFacts, readDigestFacts } from './facts.ts';
import { markDelivered, type Settlement, settle } from './queue.ts';

export interface Ledger {
  cardFacts(notificationId: number): Promise<CardFacts>;
  digestFacts(digest: Delivery): Promise<DigestFacts>;
  /** `consentTo` is the plan whose time to object starts if the message was delivered. */
  record(delivery: Delivery, settlement: Settlement, consentTo: string | undefined): Promise<void>;
}

export function createLedger(dependencies: Dependencies): Ledger {
  const store = withFewConnections(dependencies.store);
  const delivered = batched((all: Delivery[]) => store.transaction((tx) => markDelivered(tx, all)));
  return {
    cardFacts: batched((ids: number[]) => store.query((db) => readAllCardFacts(db, ids))),
    digestFacts: (digest) => store.query((db) => readDigestFacts(db, digest)),
    record(delivery, settlement, planId) {
      if (settlement.status !== 'delivered' || delivery.kind === 'digest')
        return store.query((db) => settle(db, delivery, settlement));
      if (planId === undefined) return delivered(delivery);
      return store.transaction(async (tx) => {
        await markDelivered(tx, [delivery]);
        await changeIncident(tx, delivery.incidentId, { type: 'plan_delivered', planId, at: tx.now });
      });
    },
  };
}
