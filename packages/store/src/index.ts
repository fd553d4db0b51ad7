export { auditRefusals } from './audit-refusals.ts';
export { inspectDatabase, markRestored, predatesRestore } from './backup.ts';
export { anyOf, insertRows, updateRows } from './bulk.ts';
export { recordFeedback } from './feedback.ts';
export {
  changeIncident,
  changeIncidents,
  lockIncident,
  lockIncidents,
  lockIncidentsWhere,
  saveChanges,
  type WantedChange,
} from './incidents.ts';
export { approvedSops, learnedSopName } from './learned-sops.ts';
export { lessonOf } from './lessons.ts';
export { takeTurn } from './locks.ts';
export {
  findIncident,
  findIncidents,
  findPlan,
  latestDecision,
  latestDiagnosis,
  latestDiagnosisRow,
} from './lookups.ts';
export { migrate, pendingMigrations } from './migrate.ts';
export { modelLedger, modelUsage } from './model-usage.ts';
export { firstFinding, type PastIncident, RELAPSED, readPast } from './past-incidents.ts';
export {
  getPatternId,
  incidentStories,
  listFixAttempts,
  PATTERN_FIGURES,
  type Pattern,
  type PatternFigures,
  REMEMBERED,
  readPatterns,
  SIGNATURE,
} from './patterns.ts';
export { latestTunings, listActiveFallbacks } from './policy-adjustments.ts';
export { grantRoles, roleOf } from './postgres-roles.ts';
export { anyOfGiven, type Prebuilt, prebuilt } from './prepared-query.ts';
export { readProcedureRun, type StoredRun } from './procedure-runs.ts';
export { type Reply, sendReply } from './replies.ts';
export * from './schema/index.ts';
export { readSetting, writeSetting } from './settings.ts';
export { incidentsLike, type SimilarIncident, searchIncidents, similarIncidents } from './similar-incidents.ts';
export { openStore, type Store } from './store.ts';
export type { Db, Tx } from './transaction.ts';
