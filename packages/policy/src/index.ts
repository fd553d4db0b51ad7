export { MIN_CONFIDENCE_TO_ACT } from './blockers.ts';
export { decide } from './decide.ts';
export { type Decision, decisionSchema, RISK_LEVEL_NAMES, type RiskLevel } from './decision.ts';
export {
  type DecisionInput,
  restoreDecisionInput,
  type StoredDecisionInput,
  storeDecisionInput,
} from './decision-input.ts';
export { riskiestEnvironment } from './environment.ts';
export { listExceededLimits, type TeamOutcomeCounts } from './fallback-limits.ts';
export { type FixAttempt, type FixRecord, fixKey, summarizeFixAttempts } from './patterns/fix-records.ts';
export { type FixRecommendation, recommendFix, usuallySelfResolves } from './patterns/recommend.ts';
export {
  buildSimilarityProfile,
  type IncidentTraits,
  SIMILARITY_THRESHOLD,
  scoreSimilarity,
} from './patterns/similarity.ts';
export { mayApprove } from './permissions.ts';
export { diffDecisions, replayDecision, withAutonomy } from './replay.ts';
export { getDecisionSeverity } from './risk-score.ts';
export { findForceEscalateRule } from './rules.ts';
export {
  countMisclassified,
  getRiskThresholds,
  isValidTuningStep,
  proposeThreshold,
  TUNABLE_THRESHOLDS,
  type TunableThreshold,
  type TuningSample,
} from './threshold-tuning.ts';
