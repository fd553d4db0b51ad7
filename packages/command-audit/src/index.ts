export { auditCommand, MAX_COMMAND_LENGTH, matchesReviewRule } from './audit.ts';
export type { Verdict } from './concerns.ts';
