export { findFreePort } from '../supervise.ts';
export { createTestDatabase, MIGRATIONS_FOLDER } from './database.ts';
export { eventually } from './eventually.ts';
export { testHttpServer } from './http-server.ts';
export { type NetworkLink, startNetworkLink } from './network-link.ts';
export { findNatsProgram, startTestNats, startTestPostgres } from './servers.ts';
