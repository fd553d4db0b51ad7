// Reduces a service's log to timed events, each with a template and the request that it belongs to.
import { parseLogLine } from '@dod/logs';

export interface LogEvent {
  time: number;
  template: string;
  /** The line without kubectl's timestamp. */
  line: string;
  /** What a line of this template says. */
  message: string;
  isError: boolean;
  traceId: string | undefined;
  spanId: string | undefined;
}

const STAMPED = /^\uFEFF?(\d{4}-\d\d-\d\dT[\d:.]+(?:Z|[+-]\d\d:\d\d)) (.*)/;
const TRACE_ID = /\b[\da-f]{32}\b/;
const SPAN_ID = /\b[\da-f]{16}\b/;
const IDENTIFIERS = /\b(?:(?:trace|span)_?id[:=] ?)?[\da-f]{16,32}\b ?/gi;
const STACK_FRAME = /^\s+(?:at |\.\.\. \d|File ")/;
const EXCEPTION = /^(?:Caused by: )?[\w.$]+(?:Exception|Error)\b/;
const MAX_LINE_LENGTH = 1000;
/** A message begins with its fixed words and ends with its data, so only its first words make its template. */
const TEMPLATE_WORDS = 12;
const VARIABLE_WORD = /(?<![\w-])[\w-]*\d[\w-]*/g;

function readTemplate(line: string): Pick<LogEvent, 'template' | 'message' | 'isError'> {
  const { message, level } = parseLogLine(line);
  const words = message.replace(VARIABLE_WORD, '').match(/[\p{L}_][\p{L}_.]*/gu) ?? [];
  return {
    message: message.replace(IDENTIFIERS, '').trim(),
    template: words.slice(0, TEMPLATE_WORDS).join(' '),
    isError: (level !== undefined && level !== 'info') || EXCEPTION.test(message),
  };
}

/** Lines without a timestamp, and the frames of stack traces, are left out. */
export function readLogEvents(log: string): LogEvent[] {
  // Parsing is the slow part, and most lines differ from an earlier one only in their numbers and identifiers.
  const known = new Map<string, ReturnType<typeof readTemplate>>();
  const events: LogEvent[] = [];
  for (const raw of log.split('\n')) {
    const [, stamp = '', line = ''] = STAMPED.exec(raw.slice(0, MAX_LINE_LENGTH)) ?? [];
    const time = Date.parse(stamp) / 1000;
    if (!line || Number.isNaN(time) || STACK_FRAME.test(line)) continue;
    const shape = line.replace(/(?<!"level": ?\d?)\d[\da-f-]*/g, '').replace(/\b[a-f]+\b/g, '');
    const read = known.get(shape) ?? readTemplate(line);
    known.set(shape, read);
    if (!read.template) continue;
    events.push({ time, line, ...read, traceId: TRACE_ID.exec(line)?.[0], spanId: SPAN_ID.exec(line)?.[0] });
  }
  return events;
}
