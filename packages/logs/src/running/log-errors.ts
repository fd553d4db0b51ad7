// Folds the errors of a running program, and measures each against the rest of its log.
import { SECOND_MS } from '@dod/runtime';
import { type ClientErrorKind, classifyClientError } from '../client-error-kinds.ts';
import { type LogEntry, memoizePerLog, parseLogEntries, type RawLog, summarizeEntry } from '../entries.ts';
import type { LogLine } from '../parse-line.ts';
import { findRemoteAddress } from '../remote-address.ts';
import { listEntryTimes } from './entry-times.ts';
import { categorizeError, type ErrorCategory, saysItGaveUp } from './error-categories.ts';
import { compareWithWork, listWorkTemplates, type WorkTemplate } from './ordinary-work.ts';
import { namesIncomingConnections, namesScatteredHosts } from './other-parties.ts';
import { type ParsedRunningLogEntry, parseRunningLogEntry } from './parse-entry.ts';

/** One error, however often it was logged. */
export interface LogErrorGroup {
  /** Its words, with `*` for those that vary. */
  words: string[];
  category: ErrorCategory;
  /** It was logged below the error level. */
  isWarning: boolean;
  /** Its latest occurrence, and everything that this entry says. */
  line: LogLine;
  text: string;
  kind: ClientErrorKind | undefined;
  /** The server that a failed call names. */
  host: string | undefined;
  count: number;
  /** In milliseconds, if the log has times. */
  firstAt: number | undefined;
  lastAt: number | undefined;
  /** The longest pause between two occurrences. */
  longestPauseMs: number;
  /** Its share of what the program logged since it began, not counting other errors. */
  share: number;
  /** The share of the work that fails with it. Lines that come once with each occurrence belong to the work that failed. */
  shareOfWork: number;
  /** It is new, and work that the program used to log all but stopped when it began. */
  hasReplacedWork: boolean;
  /** It is seldom logged, and not as the outcome of each attempt at something. */
  isOccasional: boolean;
  /** The program worked for long enough before the first occurrence to have shown it, had it been there. */
  isNew: boolean;
  /** It goes on to the end of the log, with no sign of recovery. */
  isOngoing: boolean;
  /** No work succeeded and nothing recovered after its last occurrence. */
  isUnresolved: boolean;
  /** The program also finishes work, at least half as often. */
  isAmidSuccesses: boolean;
  /** It got as far as the framework, which then fails the request. */
  isUnhandled: boolean;
  /** It is followed by a retry that worked, or is put off until later while other work succeeds. */
  isRetried: boolean;
  /** What most of the requests logged with it were answered. */
  answered: '5xx' | '4xx' | undefined;
  /** The requests logged since it began. */
  requests: RequestCounts;
}

export interface RequestCounts {
  total: number;
  failed: number;
  /** The commonest 5xx status, the route if most failures share one, and the latest such line. */
  status?: number | undefined;
  route?: string | undefined;
  line?: LogLine | undefined;
}

export interface LogErrorSummary {
  errors: LogErrorGroup[];
  entryCount: number;
  startAt: number | undefined;
  endAt: number | undefined;
}

interface Group {
  error: NonNullable<ParsedRunningLogEntry['error']>;
  positions: number[];
}

/** Further kinds of error in one log are left out, which bounds the work on a log whose every line differs. */
const MAX_GROUPS = 100;
const MAX_DIFFERING_SHARE = 0.25;
const NEARBY_ENTRIES = 3;
/** Whether an error goes on is judged by the pauses between this many of its occurrences. */
const LATEST_OCCURRENCES = 12;
const TRAILING_ENTRIES = 5;
const MIN_QUIET_MS = 30 * SECOND_MS;
const OCCASIONAL_PAUSE_MS = 20 * SECOND_MS;
const PUT_OFF = /\bretry(?:ing)?\b|\bre-?(?:queu|schedul)|稍后|重试/i;
const UNHANDLED =
  /\bun(?:handled|caught)\b|Servlet\.service\(\)|Exception (?:in [AW]SGI|on \/)|Internal Server Error|Error handling request|panic serving|Request processing failed|\[ExceptionsHandler\]|未(?:处理|捕获)/i;
const NAMES_EXCEPTION = /[a-z]Error\b|[Ee]xception|panic|[Rr]ejection|异常/;
const FIRST_ATTEMPT = /\b(?:attempt|retry|try)[ =:#"(]{1,3}[12]\b|\b[12]\/[3-9]\b|第 ?[12一] ?次/i;

/** Whether two errors differ only in a few words, such as the name of a user. */
export function isSameError(one: Pick<LogErrorGroup, 'words' | 'category'>, other: typeof one): boolean {
  if (one.words.length !== other.words.length) return false;
  const differing = one.words.filter((word, at) => word !== other.words[at]).length;
  return one.category === other.category && differing <= one.words.length * MAX_DIFFERING_SHARE;
}

function groupErrors(readings: ParsedRunningLogEntry[]): Group[] {
  const groups: Group[] = [];
  // The end of the log comes first, so that the limit drops the oldest errors.
  for (let position = readings.length - 1; position >= 0; position--) {
    const error = readings[position]?.error;
    if (!error) continue;
    const group = groups.find((one) => isSameError(one.error, error));
    if (group) group.positions.push(position);
    else if (groups.length < MAX_GROUPS) groups.push({ error, positions: [position] });
  }
  for (const { positions } of groups) positions.reverse();
  return groups;
}

function findMajority<T>(values: T[], total: number): T | undefined {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].find(([, count]) => count > total / 2)?.[0];
}

function countRequests(readings: ParsedRunningLogEntry[], entries: LogEntry[], from: number): RequestCounts {
  const requests = readings.slice(from).flatMap(({ request }) => request ?? []);
  const failed = requests.filter(({ status }) => status >= 500);
  const [statuses, routes] = [failed.map(({ status }) => status), failed.map(({ route }) => route)];
  return {
    total: requests.length,
    failed: failed.length,
    status: findMajority(statuses, failed.length),
    route: findMajority(routes, failed.length * 1.6),
    line: entries[readings.findLastIndex(({ request }) => (request?.status ?? 0) >= 500)]?.head,
  };
}

/** A request is logged on the error's own line, or just after it, or by some servers just before. */
function findAnswer(readings: ParsedRunningLogEntry[], position: number): LogErrorGroup['answered'] {
  const own = readings[position]?.request;
  const near = own ? [own] : readings.slice(position + 1, position + 1 + NEARBY_ENTRIES).map(({ request }) => request);
  const statuses = near.flatMap((request) => request?.status ?? []);
  const [next = 0] = statuses;
  if (next >= 400) return next >= 500 ? '5xx' : '4xx';
  return !own && [...statuses, readings[position - 1]?.request?.status ?? 0].some((one) => one >= 500)
    ? '5xx'
    : undefined;
}

const findLongestStep = (values: number[]): number =>
  values.reduce((longest, value, at) => Math.max(longest, value - (values[at - 1] ?? value)), 0);

const MIN_SURGE = 10;
const SURGE_FACTOR = 8;

/** Where an error that was rare became common, as an index into its positions. It is 0 if there is no such place. */
function findSurge(positions: number[], length: number): number {
  // A surge must fit better than one rate from the first occurrence on.
  let best = { at: 0, likelihood: positions.length * Math.log(positions.length / (length - (positions[0] ?? 0))) };
  for (let at = 1; at <= positions.length - MIN_SURGE; at++) {
    const [position = 0, later] = [positions[at], positions.length - at];
    const [before, after] = [at / position, later / (length - position)];
    const likelihood = at * Math.log(before) + later * Math.log(after);
    if (after >= SURGE_FACTOR * before && likelihood > best.likelihood) best = { at, likelihood };
  }
  return best.at;
}

const MAX_STRAYS = 2;
const MIN_BREAK_ENTRIES = 20;
const BREAK_FACTOR = 5;

/** One or two occurrences, long after a burst, do not mean that the burst goes on. Returns the index of the first, or 0. */
function findStrays(positions: number[]): number {
  for (let at = positions.length - 1; at >= positions.length - MAX_STRAYS && at > MAX_STRAYS; at--) {
    const step = (positions[at] ?? 0) - (positions[at - 1] ?? 0);
    if (step >= Math.max(MIN_BREAK_ENTRIES, BREAK_FACTOR * findLongestStep(positions.slice(0, at)))) return at;
  }
  return 0;
}

/** Where ordinary lines have a time, the plain lines under an error are the rest of its message, and are not work. */
function ignoreRestOfMessages(readings: ParsedRunningLogEntry[], entries: LogEntry[]): ParsedRunningLogEntry[] {
  const isDated = (at: number): boolean => entries[at]?.head.timestamp !== undefined;
  if (!readings.some(({ error }, at) => !error && isDated(at))) return readings;
  let isUnderError = false;
  return readings.map((reading, at) => {
    if (isDated(at)) isUnderError = reading.error !== undefined;
    else if (entries[at]?.head.level || reading.request || reading.isSuccess || reading.isRecovery)
      isUnderError = false;
    return isUnderError && !reading.error ? { isIgnored: true } : reading;
  });
}

function readEntries(entries: LogEntry[]): ParsedRunningLogEntry[] {
  const known = new Map<string, ErrorCategory>();
  const categorize = (text: string): ErrorCategory => {
    const key = text.replace(/\d{4,}|[\d:.-]{8,}/g, '');
    const category = known.get(key) ?? categorizeError(text);
    known.set(key, category);
    return category;
  };
  const readings = entries.map((entry) => parseRunningLogEntry(entry, categorize));
  return ignoreRestOfMessages(readings, entries);
}

/** Lists the errors in the log of a running program, the most repeated first. */
export const summarizeLogErrors: (log: RawLog) => LogErrorSummary = memoizePerLog((log) => {
  const entries = parseLogEntries(log);
  const readings = readEntries(entries);
  const times = listEntryTimes(log, entries);
  let work = 0;
  const workUpTo = readings.map(({ error, isIgnored }) => (work += Number(!error && !isIgnored)));
  let successes = 0;
  const successesUpTo = readings.map(({ isSuccess = false }) => (successes += Number(isSuccess)));
  const lastRecovery = readings.findLastIndex(({ isRecovery }) => isRecovery);
  let templates: WorkTemplate[] | undefined;

  function measure({ error, positions: all }: Group): LogErrorGroup {
    const positions = all.slice(findStrays(all) || findSurge(all, entries.length));
    const [first = 0, last = 0, count] = [positions[0], positions.at(-1), positions.length];
    const latest = entries[last] as LogEntry;
    const workAt = positions.map((position) => workUpTo[position] ?? 0);
    const [workBefore = 0, workAfter] = [workAt[0], work - (workAt.at(-1) ?? 0)];
    const longestStep = findLongestStep(workAt);
    const longestPauseMs = findLongestStep(positions.flatMap((position) => times[position] ?? []));
    const quietMs = (times[first] ?? Number.NaN) - (times.find(Boolean) ?? Number.NaN);
    const isRecovered = (position: number, at: number): boolean =>
      readings
        .slice(position + 1, Math.min(position + 1 + NEARBY_ENTRIES, positions[at + 1] ?? entries.length))
        .some(({ isRecovery }) => isRecovery);
    const isEarlyAttempt = (position: number): boolean => FIRST_ATTEMPT.test(entries[position]?.head.raw ?? '');
    const line = summarizeEntry(latest);
    const texts = latest.lines.map(({ text }) => text);
    const text = [...texts, ...(line.subjects ?? [])].join('\n');
    const successesAt = positions.map((position) => successesUpTo[position] ?? 0);
    const isAmidSuccesses = successes - (successesAt[0] ?? 0) >= count / 2;
    const isQuietSince =
      successes - (successesAt.at(-1) ?? 0) > 4 * findLongestStep(successesAt.slice(-LATEST_OCCURRENCES)) + 1;
    templates ??= listWorkTemplates(entries, readings);
    const { routineBefore, otherWork, followsAttempts, hasStoppedRoutine, newSuccesses } = compareWithWork(
      positions,
      templates,
      times,
    );
    const hadSucceeded =
      Math.min(routineBefore, successesAt[0] ?? 0) >= 3 * findLongestStep(successesAt) + 2 * TRAILING_ENTRIES;
    const hadWorked =
      routineBefore >= 3 * longestStep + 2 * TRAILING_ENTRIES && quietMs >= Math.max(2 * longestPauseMs, MIN_QUIET_MS);
    const isRetried =
      (isAmidSuccesses && PUT_OFF.test(text) && !saysItGaveUp(text)) ||
      positions.filter(isRecovered).length >= Math.max(2, count / 3) ||
      (isAmidSuccesses && positions.every(isEarlyAttempt));
    const isNew = (hadSucceeded || hadWorked) && newSuccesses < Math.max(count, otherWork / 2);
    const sample = positions.slice(-LATEST_OCCURRENCES).flatMap((position) => entries[position] ?? []);
    const isOthersFault =
      error.category === 'other'
        ? namesIncomingConnections(sample)
        : ['call', 'broken', 'storage'].includes(error.category) &&
          otherWork >= count / 2 &&
          namesScatteredHosts(sample);
    return {
      ...error,
      category: isOthersFault ? 'expected' : error.category,
      line,
      text,
      isAmidSuccesses,
      isUnhandled: UNHANDLED.test(text) && (latest.hasTrace || NAMES_EXCEPTION.test(text)),
      kind: classifyClientError(latest.lines)?.kind,
      host: error.category === 'status' ? undefined : findRemoteAddress(texts).host,
      count,
      firstAt: times[first],
      lastAt: times[last],
      longestPauseMs,
      share: count / (count + work - workBefore),
      shareOfWork: count / (count + otherWork),
      hasReplacedWork: isNew && hasStoppedRoutine,
      isOccasional: !followsAttempts && Number(times[last]) - Number(times[first]) > (count - 1) * OCCASIONAL_PAUSE_MS,
      isNew,
      isOngoing: !isQuietSince && workAfter <= 2 * longestStep + TRAILING_ENTRIES && (lastRecovery < last || isRetried),
      isUnresolved: lastRecovery < last && successes === successesAt.at(-1),
      isRetried,
      answered: findMajority(
        positions.map((position) => findAnswer(readings, position)),
        count,
      ),
      requests: countRequests(readings, entries, first),
    };
  }

  return {
    errors: groupErrors(readings)
      .map(measure)
      .sort((one, other) => other.count - one.count),
    entryCount: entries.length,
    startAt: times.find(Boolean),
    endAt: times.at(-1),
  };
});
