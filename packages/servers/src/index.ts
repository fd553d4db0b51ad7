export { type BackupDatabase, dumpDatabase, restoreDatabase } from './backup.ts';
export { lockFolder } from './lock-folder.ts';
export { isDurableNatsVersion, startNats } from './nats.ts';
export { startPostgres } from './postgres.ts';
export type { LocalServer, ServerOptions } from './supervise.ts';
