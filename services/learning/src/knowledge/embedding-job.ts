import type { EmbeddingsConfig } from '@dod/config';
import { embedNextChunks, prepareVectorTable } from '@dod/knowledge/postgres';
import { errorMessage, MINUTE_MS, SECOND_MS } from '@dod/runtime';
import { knowledgeSyncs } from '@dod/store';
import type { Dependencies } from '../dependencies.ts';

export const EMBEDDINGS_SYNC_ORIGIN = 'embeddings';

/** Vectors follow the text in the background, so a slow or absent server delays no indexing. */
export function startEmbeddingJob({ store, clock, lifetime, log }: Dependencies, config: EmbeddingsConfig): void {
  let isPrepared = false;
  let restUntil = 0;
  lifetime.every('embed passages', 2 * SECOND_MS, async () => {
    const triedAt = clock();
    if (triedAt.getTime() < restUntil) return false;
    const problems: string[] = [];
    let isMore = false;
    try {
      if (!isPrepared) await prepareVectorTable(store, config, lifetime.signal);
      isPrepared = true;
      isMore = await embedNextChunks(store, config, lifetime.signal);
    } catch (error) {
      lifetime.signal.throwIfAborted();
      problems.push(errorMessage(error));
      log.warn({ reason: problems[0] }, 'cannot embed passages');
      restUntil = triedAt.getTime() + MINUTE_MS;
    }
    const set = { triedAt, problems, ...(!isMore && problems.length === 0 && { syncedAt: triedAt }) };
    await store.query((db) =>
      db
        .insert(knowledgeSyncs)
        .values({ origin: EMBEDDINGS_SYNC_ORIGIN, ...set })
        .onConflictDoUpdate({ target: knowledgeSyncs.origin, set }),
    );
    return isMore;
  });
}
