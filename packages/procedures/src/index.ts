export {
  ACTION_TYPES,
  type Action,
  type ActionTarget,
  type ActionType,
  action,
  describeTarget,
  formatAction,
} from './actions.ts';
export {
  type ActionResult,
  type ActionValues,
  BACKENDS,
  type BackendName,
  type BackendRoutes,
  backendRouteFields,
} from './backends.ts';
export { DEFAULT_CHECKPOINT_PROCEDURE, pickRollbackOptions, rollbackOptionFields } from './pam.ts';
export {
  describeUse,
  formatPlan,
  formatPlanSteps,
  isContainmentOnly,
  type Plan,
  type Preview,
  type Proposal,
  plan,
  planHash,
  preview,
  procedureUse,
} from './plan.ts';
export { parseQuantity } from './quantity.ts';
export { checkpointOf, getRunFilePaths } from './run/build-checkpoint.ts';
export * from './run/checkpoint-schema.ts';
export { confirmInterruptedStep, confirmOtherStrategy } from './run/confirmations.ts';
export { findChangedParams, sanitizeCheckpoint } from './run/import-checkpoint.ts';
export { runMessages } from './run/messages.ts';
export { decideNextStep, isSafePoint, type NextStep, type StepToRun } from './run/next-step.ts';
export { answerIn, isAnswerWord, takesYes } from './run/parse-answer.ts';
export { buildRunEvents, buildWaitEvent, type RunEventDraft } from './run/progress-events.ts';
export { applyJournalRecord, replay } from './run/replay.ts';
export { reportOf } from './run/report.ts';
export * from './run/schemas.ts';
export {
  type Binding,
  type Fact,
  getHostScope,
  getRunVariables,
  getStepProgress,
  type RunState,
  resolveActionBackends,
} from './run/state.ts';
export { buildFailureRecord, endsWithCheck, evaluateStepResult, validateHosts } from './run/step-result.ts';
export { buildRunPreview, formatRunSummary } from './run/summary.ts';
export { buildKubernetesAction } from './skill/kubernetes-action.ts';
export { bindParams, parameterNamed, pick, readParams, readValue } from './skill/parameters.ts';
export {
  type Flow,
  flowsOf,
  type Parameter,
  type Skill,
  type SkillAction,
  skillSchema,
  strategiesOf,
} from './skill/schema.ts';
export { answerFor } from './skill/select-procedure.ts';
export { shippedFolder } from './skill/shipped.ts';
export {
  fillTemplate,
  fits,
  parseSolePlaceholder,
  plainName,
  replacePlaceholders,
  resolveDurationMs,
  type TemplateValue,
  type TemplateVariables,
} from './skill/templates.ts';
export { flawsIn } from './skill/validate.ts';
