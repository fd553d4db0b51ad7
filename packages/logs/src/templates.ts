// Groups entries that differ only in numbers and identifiers into one template.
import { getMainLine, type LogEntry, memoizePerLog, parseLogEntries, type RawLog } from './entries.ts';
import type { LogLine } from './parse-line.ts';

export interface LogTemplate {
  /** The message, with `*` for each word that holds a digit. */
  pattern: string;
  count: number;
  /** Positions among the log's entries. */
  first: number;
  last: number;
  latest: LogEntry;
}

const MAX_PATTERN_LENGTH = 300;

export const toTemplatePattern = ({ message }: LogLine): string =>
  message.slice(0, MAX_PATTERN_LENGTH).replace(/[\w.-]+/g, (word) => (/\d/.test(word) ? '*' : word));

/** The most repeated first. */
export const groupByTemplate: (log: RawLog) => LogTemplate[] = memoizePerLog((log) => {
  const templates = new Map<string, LogTemplate>();
  for (const [position, latest] of parseLogEntries(log).entries()) {
    const pattern = toTemplatePattern(getMainLine(latest));
    const { count = 0, first = position } = templates.get(pattern) ?? {};
    templates.set(pattern, { pattern, count: count + 1, first, last: position, latest });
  }
  return [...templates.values()].sort((one, other) => other.count - one.count);
});

/** The error that a running process repeats most, among those that it still logs in the last quarter of its log. */
export function findRecurringError(log: RawLog): LogTemplate | undefined {
  const from = Math.floor(parseLogEntries(log).length * 0.75) - 1;
  return groupByTemplate(log).find(
    ({ last, latest: { head, rootCause: root } }) =>
      last >= from && (root || head.level === 'error' || head.level === 'fatal'),
  );
}
