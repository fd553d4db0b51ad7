export { type Database, dumpDatabase, restoreDatabase } from './dump.ts';
export { lockFolder } from './lock.ts';
export { isDurableNats, startNats } from './nats.ts';
export { startPostgres } from './postgres.ts';
export type { LocalServer, ServerOptions } from './supervise.ts';
