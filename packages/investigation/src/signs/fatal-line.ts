import { startOf } from '@dod/observations';

export interface LogLine {
  /** As it stands in the log. */
  raw: string;
  /** What it says, without a leading timestamp or the other fields of a JSON line. */
  message: string;
}

/** Only this much of a line is judged. */
const HEAD = 2000;
/** A process that wrote this many ordinary lines after an error survived it. */
const SURVIVED_AFTER = 8;

const TIMESTAMP = /^\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d[\d.,]*(?:Z|[+-]\d\d:?\d\d)?\]?\s*/;
/** The lines of a stack trace, in the common runtimes. */
const FRAME = /^\s|^goroutine \d|^created by |^[\w./*()[\]-]+\(.*\)$|^Traceback |^\[signal |^[}\]]|^Node\.js v|^$/;
/** These say that the process is ending, and not why. */
const FAREWELL =
  /^(?:npm (?:ERR!|error)|error Command failed|exit status \d)|Application run failed|^\W*(?:[a-z]+\W+)?(?:exiting|shutting down|aborting|terminating)(?: now| due to (?:an? |previous )?errors?| with (?:exit )?(?:code|status) \d+)?[.!]*$/i;

/** From the surest sign of a fatal line to the least. */
const SIGNS = [
  /^Caused by: /,
  /\b(?:FATAL|PANIC|CRITICAL|EMERG)\b|^(?:panic|fatal(?: error)?):|\[(?:emerg|crit|fatal)\]|level=(?:fatal|panic)|^F\d{4} |^Exception in thread|^Unhandled exception|panicked at|^[\w.$]*(?:Error|Exception)(?: \[\w+\])?(?::|$)|致命/,
  /\b(?:error|fatal|panic|exception)\b|^E\d{4} |错误|异常/i,
  /\b(?:fail(?:ed|ure)?|cannot|can't|could not|unable to|denied|refused|not found|no such|missing|invalid|not set|required|segmentation fault)\b|失败|无法/i,
];
const CALM = /\b(?:INFO|DEBUG|TRACE|WARN(?:ING)?)\b|level=(?:info|debug|warn)/;
const PINO_LEVELS: Record<number, string> = { 20: 'DEBUG', 30: 'INFO', 40: 'WARN', 50: 'ERROR', 60: 'FATAL' };

function fieldsOf(line: string): Record<string, unknown> | undefined {
  try {
    return line.startsWith('{') ? (JSON.parse(line) as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}

function read(raw: string): LogLine & { judged: string } {
  const fields = fieldsOf(raw);
  if (!fields) {
    const message = startOf(raw, HEAD).replace(TIMESTAMP, '');
    return { raw, message, judged: message };
  }
  const { level = fields.severity, msg = fields.message, error = fields.err } = fields;
  const parts = [msg, Object(error).message ?? error].filter((part) => typeof part === 'string');
  const message = startOf(parts.join(': ') || raw, HEAD);
  const name = typeof level === 'string' ? level.toUpperCase() : (PINO_LEVELS[Number(level)] ?? '');
  return { raw, message, judged: `${name} ${message}`.trimStart() };
}

/** The line that killed the process, rather than the loudest or the last. */
export function fatalLine(lines: string[]): LogLine | undefined {
  let best: { line: LogLine; rank: number } | undefined;
  let ordinary = 0;
  for (const raw of lines.toReversed()) {
    const { judged, ...line } = read(raw);
    if (FRAME.test(judged) || FAREWELL.test(judged)) continue;
    const rank = SIGNS.findIndex((sign) => sign.test(judged));
    if (rank === -1 || (rank > 1 && CALM.test(judged.slice(0, 40)))) {
      // Above a line that explains the end, an ordinary one shows that the process was still at work.
      if ((best && best.rank < 3) || ++ordinary >= SURVIVED_AFTER) break;
    } else if (!best || rank < best.rank) best = { line, rank };
  }
  return best?.line;
}

export function lastLine(lines: string[]): LogLine | undefined {
  const raw = lines.at(-1);
  return raw === undefined ? undefined : read(raw);
}
