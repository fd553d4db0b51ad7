export { MIN_CONFIDENCE_TO_ACT } from './blockers.ts';
export { decide } from './decide.ts';
export { type Decision, decision, RISK_LEVEL_NAMES, type RiskLevel } from './decision.ts';
export { restoreSituation, type Situation, type StoredDecisionInput, storeDecisionInput } from './decision-input.ts';
export { riskiestEnvironment } from './environment.ts';
export { listExceededLimits, type TeamOutcomeCounts } from './fallback-limits.ts';
export { type FixAttempt, type FixRecord, fixKey, summarizeFixAttempts } from './patterns/fix-records.ts';
export { endsAlone, type Recommendation, recommendFix } from './patterns/recommend.ts';
export { type IncidentTraits, profileOf, SIMILAR, similarity } from './patterns/similarity.ts';
export { mayApprove } from './permissions.ts';
export { decideAgain, differences, withAutonomy } from './replay.ts';
export { severityIn } from './risk-score.ts';
export { findForceEscalateRule } from './rules.ts';
export {
  countWrong,
  isValidTuningStep,
  nextStep,
  type Sample,
  TUNABLE,
  type Tunable,
  thresholdsOf,
} from './threshold-tuning.ts';
