export { asksForFix } from './commands/asks-for-fix.ts';
export { extractDuration } from './commands/durations.ts';
export { type IncidentCommand, incidentCommandSchema } from './commands/incident-command.ts';
export { INCIDENT_ID_PATTERN } from './commands/parse-incident-command.ts';
export { type Interpretation, interpretQuestion, type QuestionDoubt } from './interpret-question.ts';
export { describeDoubt, describeListFilter, describeQuery, METRIC_LABELS } from './messages.ts';
export {
  asksAllClusters,
  findTypedCommand,
  isIncidentCommand,
  type MessageIntent,
  normaliseMessage,
  parseBareIncidentId,
  parseMessage,
} from './parse-message.ts';
export type { KnownName, NameDirectory } from './resolve-place.ts';
export {
  type ConversationSubject,
  formatPlace,
  type ListableKind,
  type ListFilter,
  type QuestionMetric,
  type QuestionPlace,
  type QuestionQuery,
  subjectSchema,
} from './subject.ts';
export { listPossibleNames } from './tokenize.ts';
