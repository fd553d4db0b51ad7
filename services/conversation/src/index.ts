// Answers what people write and click, in every chat. The service that owns each decision makes it.
import { callbackReceived, chatQuestionPosed, speak } from '@dod/events';
import { HOUR, SECOND, type Service } from '@dod/runtime';
import { createDuty } from '@dod/teams';
import { converse } from './converse.ts';
import type { Dependencies } from './dependencies.ts';
import { forgetOldExchanges } from './exchanges.ts';
import { answerPosed } from './questions.ts';
import { noticeUnwatched } from './runs/notices.ts';
import { tellThreads } from './runs/progress.ts';
import { answerSpoken } from './runs/talk.ts';

const AT_ONCE = 16;
const QUESTIONS_AT_ONCE = 8;

export async function start(dependencies: Dependencies): Promise<Service> {
  const { config, bus, log, clock, lifetime } = dependencies;
  const setting = { ...dependencies, duty: createDuty(config, clock, log) };

  bus.subscribe(lifetime, callbackReceived, { concurrency: AT_ONCE, each: (callback) => converse(setting, callback) });
  bus.subscribe(lifetime, chatQuestionPosed, {
    concurrency: QUESTIONS_AT_ONCE,
    each: (posed) => answerPosed(dependencies, posed),
  });
  bus.answer(lifetime, speak, (request) => answerSpoken(dependencies, request));
  lifetime.every('tell of runs', SECOND, () => tellThreads(dependencies));
  lifetime.every('find unwatched runs', 2 * SECOND, () => noticeUnwatched(dependencies));
  lifetime.every('forget old exchanges', HOUR, () => forgetOldExchanges(dependencies));
  return {};
}
