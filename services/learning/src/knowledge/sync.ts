import type { KnowledgeSyncOutcome, KnowledgeSyncProgress } from '@dod/events';
import { batchDocuments } from '@dod/knowledge';
import { removeDocuments, saveDocuments } from '@dod/knowledge/postgres';
import { errorMessage } from '@dod/runtime';
import { equalsAnySql, knowledgeDocuments, knowledgeSyncs } from '@dod/store';
import { and, eq, not, or, sql } from 'drizzle-orm';
import type { Dependencies } from '../dependencies.ts';
import type { KnowledgeSource } from './knowledge-source.ts';

const REMOVED_AT_ONCE = 500;
const PROBLEMS_KEPT = 50;

export interface KnowledgeSyncOptions {
  /** Sync it even if it is not due. */
  force: boolean;
  /** Read all of it, and not only what changed since the last sync. */
  whole: boolean;
  onProgress?: (progress: KnowledgeSyncProgress) => void;
}

/** Claims the sync. Of all replicas, only the one whose update succeeds gets a row back. */
async function claim(
  { store, clock }: Dependencies,
  { origin, interval }: KnowledgeSource,
  force: boolean,
): Promise<{ syncedAt: Date | null } | undefined> {
  const triedAt = clock();
  const isDue = force ? sql`true` : sql`${knowledgeSyncs.triedAt} <= ${new Date(triedAt.getTime() - interval)}`;
  const [claimed] = await store.query((db) =>
    db
      .insert(knowledgeSyncs)
      .values({ origin, triedAt, problems: [] })
      .onConflictDoUpdate({ target: knowledgeSyncs.origin, set: { triedAt }, setWhere: isDue })
      .returning(),
  );
  return claimed;
}

async function remove({ store }: Dependencies, ids: string[]): Promise<number> {
  let removed = 0;
  for (let from = 0; from < ids.length; from += REMOVED_AT_ONCE)
    removed += await store.transaction((tx) => removeDocuments(tx, ids.slice(from, from + REMOVED_AT_ONCE)));
  return removed;
}

/** Undefined if it is not due. Each document is replaced in one step, and deletions come last. */
export async function syncKnowledgeSource(
  dependencies: Dependencies,
  source: KnowledgeSource,
  { force, whole, onProgress }: KnowledgeSyncOptions,
): Promise<KnowledgeSyncOutcome | undefined> {
  const { store, clock, log, redact, lifetime } = dependencies;
  const { origin } = source;
  const claimed = await claim(dependencies, source, force);
  if (!claimed) return undefined;
  const outcome: KnowledgeSyncOutcome = { origin, indexed: 0, removed: 0, problems: [] };
  let syncedAt: Date | null = clock();
  try {
    const columns = {
      id: knowledgeDocuments.id,
      source: knowledgeDocuments.source,
      version: knowledgeDocuments.version,
    };
    const isFromSource = eq(knowledgeDocuments.origin, origin);
    onProgress?.({ origin, stage: 'reading', done: 0 });
    const { records, gone, problems } = await source.read({
      listIndexed: () => store.query((db) => db.select(columns).from(knowledgeDocuments).where(isFromSource)),
      since: (!whole && claimed.syncedAt) || undefined,
      signal: lifetime.signal,
      onRead: (done) => onProgress?.({ origin, stage: 'reading', done }),
    });
    let done = 0;
    for await (const batch of batchDocuments(records, ({ document }) => document.text.length)) {
      lifetime.signal.throwIfAborted();
      outcome.indexed += (await store.transaction((tx) => saveDocuments(tx, batch))).length;
      done += batch.length;
      onProgress?.({ origin, stage: 'indexing', done, total: records.length });
    }
    outcome.removed = await remove(dependencies, gone);
    outcome.problems = problems.slice(0, PROBLEMS_KEPT);
  } catch (error) {
    lifetime.signal.throwIfAborted();
    outcome.problems = [redact(errorMessage(error))];
    syncedAt = claimed.syncedAt;
  }
  const { problems, indexed, removed } = outcome;
  await store.query((db) =>
    db.update(knowledgeSyncs).set({ syncedAt, problems }).where(eq(knowledgeSyncs.origin, origin)),
  );
  if (problems.length > 0) log.warn(outcome, 'could not read all of a knowledge source');
  else if (indexed + removed > 0) log.debug(outcome, 'synced a knowledge source');
  return outcome;
}

/** A folder or a space that is no longer configured is no longer searched. */
export async function removeUnconfiguredSources(dependencies: Dependencies, origins: string[]): Promise<void> {
  const { store } = dependencies;
  const { id, origin } = knowledgeDocuments;
  const wasSynced = or(sql`${origin} like 'folder:%'`, sql`${origin} like 'confluence:%'`);
  const isUnconfigured = and(wasSynced, not(equalsAnySql(origin, origins)));
  const rows = await store.query((db) => db.select({ id }).from(knowledgeDocuments).where(isUnconfigured));
  const ids = rows.map((row) => row.id);
  await remove(dependencies, ids);
  await store.query((db) => db.delete(knowledgeSyncs).where(not(equalsAnySql(knowledgeSyncs.origin, origins))));
}
