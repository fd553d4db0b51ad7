import { startOf } from '@dod/observations';
import { type Entry, entriesOf, gistOf, inFull, type Lines } from './entries.ts';
import { classify } from './error-kinds.ts';
import { isFarewell, isSummary } from './farewells.ts';
import { AMISS, GOT_PAST, MADE_DO, RANK, rankOf, saysFatal } from './gravity.ts';
import { type LogLine, partsOf } from './line.ts';
import { namesSomething } from './specifics.ts';
import { templatesOf } from './templates.ts';

/** A process that wrote this many ordinary entries after an error survived it. */
const SURVIVED_AFTER = 8;
/** An error that it logged this often is one that it lives with. */
const ROUTINE = 3;

/** What is logged on the way down, which does not show that the process was still at work. */
const TIDYING =
  /\b(?:shut(?:ting)? ?down|stopp(?:ing|ed)|not stop|clos(?:ing|ed)|destroy|de-?register|flush|drain|clean(?:ing)? ?up|releasing|exiting|state transition)|关闭|退出|停止|释放/i;
/** Whatever went wrong before this did not keep the process from starting. */
const UP = /(?<!not |n't )\b(?:ready|listening|start-?up complete)\b|启动(?:成功|完成)/i;

/** A failure on the way down, which something else began. */
const WHILE_LEAVING =
  /\bshutdown hook|\bstopp(?:ed|ing)\b.{0,200}context canceled|\b(?:during|on|while) (?:shutdown|shutting down|clean-?up)|\bfailed to (?:close|shut ?down|de-?register)\b/i;

const POINTS_BACK = /\b(?:previous|preceding|above)\b|上述|以上/i;
/** The end of a wait, whose reason is whatever kept failing meanwhile. */
const GAVE_UP =
  /\btimed out waiting\b|\bg(?:iving|ave) up\b|\b(?:retries|attempts) (?:exhausted|exceeded)|\bafter \d+ (?:attempts|retries|tries)\W*$|重试.{0,8}(?:耗尽|上限)/i;
const LAST_WORDS = 4;
const VAGUE_LENGTH = 80;

interface Candidate {
  entry: Entry;
  rank: number;
}

function nearTheEnd(log: Lines): Candidate | undefined {
  let best: Candidate | undefined;
  let ordinary = 0;
  for (const entry of entriesOf(log).toReversed()) {
    const line = inFull(entry);
    if (isFarewell(line)) continue;
    if (!saysFatal(entry) && !entry.root && [GOT_PAST, WHILE_LEAVING].some((words) => words.test(line.message)))
      continue;
    const rank = rankOf(entry);
    if (rank === undefined) {
      if (TIDYING.test(line.message)) continue;
      // Above a line that explains the end, an ordinary one shows that the process was still at work.
      if ((best && (best.rank < RANK.failure || UP.test(line.message))) || ++ordinary >= SURVIVED_AFTER) break;
    } else if (!best || rank < best.rank) best = { entry, rank };
    else if (isSummary(inFull(best.entry))) best = { entry, rank: best.rank };
  }
  return best;
}

const isRoutine = (entry: Entry, log: Lines): boolean =>
  templatesOf(log).some(({ latest, count }) => latest === entry && count >= ROUTINE);

/** Beside another line, one that names nothing must leave it room. */
const briefly = (message: string): string =>
  namesSomething(message) || message.length <= VAGUE_LENGTH ? message : `${startOf(message, VAGUE_LENGTH)}…`;

/** `line`, saying all that `lines` say. */
const together = (line: LogLine, lines: LogLine[]): LogLine => ({
  ...line,
  message: lines.map(({ message }) => (lines.length > 1 ? briefly(message) : message).trim()).join(' … '),
  parts: lines.flatMap(partsOf),
});

/** The failure that led to a line that names nothing, as an unreadable file leads to "cannot load the rules". */
function leadUpTo(at: number, log: Lines, mayRepeat = false): LogLine | undefined {
  for (const entry of entriesOf(log).slice(0, at).slice(-LAST_WORDS).toReversed()) {
    const line = inFull(entry);
    if (isFarewell(line) || GOT_PAST.test(line.message)) continue;
    if (rankOf(entry) === undefined) {
      if (!TIDYING.test(line.message)) break;
    } else if (namesSomething(line.message) && (mayRepeat || !isRoutine(entry, log))) return line;
  }
  return undefined;
}

/** The last error said only once in the midst of a repeated one, which was going on before it and so may be noise. */
function drownedBy(entry: Entry, log: Lines): LogLine[] {
  const templates = templatesOf(log);
  const noise = templates.find(({ latest, count }) => latest === entry && count >= ROUTINE);
  if (!noise) return [];
  return templates
    .filter(
      ({ count, first, latest }) =>
        count === 1 && first > noise.first && first < noise.last && latest.head.level === 'error',
    )
    .map(({ latest }) => inFull(latest))
    .filter(({ message }) => namesSomething(message) && ![GOT_PAST, WHILE_LEAVING].some((words) => words.test(message)))
    .slice(-1);
}

const isPlain = (line: LogLine): boolean =>
  !line.level && !isFarewell(line) && ![GOT_PAST, TIDYING].some((words) => words.test(line.message));
const isTelling = (line: LogLine): boolean =>
  isPlain(line) && (namesSomething(line.message) || AMISS.test(line.message));

/** A program with no logger prints a headline, and then the particulars on lines of their own. */
function underHeadline(at: number, log: Lines): LogLine[] {
  const [headline, ...rest] = entriesOf(log).slice(at);
  if (!headline || headline.hasTrace || [headline, ...rest].some(({ head }) => head.stamp)) return [];
  const { message } = inFull(headline);
  if (namesSomething(message) && ![headline.head.message, message].some((one) => one.endsWith(':'))) return [];
  const lines = rest
    .slice(0, LAST_WORDS - 1)
    .map(gistOf)
    .filter((line) => isPlain(line) && !isSummary(line));
  return lines.length === rest.length ? lines : lines.filter(isTelling);
}

/** A script may give its reason in words that no list holds: just before its summary, or after a lesser failure. */
function withNeighbour({ entry, rank }: Candidate, log: Lines): LogLine {
  const entries = entriesOf(log);
  const at = entries.indexOf(entry);
  const line = inFull(entry);
  const obstacle =
    GAVE_UP.test(line.message) && (classify([line])?.kind ?? 'timeout') === 'timeout' && leadUpTo(at, log, true);
  if (obstacle) return together(line, [obstacle, line]);
  const isVague = !namesSomething(line.message);
  const cause = isVague && leadUpTo(at, log);
  if (cause) return { ...together(line, [line, cause]), message: `${line.message} (${cause.message})` };
  const previous = entries[at - 1];
  if (isVague && previous?.head.level === 'warning' && POINTS_BACK.test(line.message))
    return together(line, [inFull(previous), line]);
  const before = previous && isSummary(line) ? [previous] : [];
  const mayBeHarmless = isVague || isRoutine(entry, log) || MADE_DO.test(line.message);
  const isLesser = rank >= RANK.failure || (rank === RANK.error && mayBeHarmless);
  const after = isLesser ? entries.slice(at + 1, at + LAST_WORDS) : [];
  const telling = (some: Entry[]): LogLine[] => some.map(gistOf).filter(isTelling).slice(-1);
  const following = new Set([...underHeadline(at, log), ...telling(after)]);
  const lines = [...drownedBy(entry, log), ...telling(before), line, ...following];
  return lines.length > 1 ? together(line, lines) : line;
}

/** The line that killed the process, rather than the loudest or the last. */
export function fatalLine(log: Lines): LogLine | undefined {
  const near = nearTheEnd(log);
  if (near && (near.rank === RANK.fatal || (near.rank === RANK.error && !isRoutine(near.entry, log))))
    return withNeighbour(near, log);
  // Other threads may chatter on for long after the one line that says it is fatal.
  const buried = templatesOf(log).findLast(
    ({ count, latest }) => count === 1 && saysFatal(latest) && !isFarewell(inFull(latest)),
  );
  return buried ? inFull(buried.latest) : near && withNeighbour(near, log);
}

export function lastLine(log: Lines): LogLine | undefined {
  const entry = entriesOf(log).at(-1);
  return entry && inFull(entry);
}

/** The end of a log, from the last line that is more than a goodbye, tidying up or advice. */
export function lastWords(log: Lines): LogLine | undefined {
  const lines = entriesOf(log).slice(-SURVIVED_AFTER).map(inFull);
  const from = lines.findLastIndex(
    (line) => line.level === 'fatal' || !(isFarewell(line) || isSummary(line) || TIDYING.test(line.message)),
  );
  const line = lines.at(from);
  return line && together(line, lines.slice(from));
}
