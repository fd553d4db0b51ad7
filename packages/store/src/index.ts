export { takeAdvisoryLock } from './advisory-lock.ts';
export { runAndAuditRefusal } from './audit-refusals.ts';
export { equalsAnySql, insertRows, updateRows } from './bulk-statements.ts';
export { type ChatReply, queueChatReply } from './chat-replies.ts';
export { formatCorrectionLines, statedCauseMessage } from './correction-messages.ts';
export { type Correction, findLatestCorrection, LATEST_CORRECTION_SQL, readCorrections } from './corrections.ts';
export {
  approvalPredatesRestore,
  listEncryptedRunSecrets,
  markDatabaseRestored,
  readPostgresVersionAndEmptiness,
} from './database-restore.ts';
export { DOUBLE_CLICK_MS, getDuplicateWriteWindowStart, repeatsLatestAct } from './duplicate-write-window.ts';
export { recordFeedback } from './feedback.ts';
export {
  findIncident,
  findIncidents,
  findLatestActor,
  findLatestDecision,
  findLatestDiagnosis,
  findLatestDiagnosisRow,
  findPlan,
} from './incident-lookups.ts';
export {
  getIncidentPatternId,
  type IncidentPattern,
  type IncidentPatternStats,
  incidentOutcomesSql,
  listFixAttempts,
  PATTERN_ID_SQL,
  PATTERN_STATS_SQL,
  PATTERN_WINDOW_MS,
  readIncidentPatterns,
} from './incident-patterns.ts';
export { learnedSopName, listApprovedSops } from './learned-sops.ts';
export {
  applyIncidentSignals,
  applySignalsToIncidents,
  type IncidentWithSignals,
  lockIncident,
  lockIncidents,
  lockIncidentsWhere,
  saveIncidentChanges,
} from './lock-and-change-incidents.ts';
export { countPendingMigrations, migrate } from './migrate.ts';
export { createModelUsageRecorder, sumModelUsage } from './model-usage.ts';
export { createOnCallOverrideReader, listOnCallOverrides } from './on-call-overrides.ts';
export { getCauseAndFix } from './past-cause-and-fix.ts';
export {
  DIAGNOSIS_ID_SQL,
  firstFindingFieldSql,
  type PastIncident,
  REOPENED_AFTER_RUN_SQL,
  readPastIncidents,
  STATED_CAUSE_COLUMNS,
} from './past-incidents.ts';
export { listActiveAutonomyFallbacks, listAppliedThresholdTunings } from './policy-adjustments.ts';
export { getPostgresRoleName, grantPostgresRoles } from './postgres-roles.ts';
export { equalsAnyPlaceholderSql, type PreparedQuery, prepareQuery } from './prepared-query.ts';
export { readProcedureRun, type StoredProcedureRun } from './procedure-runs.ts';
export { deleteRowBatch, getRetentionCutOff, incidentEndedBeforeSql, RETENTION_BATCH } from './retention.ts';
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
