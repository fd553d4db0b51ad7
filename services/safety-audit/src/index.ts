// Scores risk and applies team policy. It is the only creator of approvals.
import {
  answerRun,
  approvePlan,
  consentElapsed,
  decideNodeCommand,
  decideOnTuning,
  decisionRequested,
  liftFallBack,
  rejectPlan,
  resumeRun,
  runNodeCommand,
  setPause,
  tuningProposed,
} from '@dod/events';
import { MINUTE, SECOND, type Service } from '@dod/runtime';
import { createDuty } from '@dod/teams';
import { approve, reject } from './approvals.ts';
import { requestCommand } from './commands/request.ts';
import { decideCommand, sweepCommands } from './commands/waiting.ts';
import { answer, resume } from './confirmations.ts';
import { watchConsent } from './consent.ts';
import { createDecider } from './decisions.ts';
import type { Dependencies } from './dependencies.ts';
import { lift, watchLimits } from './fall-back.ts';
import { switchPause } from './pause.ts';
import { createSopFinder } from './sops.ts';
import { considerTuning, decideTuning } from './tunings.ts';

export async function start(dependencies: Dependencies): Promise<Service> {
  const { bus, config, clock, lifetime, log } = dependencies;
  const duty = createDuty(config, clock, log);

  bus.subscribe(lifetime, decisionRequested, {
    each: createDecider(dependencies, await createSopFinder(dependencies)),
    concurrency: 200,
  });
  bus.subscribe(lifetime, consentElapsed, { each: watchConsent(dependencies), concurrency: 1 });

  bus.answer(lifetime, approvePlan, (request) => approve(dependencies, duty, request));
  bus.answer(lifetime, rejectPlan, (request) => reject(dependencies, request));
  bus.answer(lifetime, answerRun, (request) => answer(dependencies, request));
  bus.answer(lifetime, resumeRun, (request) => resume(dependencies, request));
  bus.answer(lifetime, setPause, (request) => switchPause(dependencies, request));

  bus.answer(lifetime, runNodeCommand, (request) => requestCommand(dependencies, request));
  bus.answer(lifetime, decideNodeCommand, (request) => decideCommand(dependencies, request));
  lifetime.every('sweep commands', MINUTE, () => sweepCommands(dependencies));

  bus.subscribe(lifetime, tuningProposed, { each: ({ id }) => considerTuning(dependencies, id), concurrency: 1 });
  bus.answer(lifetime, decideOnTuning, (request) => decideTuning(dependencies, request));
  bus.answer(lifetime, liftFallBack, (request) => lift(dependencies, request));
  lifetime.every('watch limits', 5 * SECOND, () => watchLimits(dependencies));
  return {};
}
