export { auditRefusals } from './audit-refusals.ts';
export { inspectDatabase, markRestored, predatesRestore } from './backup.ts';
export { anyOf, insertRows, updateRows } from './bulk.ts';
export { recordFeedback } from './feedback.ts';
export {
  changeIncident,
  changeIncidents,
  type IncidentSignals,
  lockIncident,
  lockIncidents,
  lockIncidentsWhere,
  saveIncidentChanges,
} from './incidents.ts';
export { learnedSopName, listApprovedSops } from './learned-sops.ts';
export { getCauseAndFix } from './lessons.ts';
export { takeAdvisoryLock } from './locks.ts';
export {
  findIncident,
  findIncidents,
  findLatestDecision,
  findLatestDiagnosis,
  findLatestDiagnosisRow,
  findPlan,
} from './lookups.ts';
export { countPendingMigrations, migrate } from './migrate.ts';
export { createUsageRecorder, sumModelUsage } from './model-usage.ts';
export { createOverrideReader, listOnCallOverrides } from './on-call-overrides.ts';
export {
  DIAGNOSIS_ID_SQL,
  firstFindingSql,
  type PastIncident,
  REOPENED_AFTER_RUN_SQL,
  readPastIncidents,
  STATED_CAUSE_COLUMNS,
} from './past-incidents.ts';
export {
  getPatternId,
  type IncidentPattern,
  incidentOutcomesSql,
  listFixAttempts,
  PATTERN_ID_SQL,
  PATTERN_STATS_SQL,
  PATTERN_WINDOW_MS,
  type PatternStats,
  readPatterns,
} from './patterns.ts';
export { listActiveFallbacks, listAppliedTunings } from './policy-adjustments.ts';
export { getPostgresRoleName, grantPostgresRoles } from './postgres-roles.ts';
export { anyOfPlaceholder, type PreparedQuery, prepareQuery } from './prepared-query.ts';
export { readProcedureRun, type StoredRun } from './procedure-runs.ts';
export { getRepeatWindowStart } from './repeats.ts';
export { type ChatReply, queueChatReply } from './replies.ts';
export * from './schema/index.ts';
export { readSetting, writeSetting } from './settings.ts';
export {
  findSimilarIncidents,
  findSimilarToIncident,
  type SimilarIncident,
  searchIncidents,
} from './similar-incidents.ts';
export { openStore, type Store } from './store.ts';
export type { Db, Tx } from './transaction.ts';
