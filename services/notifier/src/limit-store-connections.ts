import type { Store } from '@dod/store';
import pLimit from 'p-limit';

const CONNECTIONS = 2;

/** The store, held to a few connections, so that a backlog cannot use up the pool that all services in a process share. */
export function limitStoreConnections(store: Store): Store {
  const inTurn = pLimit(CONNECTIONS);
  return {
    ...store,
    query: (statements) => inTurn(() => store.query(statements)),
    transaction: (statements) => inTurn(() => store.transaction(statements)),
  };
}
