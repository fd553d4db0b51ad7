export { decide, type Situation } from './decide.ts';
export { type Decision, decision, type RiskLevel } from './decision.ts';
export { riskiestEnvironment } from './environment.ts';
export { type Conduct, crossedLimits } from './limits.ts';
export { mayApprove } from './permissions.ts';
export { decideAgain, differences, withAutonomy } from './replay.ts';
export { severityIn } from './risk.ts';
export { type Facts, forcingRule } from './rules.ts';
export {
  countWrong,
  isOneStep,
  nextStep,
  type Sample,
  TUNABLE,
  type Tunable,
  type Tuned,
  thresholdsOf,
} from './tuning.ts';
