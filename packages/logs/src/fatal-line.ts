import { type Entry, entriesOf, gistOf, type Lines } from './entries.ts';
import type { LogLine } from './line.ts';
import { templatesOf } from './templates.ts';

/** A process that wrote this many ordinary entries after an error survived it. */
const SURVIVED_AFTER = 8;
/** An error that it logged this often is one that it lives with. */
const ROUTINE = 3;

/** These say that the process is ending, and not why. */
const FAREWELL =
  /^(?:npm (?:ERR!|error)|error Command failed|exit status \d)|Application run failed$|^\W*(?:[a-z]+\W+){0,2}(?:exiting|shutting down|aborting|terminating)(?: now| due to (?:an? |previous )?errors?| with (?:exit )?(?:code|status) \d+)?[.!]*$/i;
/** A message of nothing but these words, such as "startup failed, exiting", gives no reason either. */
const EMPTY_WORDS =
  /\b(?:fatal|critical|errors?|app(?:lication)?|process|server|service|start(?:up)?|initiali[sz]ation|failed|abort(?:ed|ing)|exit(?:ed|ing)?|cannot|continue|unrecoverable|giving|up|with|to|an?)\b|致命|错误|程序|服务|进程|启动|失败|异常|退出/gi;
/** What is logged on the way down, which does not show that the process was still at work. */
const TIDYING =
  /\b(?:shut(?:ting )?down|stopp(?:ing|ed)|clos(?:ing|ed)|destroy|de-?register|flush|drain|clean(?:ing)? ?up|releasing)|关闭|退出|停止|释放/i;
const FATAL =
  /^(?:panic|fatal(?: error)?):|^Exception in thread "main"|^Unhandled exception|panicked at|\bassertion\b.{0,200}\bfailed|致命/i;
const ERROR = /\b(?:error|fatal|panic|exception)\b|错误|异常/i;
const FAILURE =
  /\b(?:fail(?:ed|ure)?|cannot|can't|could not|unable to|denied|refused|not found|no such|missing|invalid|not set|must be|required|in use|timed out|bad address|out of memory|segmentation fault)\b|失败|无法/i;

const isFarewell = ({ message }: LogLine): boolean =>
  FAREWELL.test(message) || !/[\p{L}\d]/u.test(message.replace(EMPTY_WORDS, ''));

const saysFatal = ({ head }: Entry): boolean => head.level === 'fatal' || FATAL.test(head.message);

const RANK = { fatal: 0, error: 1, failure: 2 };

/** How surely an entry tells of the end, the surest being 0. Undefined for an ordinary one. */
function rankOf(entry: Entry): number | undefined {
  const { head, root } = entry;
  const { message } = gistOf(entry);
  if (saysFatal(entry)) return RANK.fatal;
  if (head.level === 'info' || head.level === 'warning') return root ? RANK.failure : undefined;
  if (root) return RANK.fatal;
  if (head.level === 'error' || ERROR.test(message)) return RANK.error;
  return FAILURE.test(message) ? RANK.failure : undefined;
}

interface Candidate {
  entry: Entry;
  rank: number;
}

function nearTheEnd(log: Lines): Candidate | undefined {
  let best: Candidate | undefined;
  let ordinary = 0;
  for (const entry of entriesOf(log).toReversed()) {
    const line = gistOf(entry);
    if (isFarewell(line)) continue;
    const rank = rankOf(entry);
    if (rank === undefined) {
      // Above a line that explains the end, an ordinary one shows that the process was still at work.
      if (best && best.rank < RANK.failure) break;
      if (!TIDYING.test(line.message) && ++ordinary >= SURVIVED_AFTER) break;
    } else if (!best || rank < best.rank) best = { entry, rank };
  }
  return best;
}

/** The line that killed the process, rather than the loudest or the last. */
export function fatalLine(log: Lines): LogLine | undefined {
  const near = nearTheEnd(log);
  const isRoutine = (): boolean =>
    templatesOf(log).some(({ latest, count }) => latest === near?.entry && count >= ROUTINE);
  if (near && (near.rank === RANK.fatal || (near.rank === RANK.error && !isRoutine()))) return gistOf(near.entry);
  // Other threads may chatter on for long after the one line that says it is fatal.
  const buried = templatesOf(log).findLast(
    ({ count, latest }) => count === 1 && saysFatal(latest) && !isFarewell(gistOf(latest)),
  );
  const entry = buried?.latest ?? near?.entry;
  return entry && gistOf(entry);
}

export function lastLine(log: Lines): LogLine | undefined {
  const entry = entriesOf(log).at(-1);
  return entry && gistOf(entry);
}
