// Learns from incidents and keeps the knowledge base in sync. It all runs in the background, off the alert path.

import { isLearningEnabled } from '@dod/config';
import { reviewDraft } from '@dod/events';
import { HOUR, SECOND, type Service } from '@dod/runtime';
import { sql } from 'drizzle-orm';
import { askWhatHappened } from './ask-what-happened.ts';
import type { Dependencies } from './dependencies.ts';
import { generateDrafts } from './drafts/generate.ts';
import { applyDraftReview } from './drafts/review.ts';
import { startKnowledgeSync } from './knowledge/index.ts';
import { proposeTunings } from './tuning.ts';

const POLL_MS = 2 * SECOND;
/** A job pauses this many seconds for each second that it ran beyond the poll interval, which bounds its load. */
const PAUSE_FACTOR = 9;

/** Runs `work` each hour, and when a person has given feedback or resolved an incident. */
function runOnFeedback({ store, clock, lifetime }: Dependencies, name: string, work: () => Promise<void>): void {
  let seen = '';
  let pausedUntil = 0;
  lifetime.every(name, POLL_MS, async () => {
    const began = performance.now();
    if (began < pausedUntil) return;
    const { rows } = await store.query((db) =>
      db.execute(
        sql`select (select max(id) from feedback), (select max(ended_at) from incidents where resolution = 'person') as ended`,
      ),
    );
    const news = JSON.stringify([rows, Math.floor(clock().getTime() / HOUR)]);
    if (news === seen) return;
    await work();
    seen = news;
    pausedUntil = performance.now() + PAUSE_FACTOR * (performance.now() - began - POLL_MS);
  });
}

export async function start(dependencies: Dependencies): Promise<Service> {
  const { bus, config, lifetime } = dependencies;
  bus.answer(lifetime, reviewDraft, (request) => applyDraftReview(dependencies, request));
  if (isLearningEnabled(config, 'feedback')) {
    lifetime.every('ask what happened', POLL_MS, () => askWhatHappened(dependencies));
    runOnFeedback(dependencies, 'propose tunings', () => proposeTunings(dependencies));
  }
  if (isLearningEnabled(config, 'drafts'))
    runOnFeedback(dependencies, 'write drafts', () => generateDrafts(dependencies));
  startKnowledgeSync(dependencies);
  return {};
}
