export { insertRows, updateRows } from './bulk.ts';
export { changeIncident, lockIncident, lockIncidents, saveChanges } from './incidents.ts';
export { migrate, pendingMigrations } from './migrate.ts';
export { findIncident, findPlan, latestDecision, latestDiagnosis } from './reads.ts';
export * from './schema/index.ts';
export { type Pause, readSetting, writeSetting } from './settings.ts';
export { openStore, type Store } from './store.ts';
export type { AuditEntry, Db, Tx } from './transaction.ts';
