// Learns from incidents and keeps the knowledge base in sync. It all runs in the background, off the alert path.

import { isLearningEnabled } from '@dod/config';
import { reviewDraftRequest } from '@dod/events';
import { createDraftWriter } from '@dod/reasoning';
import { HOUR_MS, SECOND_MS, type StartedService } from '@dod/runtime';
import { sql } from 'drizzle-orm';
import { askResolversForCauseAndFix } from './ask-what-happened.ts';
import type { Dependencies } from './dependencies.ts';
import { generateKnowledgeAndSopDrafts } from './drafts/generate.ts';
import { applyDraftReview } from './drafts/review.ts';
import { startKnowledgeSync } from './knowledge/index.ts';
import { proposeRiskThresholdTunings } from './propose-risk-thresholds.ts';
import { deleteOldDrafts, removeDocumentsOfDeletedIncidents } from './retention.ts';

const POLL_MS = 2 * SECOND_MS;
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
    const news = JSON.stringify([rows, Math.floor(clock().getTime() / HOUR_MS)]);
    if (news === seen) return;
    await work();
    seen = news;
    pausedUntil = performance.now() + PAUSE_FACTOR * (performance.now() - began - POLL_MS);
  });
}

export async function start(dependencies: Dependencies): Promise<StartedService> {
  const { bus, config, lifetime, models } = dependencies;
  const writeDraft = models && createDraftWriter({ ...dependencies, models });
  bus.answer(lifetime, reviewDraftRequest, (request) => applyDraftReview(dependencies, request));
  if (isLearningEnabled(config, 'feedback')) {
    lifetime.every('ask what happened', POLL_MS, () => askResolversForCauseAndFix(dependencies));
    runOnFeedback(dependencies, 'propose tunings', () => proposeRiskThresholdTunings(dependencies));
  }
  if (isLearningEnabled(config, 'drafts'))
    runOnFeedback(dependencies, 'write drafts', () => generateKnowledgeAndSopDrafts(dependencies, writeDraft));
  startKnowledgeSync(dependencies);
  lifetime.every('retention of drafts', HOUR_MS, () => deleteOldDrafts(dependencies));
  lifetime.every('retention of documents', HOUR_MS, () => removeDocumentsOfDeletedIncidents(dependencies));
  return {};
}
