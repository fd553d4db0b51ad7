// Scores risk and applies team policy. It is the only creator of approvals.
import {
  answerRun,
  approvePlan,
  consentElapsed,
  createOverride,
  decideNodeCommand,
  decideOnTuning,
  decisionRequested,
  endOverride,
  liftAutonomyFallback,
  rejectPlan,
  resumeRun,
  runNodeCommand,
  setPause,
  tuningProposed,
} from '@dod/events';
import { MINUTE, SECOND, type Service } from '@dod/runtime';
import { createOnCallLookup } from '@dod/teams';
import { handlePlanApproval, handlePlanRejection } from './approvals.ts';
import { enforceFallbackLimits, liftFallback } from './autonomy-fallback.ts';
import { decideCommand, sweepCommands } from './commands/approval.ts';
import { requestCommand } from './commands/request.ts';
import { handleRunAnswer, handleRunResume } from './confirmations.ts';
import { watchConsent } from './consent.ts';
import { createDecider } from './decisions.ts';
import type { Dependencies } from './dependencies.ts';
import { addOverride, removeOverride } from './overrides.ts';
import { setPaused } from './pause.ts';
import { createSopFinder } from './sops.ts';
import { decideTuning, handleProposedTuning } from './tunings.ts';

export async function start(dependencies: Dependencies): Promise<Service> {
  const { bus, config, clock, lifetime, log } = dependencies;
  const duty = createOnCallLookup(config, clock, log);

  bus.subscribe(lifetime, decisionRequested, {
    each: createDecider(dependencies, await createSopFinder(dependencies)),
    concurrency: 200,
  });
  bus.subscribe(lifetime, consentElapsed, { each: watchConsent(dependencies), concurrency: 1 });

  bus.answer(lifetime, approvePlan, (request) => handlePlanApproval(dependencies, duty, request));
  bus.answer(lifetime, rejectPlan, (request) => handlePlanRejection(dependencies, request));
  bus.answer(lifetime, answerRun, (request) => handleRunAnswer(dependencies, request));
  bus.answer(lifetime, resumeRun, (request) => handleRunResume(dependencies, request));
  bus.answer(lifetime, setPause, (request) => setPaused(dependencies, request));
  bus.answer(lifetime, createOverride, (request) => addOverride(dependencies, request));
  bus.answer(lifetime, endOverride, (request) => removeOverride(dependencies, request));

  bus.answer(lifetime, runNodeCommand, (request) => requestCommand(dependencies, request));
  bus.answer(lifetime, decideNodeCommand, (request) => decideCommand(dependencies, request));
  lifetime.every('sweep commands', MINUTE, () => sweepCommands(dependencies));

  bus.subscribe(lifetime, tuningProposed, { each: ({ id }) => handleProposedTuning(dependencies, id), concurrency: 1 });
  bus.answer(lifetime, decideOnTuning, (request) => decideTuning(dependencies, request));
  bus.answer(lifetime, liftAutonomyFallback, (request) => liftFallback(dependencies, request));
  lifetime.every('watch limits', 5 * SECOND, () => enforceFallbackLimits(dependencies));
  return {};
}
