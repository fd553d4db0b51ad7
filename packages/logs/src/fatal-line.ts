import { type Entry, entriesOf, gistOf, type Lines } from './entries.ts';
import type { LogLine } from './line.ts';

/** A process that wrote this many ordinary entries after an error survived it. */
const SURVIVED_AFTER = 8;

/** These say that the process is ending, and not why. */
const FAREWELL =
  /^(?:npm (?:ERR!|error)|error Command failed|exit status \d)|Application run failed$|^\W*(?:[a-z]+\W+){0,2}(?:exiting|shutting down|aborting|terminating)(?: now| due to (?:an? |previous )?errors?| with (?:exit )?(?:code|status) \d+)?[.!]*$/i;
/** What is logged on the way down, which does not show that the process was still at work. */
const TIDYING = /\b(?:shut(?:ting )?down|stopp(?:ing|ed)|clos(?:ing|ed)|destroy|de-?register|flush)|关闭|退出/i;
const FATAL = /^(?:panic|fatal(?: error)?):|^Exception in thread "main"|^Unhandled exception|panicked at|致命/i;
const ERROR = /\b(?:error|fatal|panic|exception)\b|错误|异常/i;
const FAILURE =
  /\b(?:fail(?:ed|ure)?|cannot|can't|could not|unable to|denied|refused|not found|no such|missing|invalid|not set|required|in use|timed out|bad address|out of memory|segmentation fault)\b|失败|无法/i;

const RANK = { fatal: 0, error: 1, failure: 2 };

/** How surely an entry tells of the end, the surest being 0. Undefined for an ordinary one. */
function rankOf(entry: Entry): number | undefined {
  const { head, root } = entry;
  const { message } = gistOf(entry);
  if (head.level === 'fatal' || FATAL.test(head.message)) return RANK.fatal;
  if (head.level === 'info' || head.level === 'warning') return root ? RANK.failure : undefined;
  if (root) return RANK.fatal;
  if (head.level === 'error' || ERROR.test(message)) return RANK.error;
  return FAILURE.test(message) ? RANK.failure : undefined;
}

/** The line that killed the process, rather than the loudest or the last. */
export function fatalLine(log: Lines): LogLine | undefined {
  let best: { line: LogLine; rank: number } | undefined;
  let ordinary = 0;
  for (const entry of entriesOf(log).toReversed()) {
    const line = gistOf(entry);
    if (FAREWELL.test(line.message)) continue;
    const rank = rankOf(entry);
    if (rank === undefined) {
      // Above a line that explains the end, an ordinary one shows that the process was still at work.
      if (best && best.rank < RANK.failure) break;
      if (!TIDYING.test(line.message) && ++ordinary >= SURVIVED_AFTER) break;
    } else if (!best || rank < best.rank) best = { line, rank };
  }
  return best?.line;
}

export function lastLine(log: Lines): LogLine | undefined {
  const entry = entriesOf(log).at(-1);
  return entry && gistOf(entry);
}
