import { getMainLine, type LogEntry, parseLogEntries, type RawLog, summarizeEntry } from './entries.ts';
import type { LogLine } from './parse-line.ts';
import { BAD_VALUE_PATTERN, FAILURE_PATTERN, RECOVERED_PATTERN, rankLogEntrySeverity } from './severity.ts';
import { hasSpecificDetail } from './specific-detail.ts';
import { findRecurringError, groupByTemplate } from './templates.ts';

const NOT_READY =
  /\b(?:not (?:yet )?ready|unready|unhealthy|(?:readiness|health) ?check failed)\b|未就绪|健康检查失败/i;
const WAITING = /\bwaiting (?:for|on)\b|等待/i;
const LACKING = /\b(?:not|no|never)\b|尚未|没有/i;
const REPEATS = 3;

/** Lists the entries that repeat, and still appear in the last quarter of the log. */
function listRecurringEntries(log: RawLog): LogEntry[] {
  const from = parseLogEntries(log).length * 0.75 - 1;
  return groupByTemplate(log).flatMap(({ count, last, latest }) => (count >= REPEATS && last >= from ? latest : []));
}

/** Why a running program does not pass its probe. It may say so only once, or only as a warning. */
export function findNotReadyReason(log: RawLog): (LogLine & { isRecurring: boolean }) | undefined {
  const entries = groupByTemplate(log)
    .toSorted((one, other) => other.last - one.last)
    .map(({ latest }) => latest)
    .filter((entry) => !RECOVERED_PATTERN.test(getMainLine(entry).message));
  const filterByMessage = (words: RegExp): LogEntry[] =>
    entries.filter((entry) => words.test(getMainLine(entry).message));
  const isFailureWarning = (entry: LogEntry): boolean =>
    entry.head.level === 'warning' &&
    [FAILURE_PATTERN, BAD_VALUE_PATTERN].some((words) => words.test(entry.head.message));
  const recurring = listRecurringEntries(log).filter((one) => entries.includes(one));
  const entry =
    filterByMessage(NOT_READY).find(
      (one) => hasSpecificDetail(summarizeEntry(one).message) && one.head.level !== 'info',
    ) ??
    findRecurringError(log)?.latest ??
    entries.find((one) => rankLogEntrySeverity(one) !== undefined) ??
    entries.find(isFailureWarning) ??
    filterByMessage(NOT_READY)[0] ??
    filterByMessage(WAITING)[0] ??
    recurring.find(({ head }) => head.level === 'warning') ??
    recurring.find(({ head }) => LACKING.test(head.message));
  return entry && { ...summarizeEntry(entry), isRecurring: recurring.includes(entry) };
}
