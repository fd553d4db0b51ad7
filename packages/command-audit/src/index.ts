export { auditCommand, MAX_COMMAND_LENGTH, matchesReviewRule } from './audit.ts';
export type { AuditVerdict } from './concerns.ts';
