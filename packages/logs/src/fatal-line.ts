import { type Entry, entriesOf, gistOf, inFull, type Lines } from './entries.ts';
import { isFarewell, isSummary } from './farewells.ts';
import type { LogLine } from './line.ts';
import { namesSomething } from './specifics.ts';
import { standingError, templatesOf } from './templates.ts';

/** A process that wrote this many ordinary entries after an error survived it. */
const SURVIVED_AFTER = 8;
/** An error that it logged this often is one that it lives with. */
const ROUTINE = 3;

/** What is logged on the way down, which does not show that the process was still at work. */
const TIDYING =
  /\b(?:shut(?:ting )?down|stopp(?:ing|ed)|not stop|clos(?:ing|ed)|destroy|de-?register|flush|drain|clean(?:ing)? ?up|releasing|exiting)|关闭|退出|停止|释放/i;
/** Whatever went wrong before this did not keep the process from starting. */
const UP = /(?<!not |n't )\b(?:ready|listening|start-?up complete)\b|启动(?:成功|完成)/i;
const FATAL =
  /^(?:panic|fatal(?: error)?):|^Exception in thread "main"|^Unhandled exception|panicked at|\bassertion\b.{0,200}\bfailed|致命/i;
const ERROR = /\b(?:error|fatal|panic|exception)\b|错误|异常/i;
const FAILURE =
  /\b(?:fail(?:ed|ure)?|cannot|can't|could not|unable to|denied|refused|not found|no such|missing|invalid|not set|must be|required|in use|timed out|bad address|out of memory|segmentation fault)\b|失败|无法/i;

/** What is amiss, in a line that never says that anything failed. */
const AMISS =
  /\b(?:undefined|unset|is empty|(?:not|n't) (?:defined|configured|provided|specified|supported|allowed|valid|exist)|unknown (?:flag|option|argument|command|key|field|unit|value|type)|expected one of|unrecogni[sz]ed|unsupported|expired|corrupt(?:ed)?|mismatch|out of range|too (?:large|small|long|short|old)|malformed|illegal|incompatible|forbidden|unauthori[sz]ed)\b|请(?:设置|配置|提供)|必须|超出范围|不支持|缺少|缺失|未设置|未配置|未定义|不存在|找不到|不合法|不能为空|无效|已过期|已损坏/i;
const MADE_DO = /\b(?:defaults?|defaulting|optional|skipping|ignoring|disabled|falling back)\b|默认|跳过|忽略/i;

/** A check that passed, or a failure that the program says it got past, whatever other words the line has. */
const GOT_PAST =
  /(?:\.{3}|:) ?(?:ok|passed)$|[[(](?:non-?fatal|harmless)[\])]|[,;.(-] ?(?:continuing|using (?:the )?defaults?|falling back|skipping|ignor(?:ing|ed))\b|[，,] ?(?:已?(?:忽略|跳过)|使用默认)/i;
/** A failure on the way down, which something else began. */
const WHILE_LEAVING =
  /\bshutdown hook|\b(?:during|on|while) (?:shutdown|shutting down|clean-?up)|\bfailed to (?:close|shut ?down|de-?register)\b/i;
const NOT_READY =
  /\b(?:not (?:yet )?ready|unready|unhealthy|(?:readiness|health) ?check failed)\b|未就绪|健康检查失败/i;
const WAITING = /\bwaiting (?:for|on)\b|等待/i;
const POINTS_BACK = /\b(?:previous|preceding|above)\b|上述|以上/i;
const LAST_WORDS = 4;

const saysFatal = ({ head }: Entry): boolean => head.level === 'fatal' || FATAL.test(head.message);

const RANK = { fatal: 0, error: 1, failure: 2, amiss: 3 };

/** How surely an entry tells of the end, the surest being 0. Undefined for an ordinary one. */
function rankOf(entry: Entry): number | undefined {
  const { head, root } = entry;
  const { message } = gistOf(entry);
  if (saysFatal(entry)) return RANK.fatal;
  if (head.level === 'info' || head.level === 'warning') return root ? RANK.failure : undefined;
  if (root) return RANK.fatal;
  if (head.level === 'error' || ERROR.test(message)) return RANK.error;
  if (FAILURE.test(message)) return RANK.failure;
  return AMISS.test(message) && !MADE_DO.test(message) ? RANK.amiss : undefined;
}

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

const together = (lines: LogLine[]): string => lines.map(({ message }) => message.trim()).join(' … ');

/** The failure that led to a line that names nothing, as an unreadable file leads to "cannot load the rules". */
function leadUpTo(at: number, log: Lines): LogLine | undefined {
  for (const entry of entriesOf(log).slice(0, at).slice(-LAST_WORDS).toReversed()) {
    const line = inFull(entry);
    if (isFarewell(line) || GOT_PAST.test(line.message)) continue;
    if (rankOf(entry) === undefined) {
      if (!TIDYING.test(line.message)) break;
    } else if (namesSomething(line.message) && !isRoutine(entry, log)) return line;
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

/** A script may give its reason in words that no list holds: just before its summary, or after a lesser failure. */
function withNeighbour({ entry, rank }: Candidate, log: Lines): LogLine {
  const entries = entriesOf(log);
  const at = entries.indexOf(entry);
  const line = inFull(entry);
  const isTelling = (one: LogLine): boolean =>
    !one.level &&
    (namesSomething(one.message) || AMISS.test(one.message)) &&
    !isFarewell(one) &&
    ![GOT_PAST, TIDYING].some((words) => words.test(one.message));
  const isVague = !namesSomething(line.message);
  const cause = isVague && leadUpTo(at, log);
  if (cause) return { ...line, message: `${line.message} (${cause.message})` };
  const previous = entries[at - 1];
  if (isVague && previous?.head.level === 'warning' && POINTS_BACK.test(line.message))
    return { ...line, message: together([inFull(previous), line]) };
  const before = previous && isSummary(line) ? [previous] : [];
  const mayBeHarmless = isVague || isRoutine(entry, log) || MADE_DO.test(line.message);
  const isLesser = rank >= RANK.failure || (rank === RANK.error && mayBeHarmless);
  const after = isLesser ? entries.slice(at + 1, at + LAST_WORDS) : [];
  const telling = (some: Entry[]): LogLine[] => some.map(gistOf).filter(isTelling).slice(-1);
  const lines = [...drownedBy(entry, log), ...telling(before), line, ...telling(after)];
  return lines.length > 1 ? { ...line, message: together(lines) } : line;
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
  return line && { ...line, message: together(lines.slice(from)) };
}

/** Why a running program does not pass its probe. It may say so only once, or only as a warning. */
export function reasonForUnreadiness(log: Lines): LogLine | undefined {
  const entries = templatesOf(log)
    .toSorted((one, other) => other.last - one.last)
    .map(({ latest }) => latest)
    .filter((entry) => !GOT_PAST.test(gistOf(entry).message));
  const saying = (words: RegExp): Entry[] => entries.filter((entry) => words.test(gistOf(entry).message));
  const isAmiss = (entry: Entry): boolean =>
    entry.head.level === 'warning' && [FAILURE, AMISS].some((words) => words.test(entry.head.message));
  const entry =
    saying(NOT_READY).find((one) => namesSomething(inFull(one).message) && one.head.level !== 'info') ??
    standingError(log)?.latest ??
    entries.find((one) => rankOf(one) !== undefined) ??
    entries.find(isAmiss) ??
    saying(NOT_READY)[0] ??
    saying(WAITING)[0];
  return entry && inFull(entry);
}
