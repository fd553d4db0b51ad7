export {
  ACTION_TYPES,
  type Action,
  type ActionType,
  action,
  describeAction,
  describeTarget,
  type Target,
  target,
} from './actions.ts';
export {
  type ActionResult,
  type ActionValues,
  actionResult,
  actionValues,
  BACKENDS,
  type BackendName,
  type Routes,
  routeKeys,
} from './backends.ts';
export {
  describeFix,
  onlyContains,
  type Plan,
  type Preview,
  type Proposal,
  plan,
  planHash,
  preview,
  proposal,
} from './plan.ts';
export { parseQuantity } from './quantity.ts';
