export { latestTunings, standingFallBacks } from './adjustments.ts';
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
export { migrate, pendingMigrations } from './migrate.ts';
export { modelLedger, modelUsage } from './model-ledger.ts';
export { firstFinding, type PastIncident, RELAPSED, readPast } from './past.ts';
export {
  attemptsAt,
  incidentStories,
  PATTERN_FIGURES,
  type Pattern,
  type PatternFigures,
  REMEMBERED,
  readPatterns,
  SIGNATURE,
  signatureOf,
} from './patterns.ts';
export { anyOfGiven, type Prebuilt, prebuilt } from './prebuilt.ts';
export { readProcedureRun, type StoredRun } from './procedure-runs.ts';
export { findIncident, findIncidents, findPlan, latestDecision, latestDiagnosis, latestDiagnosisRow } from './reads.ts';
export { auditRefusals } from './refusals.ts';
export { type Reply, sendReply } from './replies.ts';
export { grantRoles, roleOf } from './roles.ts';
export * from './schema/index.ts';
export { readSetting, writeSetting } from './settings.ts';
export { incidentsLike, type SimilarIncident, searchIncidents, similarIncidents } from './similar.ts';
export { openStore, type Store } from './store.ts';
export type { Db, Tx } from './transaction.ts';
