export {
  ACTION_TYPES,
  type Action,
  type ActionType,
  action,
  describeAction,
  describeTarget,
  formatAction,
  type Target,
} from './actions.ts';
export {
  type ActionResult,
  type ActionValues,
  BACKENDS,
  type BackendName,
  type Routes,
  routeKeys,
} from './backends.ts';
export { DEFAULT_CHECKPOINT_PROCEDURE, pickRollbackOptions, rollbackOptionFields } from './pam.ts';
export {
  describeFix,
  describeSteps,
  describeUse,
  formatPlan,
  formatPlanSteps,
  onlyContains,
  type Plan,
  type Preview,
  type Proposal,
  plan,
  planHash,
  preview,
  procedureUse,
} from './plan.ts';
export { parseQuantity } from './quantity.ts';
export { answerIn, isAnswerWord, takesYes } from './run/answer-words.ts';
export { apply, replay } from './run/apply.ts';
export { checkpointOf, filesOf } from './run/checkpoint.ts';
export * from './run/checkpoint-shape.ts';
export { type News, newsOf, waitNews } from './run/events.ts';
export { changesFrom, keptOf } from './run/imports.ts';
export { endsWithCheck, failureOf, judge, whyNotTargets } from './run/judge.ts';
export { runMessages } from './run/messages.ts';
export { type Act, isSafePoint, type Move, next } from './run/next.ts';
export { interrupted as askInterrupted, strategy as askStrategy } from './run/questions.ts';
export { reportOf } from './run/report.ts';
export * from './run/shapes.ts';
export { previewOf, sheetOf } from './run/sheet.ts';
export {
  type Binding,
  type Fact,
  laneOf,
  type RunState,
  routesOf,
  scopeOf,
  variablesOf,
} from './run/state.ts';
export { answerFor } from './skill/answers.ts';
export { flawsIn } from './skill/check.ts';
export { clusterActionOf } from './skill/cluster-action.ts';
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
export { shippedFolder } from './skill/shipped.ts';
export {
  fill,
  fillWith,
  fits,
  millisecondsOf,
  plainName,
  soleNameIn,
  type Variable,
  type Variables,
} from './skill/text.ts';
