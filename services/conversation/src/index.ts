// Answers what people write and click, in every chat. The service that owns each decision makes it.
import { callbackReceived } from '@dod/events';
import { HOUR, type Service } from '@dod/runtime';
import { createDuty } from '@dod/teams';
import { converse } from './converse.ts';
import type { Dependencies } from './dependencies.ts';
import { forgetOldExchanges } from './exchanges.ts';
import { byRules } from './intents/understand.ts';

const AT_ONCE = 16;

export async function start(dependencies: Dependencies): Promise<Service> {
  const { config, bus, log, clock, lifetime } = dependencies;
  const setting = { ...dependencies, duty: createDuty(config, clock, log), classifiers: [byRules] };

  bus.subscribe(lifetime, callbackReceived, { concurrency: AT_ONCE, each: (callback) => converse(setting, callback) });
  lifetime.every('forget old exchanges', HOUR, () => forgetOldExchanges(dependencies));
  return {};
}
