// Scores risk and applies team policy. It is the only creator of approvals.
import {
  answerRunConfirmationRequest,
  approvePlanRequest,
  createOnCallOverrideRequest,
  decideNodeCommandRequest,
  decideThresholdTuningRequest,
  decisionRequestedTask,
  endOnCallOverrideRequest,
  liftAutonomyFallbackRequest,
  objectionPeriodElapsedTask,
  rejectPlanRequest,
  resumeRunRequest,
  runNodeCommandRequest,
  setAutomationPauseRequest,
  thresholdTuningProposedTask,
} from '@dod/events';
import { HOUR_MS, MINUTE_MS, SECOND_MS, type StartedService } from '@dod/runtime';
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
import { deleteOldAuditRecords } from './retention.ts';
import { createSopFinder } from './sop-finder.ts';

export async function start(dependencies: Dependencies): Promise<StartedService> {
  const { bus, config, clock, lifetime, log } = dependencies;
  const duty = createOnCallLookup(config, clock, log);

  bus.subscribe(lifetime, decisionRequestedTask, {
    each: createPolicyDecisionHandler(dependencies, await createSopFinder(dependencies)),
    concurrency: 200,
  });
  bus.subscribe(lifetime, objectionPeriodElapsedTask, {
    each: createObjectionExpiryHandler(dependencies),
    concurrency: 1,
  });

  bus.answer(lifetime, approvePlanRequest, (request) => handlePlanApproval(dependencies, duty, request));
  bus.answer(lifetime, rejectPlanRequest, (request) => handlePlanRejection(dependencies, request));
  bus.answer(lifetime, answerRunConfirmationRequest, (request) => handleProcedureConfirmation(dependencies, request));
  bus.answer(lifetime, resumeRunRequest, (request) => handleProcedureRunResume(dependencies, request));
  bus.answer(lifetime, setAutomationPauseRequest, (request) => setAutonomyPaused(dependencies, request));
  bus.answer(lifetime, createOnCallOverrideRequest, (request) => addOnCallOverride(dependencies, request));
  bus.answer(lifetime, endOnCallOverrideRequest, (request) => removeOnCallOverride(dependencies, request));

  bus.answer(lifetime, runNodeCommandRequest, (request) => handleNodeCommandRequest(dependencies, request));
  bus.answer(lifetime, decideNodeCommandRequest, (request) => handleNodeCommandDecision(dependencies, request));
  lifetime.every('retention', HOUR_MS, () => deleteOldAuditRecords(dependencies));
  lifetime.every('sweep commands', MINUTE_MS, () => expireNodeCommands(dependencies));

  bus.subscribe(lifetime, thresholdTuningProposedTask, {
    each: ({ id }) => handleProposedRiskThreshold(dependencies, id),
    concurrency: 1,
  });
  bus.answer(lifetime, decideThresholdTuningRequest, (request) => handleRiskThresholdDecision(dependencies, request));
  bus.answer(lifetime, liftAutonomyFallbackRequest, (request) => liftFallback(dependencies, request));
  lifetime.every('watch limits', 5 * SECOND_MS, () => enforceAutonomyFallback(dependencies));
  return {};
}
