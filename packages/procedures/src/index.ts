export {
  ACTION_TYPES,
  type Action,
  type ActionTarget,
  type ActionType,
  actionSchema,
  describeTarget,
  formatAction,
} from './actions.ts';
export {
  type ActionResult,
  type ActionValues,
  BACKEND_NAMES,
  type BackendName,
  type BackendRoutes,
  backendRouteFields,
} from './backends.ts';
export { DEFAULT_CHECKPOINT_PROCEDURE, pickRollbackOptions, rollbackOptionFields } from './pam.ts';
export {
  type ActionPreview,
  actionPreviewSchema,
  describeProcedureCall,
  formatPlan,
  formatPlanSteps,
  hashPlan,
  isContainmentOnly,
  type Plan,
  type Proposal,
  planSchema,
  procedureCallSchema,
} from './plan.ts';
export { parseQuantity } from './quantity.ts';
export { buildCheckpoint, getRunFilePaths } from './run/build-checkpoint.ts';
export * from './run/checkpoint-schema.ts';
export { confirmInterruptedStep, confirmOtherStrategy } from './run/confirmations.ts';
export { findChangedParams, sanitizeCheckpoint } from './run/import-checkpoint.ts';
export { runMessages } from './run/messages.ts';
export { decideNextStep, isSafePoint, type NextStep, type StepToRun } from './run/next-step.ts';
export { acceptsPlainYes, isConfirmationAnswer, parseConfirmationAnswer } from './run/parse-answer.ts';
export { buildRunEvents, buildWaitEvent, type RunEventDraft } from './run/progress-events.ts';
export { applyJournalRecord, replayJournal } from './run/replay.ts';
export { buildRunReport } from './run/report.ts';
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
export { refuseEmptyHostList } from './skill/host-lists.ts';
export { buildKubernetesAction, listActionFaults } from './skill/kubernetes-action.ts';
export { bindParams, findParamName, matchParameterName, parseParams, parseParamValue } from './skill/parameters.ts';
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
export { getShippedSkillsFolder } from './skill/shipped.ts';
export {
  fillTemplate,
  matchesPattern,
  normalizeName,
  parseSolePlaceholder,
  replacePlaceholders,
  resolveDurationMs,
  type TemplateValue,
  type TemplateVariables,
} from './skill/templates.ts';
export { validateSkill } from './skill/validate.ts';
