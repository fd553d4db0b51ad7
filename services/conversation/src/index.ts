// Answers what people write and click, in every chat. The service that owns each decision makes it.
import {
  answerChatQuestionTask,
  chatCallbackReceivedTask,
  continueRunDialogueRequest,
  executeTypedCommandRequest,
  pagerdutyActionReceivedTask,
  writeRunNotesRequest,
} from '@dod/events';
import { HOUR_MS, SECOND_MS, type StartedService } from '@dod/runtime';
import { createOnCallOverrideReader } from '@dod/store';
import { createOnCallLookup } from '@dod/teams';
import { deleteOldExchanges } from './chat-exchange-store.ts';
import type { Dependencies } from './dependencies.ts';
import { handleChatCallback } from './handle-chat-callback.ts';
import { handlePagerdutyAction } from './pagerduty-actions.ts';
import { answerQueuedQuestion } from './queued-questions.ts';
import { postRunUpdates } from './runs/post-run-updates.ts';
import { handleTerminalMessage } from './runs/terminal-dialogue.ts';
import { reportUnattendedRuns } from './runs/unattended.ts';
import { writeRunNotes } from './runs/write-run-notes.ts';
import { executeTypedCommand } from './typed-commands.ts';

const CONCURRENCY = 16;
const QUESTION_CONCURRENCY = 8;

export async function start(dependencies: Dependencies): Promise<StartedService> {
  const { config, bus, store, log, clock, lifetime } = dependencies;
  const context = { ...dependencies, duty: createOnCallLookup(config, clock, log, createOnCallOverrideReader(store)) };

  bus.subscribe(lifetime, chatCallbackReceivedTask, {
    concurrency: CONCURRENCY,
    each: (callback) => handleChatCallback(context, callback),
  });
  bus.subscribe(lifetime, pagerdutyActionReceivedTask, {
    concurrency: CONCURRENCY,
    each: (action) => handlePagerdutyAction(dependencies, action),
  });
  bus.subscribe(lifetime, answerChatQuestionTask, {
    concurrency: QUESTION_CONCURRENCY,
    each: (queued) => answerQueuedQuestion(dependencies, queued),
  });
  bus.answer(lifetime, executeTypedCommandRequest, (request) => executeTypedCommand(context, request));
  bus.answer(lifetime, continueRunDialogueRequest, (request) => handleTerminalMessage(dependencies, request));
  bus.answer(lifetime, writeRunNotesRequest, (request) => writeRunNotes(dependencies, request));
  lifetime.every('tell of runs', SECOND_MS, () => postRunUpdates(dependencies));
  lifetime.every('find unwatched runs', 2 * SECOND_MS, () => reportUnattendedRuns(dependencies));
  lifetime.every('forget old exchanges', HOUR_MS, () => deleteOldExchanges(dependencies));
  return {};
}
