export { auditCommand, isWatched, MAX_COMMAND_LENGTH } from './audit.ts';
export type { Verdict } from './concerns.ts';
