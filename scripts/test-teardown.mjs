export { tearDown as default } from './test-postgres.mjs';
