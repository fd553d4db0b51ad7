export { isDurableNats, startNats } from './nats.ts';
export { startPostgres } from './postgres.ts';
export { identify, runningPid } from './processes.ts';
export type { LocalServer, ServerOptions } from './supervise.ts';
