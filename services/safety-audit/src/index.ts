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
import { MINUTE_MS, SECOND_MS, type StartedService } from '@dod/runtime';
import { createOnCallLookup } from '@dod/teams';
import { handleProposedRiskThreshold, handleRiskThresholdDecision } from './apply-risk-thresholds.ts';
import { enforceAutonomyFallback, liftFallback } from './autonomy-fallback.ts';
import { setAutonomyPaused } from './autonomy-pause.ts';
import { expireNodeCommands, handleNodeCommandDecision } from './commands/approval.ts';
import { handleNodeCommandRequest } from './commands/request.ts';
import type { Dependencies } from './dependencies.ts';
import { createObjectionExpiryHandler } from './objection-periods.ts';
import { addOnCallOverride, removeOnCallOverride } from './on-call-overrides.ts';
import { handlePlanApproval, handlePlanRejection } from './plan-approvals.ts';
import { createPolicyDecisionHandler } from './policy-decisions.ts';
import { handleProcedureConfirmation, handleProcedureRunResume } from './procedure-confirmations.ts';
import { createSopFinder } from './sop-finder.ts';

export async function start(dependencies: Dependencies): Promise<StartedService> {
  const { bus, config, clock, lifetime, log } = dependencies;
  const duty = createOnCallLookup(config, clock, log);

  bus.subscribe(lifetime, decisionRequested, {
    each: createPolicyDecisionHandler(dependencies, await createSopFinder(dependencies)),
    concurrency: 200,
  });
  bus.subscribe(lifetime, objectionPeriodElapsed, { each: createObjectionExpiryHandler(dependencies), concurrency: 1 });

  bus.answer(lifetime, approvePlan, (request) => handlePlanApproval(dependencies, duty, request));
  bus.answer(lifetime, rejectPlan, (request) => handlePlanRejection(dependencies, request));
  bus.answer(lifetime, answerRun, (request) => handleProcedureConfirmation(dependencies, request));
  bus.answer(lifetime, resumeRun, (request) => handleProcedureRunResume(dependencies, request));
  bus.answer(lifetime, setPause, (request) => setAutonomyPaused(dependencies, request));
  bus.answer(lifetime, createOverride, (request) => addOnCallOverride(dependencies, request));
  bus.answer(lifetime, endOverride, (request) => removeOnCallOverride(dependencies, request));

  bus.answer(lifetime, runNodeCommand, (request) => handleNodeCommandRequest(dependencies, request));
  bus.answer(lifetime, decideNodeCommand, (request) => handleNodeCommandDecision(dependencies, request));
  lifetime.every('sweep commands', MINUTE_MS, () => expireNodeCommands(dependencies));

  bus.subscribe(lifetime, tuningProposed, {
    each: ({ id }) => handleProposedRiskThreshold(dependencies, id),
    concurrency: 1,
  });
  bus.answer(lifetime, decideOnTuning, (request) => handleRiskThresholdDecision(dependencies, request));
  bus.answer(lifetime, liftAutonomyFallback, (request) => liftFallback(dependencies, request));
  lifetime.every('watch limits', 5 * SECOND_MS, () => enforceAutonomyFallback(dependencies));
  return {};
}
