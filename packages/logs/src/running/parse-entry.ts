// Reads one entry of a running program's log: is it a request, an error, or a sign of recovery?
import { getMainLine, type LogEntry } from '../entries.ts';
import { BAD_VALUE_PATTERN, FAILURE_PATTERN } from '../severity.ts';
import { type LoggedRequest, parseAccessLogLine } from './access-log-lines.ts';
import {
  categorizeError,
  type ErrorCategory,
  isOutgoingCall,
  isPersistentErrorCategory,
  saysItGaveUp,
} from './error-categories.ts';

export interface ParsedRunningLogEntry {
  /** A probe, a heartbeat, or a line that only adds to the error above it. It counts neither as work nor as an error. */
  isIgnored?: boolean;
  request?: LoggedRequest | undefined;
  isRecovery?: boolean;
  /** It tells of work that was done, as opposed to work that was begun. */
  isSuccess?: boolean;
  error?: { category: ErrorCategory; words: string[]; isWarning: boolean };
}

const TROUBLE =
  /error|exception|fatal|panic|\bERR\b|time(?:d )?out|exhausted|exceeded|rejected|no space|too many|\bfull\b|unavailable|unreachable|no_healthy|upstream_reset|<NOSRV>|deadlock|\bOOM\b|错误|异常|超时|拒绝|不足|耗尽|已满/i;
/** Such as ENOSPC. In any other letter case it would match ordinary words, like "event". */
export const ERRNO_PATTERN = /\bE[A-Z]{4,12}\b/;
const EXCEPTION_NAME = /\b[A-Z]\w{1,80}(?:Error|Exception): /;
/** Counters and settings that only have such a word in their name. */
const NOT_TROUBLE =
  /\b\w+[=:] ?0(?![\w.]| (?:err|fail))|\b(?:0|no|without) (?:errors?|fail\w+)|\w*(?:err(?:or)?s?|fail\w*|timeouts?)\w*"?[=:] ?(?:\d+\w*|null|<?nil>?|false|none|""|\[\])(?=[\s,}]|$)/gi;
/** Levels that the line parser does not know: Postgres, Redis, MySQL, Apache, Serilog, zerolog and Monolog write these. */
const INFO_MARK = /\bLOG: {2}|^\d+:[CMSX] .{20,26} [*.-] |\[(?:System|Note)\]|\b(?:INF|DBG)\b/;
const WARNING_MARK = /\bWRN\b|^\d+:[CMSX] .{20,26} # /;
const ERROR_MARK = /\b(?:ERR|FTL|CRIT)\b|\[(?:\w+:)?(?:error|crit|alert|ALERT)\]/;
const ADDS_TO_ERROR = /\b(?:STATEMENT|DETAIL|HINT|CONTEXT): {2}/;
const RECOVERY =
  /(?<!not |n't |be |panic )\b(?:re-?connected|connected to|recovered(?! from panic| panic)|restored|resumed|back (?:up|online|to normal)|healthy again)\b|connection (?:re-?)?established|succe\w+ (?:\w+ )?(?:after|on|at) (?:\d+ )?(?:retr|attempt)|(?:retry|attempt) (?:\S+ ){0,3}succe|\bok (?:after|on) (?:\d+ )?(?:retr|attempt)|terminated with success|alarm cleared|circuit.{0,30}\bclosed|重试成功|已?恢复|已(?:重新)?连接|连接成功/i;
const SUCCESS =
  /\b(?:ok|done|succe\w+|complete|sent|paid|wrote|written)\b|:\/\/\S+ (?:-> )?2\d\d\b|成功|完成|已(?:处理|发送|创建|保存)/i;
/** A verb in the past tense tells of work that was done, unless it is one of taking the work on or of putting it off. */
const PAST_TENSE = /(?<![\w./=-])[a-z]{2,20}[^\We]ed(?![\w./=-]\S)\b/gi;
const NOT_YET_DONE =
  /^(?:(?:re)?(?:start|schedul|queu|assign|join|connect|open|load|tri)|receiv|accept|fetch|poll|pull|pick|claim|consum|dequeu|leas|acquir|request|trigger|call|invok|launch|spawn|detect|skipp|ignor|dropp|discard|abandon|abort|cancell?|clos|disconnect|stopp|delay|defer+|us|elaps)ed$/i;
/** A program logs these whether or not it gets any work done. */
const IDLE = /\b(?:heart-?beat|keep-?alive|health ?check|polling)\b|心跳/i;
const ERROR_FIELD = /\b(?:err(?:or)?|exception)"?(?:=|":) ?["{]?[A-Za-z"]|"response_code_details": ?"(?!via_upstream)/;
const ONLY_A_REQUEST =
  /\b(?:internal|server|errors?|request|completed?|finished|failed|errored|handled|http|access|response|with|status|code|service|unavailable|bad|gateway|timeout|in)\b/gi;
const MAX_WORDS = 40;

/** The words of a message, with `*` for those that differ from one occurrence to the next. */
const toWords = (message: string): string[] =>
  message
    .slice(0, 400)
    .split(/\s+/)
    .map((word) => (/[\d@]/.test(word) ? word.replace(/[\w.@-]+/g, (part) => (/[\d@]/.test(part) ? '*' : part)) : word))
    .slice(0, MAX_WORDS);

function getLevel({ head }: LogEntry): 'error' | 'warning' | 'info' | undefined {
  if (head.level) return head.level === 'fatal' ? 'error' : head.level;
  const start = head.message.slice(0, 80);
  if (ERROR_MARK.test(start)) return 'error';
  return WARNING_MARK.test(start) ? 'warning' : INFO_MARK.test(start) ? 'info' : undefined;
}

function tellsOfTrouble(text: string): boolean {
  if (EXCEPTION_NAME.test(text)) return true;
  const patterns = [TROUBLE, ERRNO_PATTERN, FAILURE_PATTERN, BAD_VALUE_PATTERN];
  if (!patterns.some((pattern) => pattern.test(text))) return false;
  const rest = text.replace(NOT_TROUBLE, '');
  return patterns.some((pattern) => pattern.test(rest));
}

const tellsOfSuccess = (message: string): boolean =>
  SUCCESS.test(message) || (message.match(PAST_TENSE) ?? []).some((verb) => !NOT_YET_DONE.test(verb));

/** `categorize` is `categorizeError`, or a cache of it. */
export function parseRunningLogEntry(
  entry: LogEntry,
  categorize: typeof categorizeError = categorizeError,
): ParsedRunningLogEntry {
  const { head, lines, rootCause, hasTrace } = entry;
  const said = rootCause ? head : getMainLine(entry);
  const request = parseAccessLogLine(said);
  if (request === 'probe' || ADDS_TO_ERROR.test(head.message.slice(0, 100))) return { isIgnored: true };
  const level = getLevel(entry);
  const isThrown = rootCause !== undefined || hasTrace;
  const isLoud = level === 'error' || level === 'warning' || isThrown;
  if (request && request.status < 500 && !isLoud) return { request, isSuccess: request.status < 400 };
  const text = lines.map((line) => [line.text, ...(line.subjects ?? [])].join(' ')).join('\n');
  if (level !== 'error' && !isThrown && RECOVERY.test(head.message)) return { request, isRecovery: true };

  const toError = (category: ErrorCategory): ParsedRunningLogEntry['error'] => ({
    category,
    words: category === 'status' ? [] : toWords(getMainLine(entry).message),
    isWarning: level !== 'error' && !isThrown && level !== undefined,
  });
  if (request && request.status >= 500) {
    const hasReason =
      isThrown ||
      (head.subjects ? ERROR_FIELD.test(head.raw) || isLoud : isLoud || ERROR_FIELD.test(head.raw)) ||
      tellsOfTrouble(head.message.replace(ONLY_A_REQUEST, '').replace(/\/[^\s<]*/g, ''));
    const category = hasReason ? categorize(text) : 'status';
    const isBare = category === 'other' && !isThrown && !ERROR_FIELD.test(head.raw) && head.message.length < 30;
    return { request, error: toError(isBare ? 'status' : category) };
  }
  if (request && request.status >= 400) {
    // A server may answer 400 to an expired key or a missing bucket, and its client logs that status.
    if ((level === 'error' || request.status === 429) && isPersistentErrorCategory(categorize(text)))
      return { error: toError(categorize(text)) };
    // These are the answers of a server that has stopped accepting this program's key, or its rate of calls.
    const isRefused = [401, 403, 429].includes(request.status) && isOutgoingCall(head.message);
    // A program does not retry the requests that it answers, so this status is the answer to a call of its own.
    const isGivenUp = level === 'error' && saysItGaveUp(text) && categorize(text) !== 'expected';
    return isRefused || isGivenUp ? { error: toError('call') } : { request, error: toError('expected') };
  }
  if (level === 'error' || isThrown) return { request, error: toError(categorize(text)) };
  const isTroubling = tellsOfTrouble(level === 'info' ? head.message : text);
  if (!request && level !== 'warning' && !isTroubling && IDLE.test(said.message)) return { isIgnored: true };
  if (request || (level !== 'warning' && !isTroubling)) return { request, isSuccess: tellsOfSuccess(said.message) };
  const category = categorize(text);
  const isUnderstated = category !== 'other' && category !== 'expected' && category !== 'harmless';
  return level === 'info' && !isUnderstated
    ? {}
    : { error: toError(category === 'other' && !isTroubling ? 'notice' : category) };
}
