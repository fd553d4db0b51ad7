export { lockFolder } from './lock-folder.ts';
export { isDurableNatsVersion, startNats } from './nats.ts';
export { startPostgres } from './postgres.ts';
export { type BackupDatabaseConnection, dumpDatabase, restoreDatabase } from './postgres-backup.ts';
export type { LocalServer, LocalServerOptions } from './supervise.ts';
