export { classifyClientError } from './client-error-kinds.ts';
export { type ClientError, findClientErrors } from './client-errors.ts';
export { getMainLine, parseLogEntries, type RawLog } from './entries.ts';
export { findFatalLine, summarizeLastEntry, summarizeLogEnd } from './fatal-line.ts';
export { findListeningPorts } from './listening-ports.ts';
export { findNotReadyReason } from './not-ready-reason.ts';
export { type LogLine, listSourceLines, parseLogLine } from './parse-line.ts';
export { areTimesComparable } from './running/entry-times.ts';
export { type ErrorCategory, isOutOfSpace, isPersistentErrorCategory } from './running/error-categories.ts';
export {
  causesRequestFailures,
  type ErrorCircumstances,
  hasHaltedWork,
  indicatesFault,
  scoreErrorImportance,
} from './running/error-importance.ts';
export { isSameError, type LogErrorGroup, summarizeLogErrors } from './running/log-errors.ts';
export { findRecurringError, groupByTemplate, type LogTemplate } from './templates.ts';
