import { Refusal } from '@dod/runtime';
import type { Store } from './store.ts';
import type { AuditEntry } from './transaction.ts';

/** Runs a person's request. If it is refused, its transaction is gone, so the refusal is audited in one of its own. */
export async function runAndAuditRefusal<T>(store: Store, entry: AuditEntry, request: () => Promise<T>): Promise<T> {
  try {
    return await request();
  } catch (error) {
    if (error instanceof Refusal) {
      await store.transaction(async (tx) =>
        tx.audit({ ...entry, result: 'refused', details: { ...entry.details, refusal: error.message } }),
      );
    }
    throw error;
  }
}
