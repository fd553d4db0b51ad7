import { type KnowledgeSyncOutcome, syncKnowledgeRequest } from '@dod/events';
import { SECOND_MS } from '@dod/runtime';
import pLimit from 'p-limit';
import type { Dependencies } from '../dependencies.ts';
import { createConfluenceKnowledgeSource } from './confluence-source.ts';
import { EMBEDDINGS_SYNC_ORIGIN, startEmbeddingJob } from './embedding-job.ts';
import { builtInKnowledgeSource, createFolderKnowledgeSource } from './file-sources.ts';
import { createIncidentKnowledgeSource } from './incident-source.ts';
import { type KnowledgeSyncOptions, removeUnconfiguredSources, syncKnowledgeSource } from './sync.ts';

const POLL_MS = 5 * SECOND_MS;

/** Keeps the index in step with its sources: at the start, at each one's interval, and when someone asks. */
export function startKnowledgeSync(dependencies: Dependencies): void {
  const { config, bus, lifetime, redact } = dependencies;
  const { runbooks, confluence, embeddings } = config;
  const local = [
    builtInKnowledgeSource,
    ...runbooks.map((folder) => createFolderKnowledgeSource(folder, redact)),
    createIncidentKnowledgeSource(dependencies),
  ];
  const remote = confluence?.spaces.map((space) => createConfluenceKnowledgeSource(confluence, space, redact)) ?? [];
  const origins = [
    ...[...local, ...remote].map(({ origin }) => origin),
    ...(embeddings ? [EMBEDDINGS_SYNC_ORIGIN] : []),
  ];

  // A slow wiki holds up nothing else.
  const syncQueues = [local, remote].map((sources) => {
    const inTurn = pLimit(1);
    return (options: KnowledgeSyncOptions): Promise<KnowledgeSyncOutcome[]> =>
      inTurn(async () => {
        const outcomes: (KnowledgeSyncOutcome | undefined)[] = [];
        for (const source of sources) outcomes.push(await syncKnowledgeSource(dependencies, source, options));
        return outcomes.filter((outcome) => outcome !== undefined);
      });
  });

  for (const sync of syncQueues) {
    let isFirst = true;
    lifetime.every('sync knowledge', POLL_MS, async () => {
      await sync({ force: isFirst, whole: false });
      if (isFirst && sync === syncQueues[0]) await removeUnconfiguredSources(dependencies, origins);
      isFirst = false;
    });
  }
  bus.answerStreamed(lifetime, syncKnowledgeRequest, async (_input, { onEvent }) => {
    const items: KnowledgeSyncOutcome[] = [];
    for (const sync of syncQueues) items.push(...(await sync({ force: true, whole: true, onProgress: onEvent })));
    return { items };
  });
  if (embeddings) startEmbeddingJob(dependencies, embeddings);
}
