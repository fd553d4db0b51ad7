export { freePort } from '../supervise.ts';
export { MIGRATIONS, testDatabase } from './database.ts';
export { eventually } from './eventually.ts';
export { testHttpServer } from './http-server.ts';
export { testNats, testPostgres } from './servers.ts';
