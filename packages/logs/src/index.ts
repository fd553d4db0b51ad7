export { type ClientError, findClientErrors } from './client-errors.ts';
export { getMainLine, parseLogEntries, type RawLog } from './entries.ts';
export { classifyError } from './error-kinds.ts';
export { findFatalLine, getLastLine, summarizeLogEnd } from './fatal-line.ts';
export { findListeningPorts } from './listening-ports.ts';
export { findNotReadyReason } from './not-ready-reason.ts';
export { type LogLine, listSourceLines } from './parse-line.ts';
export { findRecurringError, groupByTemplate, type LogTemplate } from './templates.ts';
