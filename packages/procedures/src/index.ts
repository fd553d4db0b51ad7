export {
  type ActionOutputValues,
  type ActionResult,
  BACKEND_NAMES,
  type BackendName,
  type BackendRoutes,
  backendRouteFields,
} from './action-backends.ts';
export {
  ACTION_TYPES,
  type Action,
  type ActionTarget,
  type ActionType,
  actionSchema,
  describeTarget,
  formatAction,
} from './kubernetes-action-schema.ts';
export { parseQuantity } from './kubernetes-quantity.ts';
export { DEFAULT_CHECKPOINT_PROCEDURE, pickRollbackOptions, rollbackOptionFields } from './pam-deploy-options.ts';
export {
  type ActionPreview,
  actionPreviewSchema,
  describeProcedureCall,
  type FixProposal,
  formatPlan,
  formatPlanSteps,
  hashPlan,
  isContainmentOnly,
  listRestartedWorkloads,
  type Plan,
  planSchema,
  procedureCallSchema,
} from './plan.ts';
export { buildCheckpoint, getRunFilePaths } from './run/build-checkpoint.ts';
export * from './run/checkpoint-schema.ts';
export { buildInterruptedStepConfirmation, buildOtherStrategyConfirmation } from './run/confirmations.ts';
export { guessFailureCause } from './run/likely-cause.ts';
export { RUN_STATUS_LABELS, runMessages } from './run/messages.ts';
export { decideNextStep, isSafeStoppingPoint, type NextRunStep, type StepToRun } from './run/next-step.ts';
export { acceptsPlainYes, isConfirmationAnswer, parseConfirmationAnswer } from './run/parse-confirmation-answer.ts';
export { buildRunEvents, buildWaitEvent, type RunEventDraft } from './run/progress-events.ts';
export { applyJournalRecord, replayJournal } from './run/replay-journal.ts';
export { buildRunReport } from './run/report.ts';
export { describeResumePoint, findResumePoint, type ResumePoint } from './run/resume-point.ts';
export { findChangedParams, sanitizeCheckpoint } from './run/sanitize-checkpoint.ts';
export * from './run/schemas.ts';
export {
  getHostScope,
  getRunVariables,
  getStepProgress,
  type JournalRecord,
  type ProcedureBinding,
  type RunState,
  resolveActionBackends,
} from './run/state.ts';
export { buildFailureRecord, endsWithCheck, evaluateStepResult, validateHosts } from './run/step-result.ts';
export { buildRunPreview, formatRunSummary } from './run/summary.ts';
export { buildKubernetesAction, listKubernetesRouteProblems } from './skill/kubernetes-action.ts';
export { bindParams, findParamName, matchNameLoosely, parseParams, parseParamValue } from './skill/parameters.ts';
export { refuseEmptyHostList } from './skill/refuse-empty-host-list.ts';
export {
  getFlowsByIntent,
  listStrategies,
  type Skill,
  type SkillAction,
  type SkillFlow,
  type SkillParameter,
  skillSchema,
} from './skill/schema.ts';
export { selectProcedureForIncident } from './skill/select-procedure.ts';
export { getShippedSkillsFolder } from './skill/shipped-skills-folder.ts';
export {
  fillTemplate,
  matchesWholeRegex,
  normalizeName,
  parseSolePlaceholder,
  replacePlaceholders,
  resolveDurationMs,
  type TemplateValue,
  type TemplateVariables,
} from './skill/templates.ts';
export { validateSkill } from './skill/validate.ts';
export { getSkillDescription, getSkillUsage } from './skill/wording.ts';
