// Answers what people write and click, in every chat. The service that owns each decision makes it.
import { answerChatQuestionTask, callbackReceived, continueRunDialogue, pagerdutyActed } from '@dod/events';
import { HOUR_MS, SECOND_MS, type StartedService } from '@dod/runtime';
import { createOnCallOverrideReader } from '@dod/store';
import { createOnCallLookup } from '@dod/teams';
import type { Dependencies } from './dependencies.ts';
import { deleteOldExchanges } from './exchanges.ts';
import { handleCallback } from './handle-callback.ts';
import { handlePagerdutyAction } from './pagerduty.ts';
import { answerQueuedQuestion } from './questions.ts';
import { postRunUpdates } from './runs/progress.ts';
import { handleTerminalMessage } from './runs/terminal-dialogue.ts';
import { reportUnattendedRuns } from './runs/unattended.ts';

const CONCURRENCY = 16;
const QUESTION_CONCURRENCY = 8;

export async function start(dependencies: Dependencies): Promise<StartedService> {
  const { config, bus, store, log, clock, lifetime } = dependencies;
  const context = { ...dependencies, duty: createOnCallLookup(config, clock, log, createOnCallOverrideReader(store)) };

  bus.subscribe(lifetime, callbackReceived, {
    concurrency: CONCURRENCY,
    each: (callback) => handleCallback(context, callback),
  });
  bus.subscribe(lifetime, pagerdutyActed, {
    concurrency: CONCURRENCY,
    each: (action) => handlePagerdutyAction(dependencies, action),
  });
  bus.subscribe(lifetime, answerChatQuestionTask, {
    concurrency: QUESTION_CONCURRENCY,
    each: (queued) => answerQueuedQuestion(dependencies, queued),
  });
  bus.answer(lifetime, continueRunDialogue, (request) => handleTerminalMessage(dependencies, request));
  lifetime.every('tell of runs', SECOND_MS, () => postRunUpdates(dependencies));
  lifetime.every('find unwatched runs', 2 * SECOND_MS, () => reportUnattendedRuns(dependencies));
  lifetime.every('forget old exchanges', HOUR_MS, () => deleteOldExchanges(dependencies));
  return {};
}
