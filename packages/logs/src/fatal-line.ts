import { truncateText } from '@dod/observations';
import { classifyClientError } from './client-error-kinds.ts';
import { getMainLine, type LogEntry, parseLogEntries, type RawLog, summarizeEntry } from './entries.ts';
import { isExitNotice, isFailureSummary } from './exit-notices.ts';
import { type LogLine, listSourceLines } from './parse-line.ts';
import {
  BAD_VALUE_PATTERN,
  FALLBACK_PATTERN,
  isFatalEntry,
  LOG_SEVERITY_RANKS,
  RECOVERED_PATTERN,
  rankLogEntrySeverity,
} from './severity.ts';
import { hasSpecificDetail } from './specific-detail.ts';
import { groupByTemplate } from './templates.ts';

/** A process that wrote this many ordinary entries after an error survived it. */
const SURVIVED_AFTER = 8;
/** An error that is logged this often is routine, and unlikely to be fatal. */
const ROUTINE_COUNT = 3;

/** Steps of a shutdown, which do not show that the process was still working. */
const SHUTDOWN_STEP =
  /\b(?:shut(?:ting)? ?down|stopp(?:ing|ed)|not stop|clos(?:ing|ed)|destroy|de-?register|flush|drain|clean(?:ing)? ?up|releasing|exiting|state transition)|关闭|退出|停止|释放/i;
/** Whatever went wrong before this did not keep the process from starting. */
const STARTED = /(?<!not |n't )\b(?:ready|listening|start-?up complete)\b|启动(?:成功|完成)/i;

/** A failure during shutdown is an effect of the exit, not its cause. */
const SHUTDOWN_FAILURE =
  /\bshutdown hook|\bstopp(?:ed|ing)\b.{0,200}context canceled|\b(?:during|on|while) (?:shutdown|shutting down|clean-?up)|\bfailed to (?:close|shut ?down|de-?register)\b/i;

const POINTS_BACK = /\b(?:previous|preceding|above)\b|上述|以上/i;
/** A process that gives up waiting was stopped by whatever kept failing before that. */
const GAVE_UP =
  /\btimed out waiting\b|\bg(?:iving|ave) up\b|\b(?:retries|attempts) (?:exhausted|exceeded)|\bafter \d+ (?:attempts|retries|tries)\W*$|重试.{0,8}(?:耗尽|上限)/i;
const NEARBY_ENTRIES = 4;
const VAGUE_LENGTH = 80;

interface Candidate {
  entry: LogEntry;
  rank: number;
}

function findCandidateNearEnd(log: RawLog): Candidate | undefined {
  let best: Candidate | undefined;
  let ordinary = 0;
  for (const entry of parseLogEntries(log).toReversed()) {
    const line = summarizeEntry(entry);
    if (isExitNotice(line)) continue;
    if (
      !isFatalEntry(entry) &&
      !entry.rootCause &&
      [RECOVERED_PATTERN, SHUTDOWN_FAILURE].some((words) => words.test(line.message))
    )
      continue;
    const rank = rankLogEntrySeverity(entry);
    if (rank === undefined) {
      if (SHUTDOWN_STEP.test(line.message)) continue;
      // Above a line that explains the end, an ordinary one shows that the process was still at work.
      if (
        (best && (best.rank < LOG_SEVERITY_RANKS.failure || STARTED.test(line.message))) ||
        ++ordinary >= SURVIVED_AFTER
      )
        break;
    } else if (!best || rank < best.rank) best = { entry, rank };
    else if (isFailureSummary(summarizeEntry(best.entry))) best = { entry, rank: best.rank };
  }
  return best;
}

const isRoutine = (entry: LogEntry, log: RawLog): boolean =>
  groupByTemplate(log).some(({ latest, count }) => latest === entry && count >= ROUTINE_COUNT);

/** Shortens a long message that has no specific detail, to leave room for the lines joined to it. */
const shortenIfVague = (message: string): string =>
  hasSpecificDetail(message) || message.length <= VAGUE_LENGTH ? message : `${truncateText(message, VAGUE_LENGTH)}…`;

/** Returns `line` with the joined messages of `lines`. */
const combineLines = (line: LogLine, lines: LogLine[]): LogLine => ({
  ...line,
  message: lines.map(({ message }) => (lines.length > 1 ? shortenIfVague(message) : message).trim()).join(' … '),
  parts: lines.flatMap(listSourceLines),
});

/** Finds the specific failure before a vague line, such as an unreadable file before "cannot load the rules". */
function findPrecedingFailure(at: number, log: RawLog, mayRepeat = false): LogLine | undefined {
  for (const entry of parseLogEntries(log).slice(0, at).slice(-NEARBY_ENTRIES).toReversed()) {
    const line = summarizeEntry(entry);
    if (isExitNotice(line) || RECOVERED_PATTERN.test(line.message)) continue;
    if (rankLogEntrySeverity(entry) === undefined) {
      if (!SHUTDOWN_STEP.test(line.message)) break;
    } else if (hasSpecificDetail(line.message) && (mayRepeat || !isRoutine(entry, log))) return line;
  }
  return undefined;
}

/** Finds the last one-off error logged during a repeating one. The repeating error began earlier, so it may be noise. */
function findErrorAmongRepeats(entry: LogEntry, log: RawLog): LogLine[] {
  const templates = groupByTemplate(log);
  const noise = templates.find(({ latest, count }) => latest === entry && count >= ROUTINE_COUNT);
  if (!noise) return [];
  return templates
    .filter(
      ({ count, first, latest }) =>
        count === 1 && first > noise.first && first < noise.last && latest.head.level === 'error',
    )
    .map(({ latest }) => summarizeEntry(latest))
    .filter(
      ({ message }) =>
        hasSpecificDetail(message) && ![RECOVERED_PATTERN, SHUTDOWN_FAILURE].some((words) => words.test(message)),
    )
    .slice(-1);
}

const isPlain = (line: LogLine): boolean =>
  !line.level && !isExitNotice(line) && ![RECOVERED_PATTERN, SHUTDOWN_STEP].some((words) => words.test(line.message));
const isInformative = (line: LogLine): boolean =>
  isPlain(line) && (hasSpecificDetail(line.message) || BAD_VALUE_PATTERN.test(line.message));

/** A program with no logger may print a headline, and then the details on separate lines. */
function findLinesUnderHeadline(at: number, log: RawLog): LogLine[] {
  const [headline, ...rest] = parseLogEntries(log).slice(at);
  if (!headline || headline.hasTrace || [headline, ...rest].some(({ head }) => head.timestamp)) return [];
  const { message } = summarizeEntry(headline);
  if (hasSpecificDetail(message) && ![headline.head.message, message].some((one) => one.endsWith(':'))) return [];
  const lines = rest
    .slice(0, NEARBY_ENTRIES - 1)
    .map(getMainLine)
    .filter((line) => isPlain(line) && !isFailureSummary(line));
  return lines.length === rest.length ? lines : lines.filter(isInformative);
}

/** Adds nearby lines that may give the reason in words that no pattern knows. */
function addNearbyLines({ entry, rank }: Candidate, log: RawLog): LogLine {
  const entries = parseLogEntries(log);
  const at = entries.indexOf(entry);
  const line = summarizeEntry(entry);
  const obstacle =
    GAVE_UP.test(line.message) &&
    (classifyClientError([line])?.kind ?? 'timeout') === 'timeout' &&
    findPrecedingFailure(at, log, true);
  if (obstacle) return combineLines(line, [obstacle, line]);
  const isVague = !hasSpecificDetail(line.message);
  const cause = isVague && findPrecedingFailure(at, log);
  if (cause) return { ...combineLines(line, [line, cause]), message: `${line.message} (${cause.message})` };
  const previous = entries[at - 1];
  if (isVague && previous?.head.level === 'warning' && POINTS_BACK.test(line.message))
    return combineLines(line, [summarizeEntry(previous), line]);
  const before = previous && isFailureSummary(line) ? [previous] : [];
  const mayBeHarmless = isVague || isRoutine(entry, log) || FALLBACK_PATTERN.test(line.message);
  const isLesser = rank >= LOG_SEVERITY_RANKS.failure || (rank === LOG_SEVERITY_RANKS.error && mayBeHarmless);
  const after = isLesser ? entries.slice(at + 1, at + NEARBY_ENTRIES) : [];
  const findLastInformative = (some: LogEntry[]): LogLine[] => some.map(getMainLine).filter(isInformative).slice(-1);
  const following = new Set([...findLinesUnderHeadline(at, log), ...findLastInformative(after)]);
  const lines = [...findErrorAmongRepeats(entry, log), ...findLastInformative(before), line, ...following];
  return lines.length > 1 ? combineLines(line, lines) : line;
}

/** Finds the line that explains why the process died, which need not be the last or the most severe. */
export function findFatalLine(log: RawLog): LogLine | undefined {
  const near = findCandidateNearEnd(log);
  if (
    near &&
    (near.rank === LOG_SEVERITY_RANKS.fatal || (near.rank === LOG_SEVERITY_RANKS.error && !isRoutine(near.entry, log)))
  )
    return addNearbyLines(near, log);
  // Other threads may keep logging long after the fatal line.
  const buried = groupByTemplate(log).findLast(
    ({ count, latest }) => count === 1 && isFatalEntry(latest) && !isExitNotice(summarizeEntry(latest)),
  );
  return buried ? summarizeEntry(buried.latest) : near && addNearbyLines(near, log);
}

export function summarizeLastEntry(log: RawLog): LogLine | undefined {
  const entry = parseLogEntries(log).at(-1);
  return entry && summarizeEntry(entry);
}

/** Joins the end of a log, starting at the last line that is not an exit notice, a shutdown step or advice. */
export function summarizeLogEnd(log: RawLog): LogLine | undefined {
  const lines = parseLogEntries(log).slice(-SURVIVED_AFTER).map(summarizeEntry);
  const from = lines.findLastIndex(
    (line) =>
      line.level === 'fatal' || !(isExitNotice(line) || isFailureSummary(line) || SHUTDOWN_STEP.test(line.message)),
  );
  const line = lines.at(from);
  return line && combineLines(line, lines.slice(from));
}
