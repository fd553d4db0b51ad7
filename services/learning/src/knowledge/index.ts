import { type SyncOutcome, syncKnowledge } from '@dod/events';
import { SECOND } from '@dod/runtime';
import pLimit from 'p-limit';
import type { Dependencies } from '../dependencies.ts';
import { confluenceSource } from './confluence.ts';
import { EMBEDDINGS, startEmbedding } from './embedding.ts';
import { builtInSource, folderSource } from './files.ts';
import { incidentSource } from './incidents.ts';
import { forgetOthers, type Occasion, syncSource } from './sync.ts';

const LOOK_EVERY = 5 * SECOND;

/** Keeps the index in step with its sources: at the start, at each one's interval, and when someone asks. */
export function startKnowledge(dependencies: Dependencies): void {
  const { config, bus, lifetime, redact } = dependencies;
  const { runbooks, confluence, embeddings } = config;
  const local = [
    builtInSource,
    ...runbooks.map((folder) => folderSource(folder, redact)),
    incidentSource(dependencies),
  ];
  const remote = confluence?.spaces.map((space) => confluenceSource(confluence, space, redact)) ?? [];
  const origins = [...[...local, ...remote].map(({ origin }) => origin), ...(embeddings ? [EMBEDDINGS] : [])];

  // A slow wiki holds up nothing else.
  const lanes = [local, remote].map((sources) => {
    const inTurn = pLimit(1);
    return (occasion: Occasion): Promise<SyncOutcome[]> =>
      inTurn(async () => {
        const outcomes: (SyncOutcome | undefined)[] = [];
        for (const source of sources) outcomes.push(await syncSource(dependencies, source, occasion));
        return outcomes.filter((outcome) => outcome !== undefined);
      });
  });

  for (const sync of lanes) {
    let isFirst = true;
    lifetime.every('sync knowledge', LOOK_EVERY, async () => {
      await sync({ force: isFirst, whole: false });
      if (isFirst && sync === lanes[0]) await forgetOthers(dependencies, origins);
      isFirst = false;
    });
  }
  bus.answerStreamed(lifetime, syncKnowledge, async (_input, { onEvent }) => {
    const items: SyncOutcome[] = [];
    for (const sync of lanes) items.push(...(await sync({ force: true, whole: true, onProgress: onEvent })));
    return { items };
  });
  if (embeddings) startEmbedding(dependencies, embeddings);
}
