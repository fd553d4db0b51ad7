export { decide } from './decide.ts';
export { type Decision, decision, RISK_LEVEL_NAMES, type RiskLevel } from './decision.ts';
export { riskiestEnvironment } from './environment.ts';
export { type Conduct, crossedLimits } from './limits.ts';
export { LEAST_CONFIDENCE } from './obstacles.ts';
export { type Attempt, type FixRecord, fixKey, recordsOf } from './patterns/fixes.ts';
export { endsAlone, type Recommendation, recommend } from './patterns/recommend.ts';
export { profileOf, SIMILAR, similarity, type Traits } from './patterns/similarity.ts';
export { mayApprove } from './permissions.ts';
export { decideAgain, differences, withAutonomy } from './replay.ts';
export { severityIn } from './risk.ts';
export { forcingRule } from './rules.ts';
export { restoreSituation, type Situation, type StoredSituation, storeSituation } from './situation.ts';
export {
  countWrong,
  isOneStep,
  nextStep,
  type Sample,
  TUNABLE,
  type Tunable,
  thresholdsOf,
} from './tuning.ts';
