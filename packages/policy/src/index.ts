export { mayApprove } from './approval-permission.ts';
export { listExceededFallbackLimits, type TeamOutcomeCounts } from './autonomy-fallback-limits.ts';
export { decideIncidentAction } from './decide-incident-action.ts';
export {
  type DecisionInput,
  fromStoredDecisionInput,
  type StoredDecisionInput,
  toStoredDecisionInput,
} from './decision-input.ts';
export { type Decision, decisionSchema, RISK_LEVEL_LABELS, type RiskLevel } from './decision-schema.ts';
export { findForceEscalateRule } from './match-alert-rules.ts';
export { type FixAttempt, type FixTrackRecord, fixKey, summarizeFixAttempts } from './patterns/fix-records.ts';
export {
  buildSimilarityProfile,
  type IncidentTraits,
  SIMILARITY_THRESHOLD,
  scoreSimilarity,
} from './patterns/incident-similarity.ts';
export { type FixRecommendation, recommendFix, usuallySelfResolves } from './patterns/recommend-fix.ts';
export { MIN_CONFIDENCE_FOR_PLAN } from './plan-blockers.ts';
export { diffDecisions, replayDecision, withAutonomy } from './replay-decisions.ts';
export { getDecisionSeverity } from './risk-score.ts';
export { riskiestEnvironment } from './riskiest-environment.ts';
export {
  countMisclassified,
  getRiskThresholds,
  isValidTuningStep,
  proposeRiskThreshold,
  TUNABLE_RISK_THRESHOLD_NAMES,
  type TunableRiskThresholdName,
  type TuningSample,
} from './threshold-tuning.ts';
