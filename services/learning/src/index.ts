// Learns from incidents and keeps the knowledge base in sync. It all runs in the background, off the alert path.

import { learns } from '@dod/config';
import { reviewDraft } from '@dod/events';
import { HOUR, SECOND, type Service } from '@dod/runtime';
import { sql } from 'drizzle-orm';
import { askWhatHappened } from './asking.ts';
import type { Dependencies } from './dependencies.ts';
import { review } from './drafts/review.ts';
import { writeDrafts } from './drafts/write.ts';
import { startKnowledge } from './knowledge/index.ts';
import { proposeTunings } from './tuning.ts';

const SWEEP = 2 * SECOND;
/** A job pauses this many seconds for each second that it ran beyond the poll interval, which bounds its load. */
const REST = 9;

/** Runs `work` each hour, and when a person has given feedback or resolved an incident. */
function onNews({ store, clock, lifetime }: Dependencies, name: string, work: () => Promise<void>): void {
  let seen = '';
  let restUntil = 0;
  lifetime.every(name, SWEEP, async () => {
    const began = performance.now();
    if (began < restUntil) return;
    const { rows } = await store.query((db) =>
      db.execute(
        sql`select (select max(id) from feedback), (select max(ended_at) from incidents where resolution = 'person') as ended`,
      ),
    );
    const news = JSON.stringify([rows, Math.floor(clock().getTime() / HOUR)]);
    if (news === seen) return;
    await work();
    seen = news;
    restUntil = performance.now() + REST * (performance.now() - began - SWEEP);
  });
}

export async function start(dependencies: Dependencies): Promise<Service> {
  const { bus, config, lifetime } = dependencies;
  bus.answer(lifetime, reviewDraft, (request) => review(dependencies, request));
  if (learns(config, 'feedback')) {
    lifetime.every('ask what happened', SWEEP, () => askWhatHappened(dependencies));
    onNews(dependencies, 'propose tunings', () => proposeTunings(dependencies));
  }
  if (learns(config, 'drafts')) onNews(dependencies, 'write drafts', () => writeDrafts(dependencies));
  startKnowledge(dependencies);
  return {};
}
