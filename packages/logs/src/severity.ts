// Ranks how severe a log entry is, from its level and its words.
import { getMainLine, type LogEntry } from './entries.ts';

const FATAL =
  /^(?:panic|fatal(?: error)?):|^Exception in thread "main"|^Unhandled exception|panicked at|\bassertion\b.{0,200}\bfailed|致命/i;
const ERROR = /\b(?:error|fatal|panic|exception)\b|错误|异常/i;
export const FAILURE_PATTERN =
  /\b(?:fail(?:ed|ure)?|cannot|can't|could not|unable to|denied|refused|not found|no such|missing|invalid|not set|must be|required|in use|timed out|bad address|out of memory|segmentation fault)\b|失败|无法/i;

/** Matches a complaint about a value, in a line that does not say that anything failed. */
export const BAD_VALUE_PATTERN =
  /\b(?:undefined|unset|is empty|(?:not|n't) (?:defined|configured|provided|specified|supported|allowed|valid|exist)|unknown (?:flag|option|argument|command|key|field|unit|value|type)|expected one of|unrecogni[sz]ed|unsupported|expired|corrupt(?:ed)?|mismatch|out of range|too (?:large|small|long|short|old)|malformed|illegal|incompatible|forbidden|unauthori[sz]ed)\b|请(?:设置|配置|提供)|必须|超出范围|不支持|缺少|缺失|未设置|未配置|未定义|不存在|找不到|不合法|不能为空|无效|已过期|已损坏/i;
export const FALLBACK_PATTERN =
  /\b(?:defaults?|defaulting|optional|skipping|ignoring|disabled|falling back)\b|默认|跳过|忽略/i;

/** A check that passed, or a failure that the program says it got past, whatever other words the line has. */
export const RECOVERED_PATTERN =
  /(?:\.{3}|:) ?(?:ok|passed)$|[[(](?:non-?fatal|harmless)[\])]|[,;.(-] ?(?:continuing|using (?:the )?defaults?|falling back|skipping|ignor(?:ing|ed))\b|[，,] ?(?:已?(?:忽略|跳过)|使用默认)/i;

export const isFatalEntry = ({ head }: LogEntry): boolean => head.level === 'fatal' || FATAL.test(head.message);

export const LOG_SEVERITY_RANKS = { fatal: 0, error: 1, failure: 2, amiss: 3 };

/** Ranks how likely the entry is to explain an exit, from 0 (most likely). Undefined for an ordinary entry. */
export function rankLogEntrySeverity(entry: LogEntry): number | undefined {
  const { head, rootCause: root } = entry;
  const { message } = getMainLine(entry);
  if (isFatalEntry(entry)) return LOG_SEVERITY_RANKS.fatal;
  if (head.level === 'info' || head.level === 'warning') return root ? LOG_SEVERITY_RANKS.failure : undefined;
  if (root) return LOG_SEVERITY_RANKS.fatal;
  if (head.level === 'error' || ERROR.test(message)) return LOG_SEVERITY_RANKS.error;
  if (FAILURE_PATTERN.test(message)) return LOG_SEVERITY_RANKS.failure;
  return BAD_VALUE_PATTERN.test(message) && !FALLBACK_PATTERN.test(message) ? LOG_SEVERITY_RANKS.amiss : undefined;
}
