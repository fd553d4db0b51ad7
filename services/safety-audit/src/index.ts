// Scores risk and applies team policy. It is the only creator of approvals.
import {
  answerRun,
  approvePlan,
  createOverride,
  decideNodeCommand,
  decideOnTuning,
  decisionRequested,
  endOverride,
  liftAutonomyFallback,
  objectionPeriodElapsed,
  rejectPlan,
  resumeRun,
  runNodeCommand,
  setPause,
  tuningProposed,
} from '@dod/events';
import { MINUTE, SECOND, type Service } from '@dod/runtime';
import { createOnCallLookup } from '@dod/teams';
import { decideTuning, handleProposedTuning } from './apply-tunings.ts';
import { handlePlanApproval, handlePlanRejection } from './approvals.ts';
import { enforceFallbackLimits, liftFallback } from './autonomy-fallback.ts';
import { decideCommand, expireNodeCommands } from './commands/approval.ts';
import { handleNodeCommandRequest } from './commands/request.ts';
import { handleRunAnswer, handleRunResume } from './confirmations.ts';
import { watchObjectionPeriods } from './consent.ts';
import { createDecider } from './decisions.ts';
import type { Dependencies } from './dependencies.ts';
import { addOverride, removeOverride } from './overrides.ts';
import { setPaused } from './pause.ts';
import { createSopFinder } from './sops.ts';

export async function start(dependencies: Dependencies): Promise<Service> {
  const { bus, config, clock, lifetime, log } = dependencies;
  const duty = createOnCallLookup(config, clock, log);

  bus.subscribe(lifetime, decisionRequested, {
    each: createDecider(dependencies, await createSopFinder(dependencies)),
    concurrency: 200,
  });
  bus.subscribe(lifetime, objectionPeriodElapsed, { each: watchObjectionPeriods(dependencies), concurrency: 1 });

  bus.answer(lifetime, approvePlan, (request) => handlePlanApproval(dependencies, duty, request));
  bus.answer(lifetime, rejectPlan, (request) => handlePlanRejection(dependencies, request));
  bus.answer(lifetime, answerRun, (request) => handleRunAnswer(dependencies, request));
  bus.answer(lifetime, resumeRun, (request) => handleRunResume(dependencies, request));
  bus.answer(lifetime, setPause, (request) => setPaused(dependencies, request));
  bus.answer(lifetime, createOverride, (request) => addOverride(dependencies, request));
  bus.answer(lifetime, endOverride, (request) => removeOverride(dependencies, request));

  bus.answer(lifetime, runNodeCommand, (request) => handleNodeCommandRequest(dependencies, request));
  bus.answer(lifetime, decideNodeCommand, (request) => decideCommand(dependencies, request));
  lifetime.every('sweep commands', MINUTE, () => expireNodeCommands(dependencies));

  bus.subscribe(lifetime, tuningProposed, { each: ({ id }) => handleProposedTuning(dependencies, id), concurrency: 1 });
  bus.answer(lifetime, decideOnTuning, (request) => decideTuning(dependencies, request));
  bus.answer(lifetime, liftAutonomyFallback, (request) => liftFallback(dependencies, request));
  lifetime.every('watch limits', 5 * SECOND, () => enforceFallbackLimits(dependencies));
  return {};
}
