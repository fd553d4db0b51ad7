export { type ClientError, findClientErrors } from './client-errors.ts';
export { getMainLine, parseLogEntries, type RawLog } from './entries.ts';
export { classifyError } from './error-kinds.ts';
export { findFatalLine, getLastLine, summarizeLogEnd } from './fatal-line.ts';
export { findListeningPorts } from './listening-ports.ts';
export { findNotReadyReason } from './not-ready-reason.ts';
export { type LogLine, listSourceLines, parseLogLine } from './parse-line.ts';
export { type ErrorCategory, isOutOfSpace } from './running/categories.ts';
export {
  type ErrorCircumstances,
  failsRequests,
  hasHaltedWork,
  indicatesFault,
  scoreErrorImportance,
} from './running/error-importance.ts';
export { findLogErrors, isSameError, type LogError } from './running/log-errors.ts';
export { areTimesComparable } from './running/times.ts';
export { findRecurringError, groupByTemplate, type LogTemplate } from './templates.ts';
