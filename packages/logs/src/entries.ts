// Groups the lines of a log into entries, so that a stack trace belongs to the line that began it.
import { truncateText } from '@dod/observations';
import { type LogLine, MAX_LINE_LENGTH, parseLogLine, stripLogLineDecorations } from './parse-line.ts';
import { hasSpecificDetail } from './specific-detail.ts';

export interface RawLog {
  lines: string[];
  /** When the kubelet or a log store received each line, in milliseconds. */
  times?: number[] | undefined;
}

export interface LogEntry {
  head: LogLine;
  /** Where its head is among the lines of the log. */
  position: number;
  /** Its lines, head first, without blank ones and stack frames. */
  lines: LogLine[];
  /** The exception at the bottom of its chain. */
  rootCause: LogLine | undefined;
  hasTrace: boolean;
}

const FRAME =
  /^\s+(?:at |File "|from \S+:\d|\.\.\. \d+ |--- End of |\/\S+:\d+|[\^~]+$)|^\S+\.rb:\d+:in \S[^']*'$|^goroutine \d|^created by |^[\w./*()[\]-]{1,200}\([^"]{0,300}\)$|^\[signal |^[}\]]$|^Node\.js v|^#\d+ (?:\/|\[internal|\{main\})|^\[stacktrace\]$|^"\}$/;
/** Under the name of a Go function, which has nothing else to mark it as a frame. */
const GO_SOURCE = /^\t\S+\.go:\d+$/;
const EXCEPTION =
  /^\s*(?:Exception in thread "[^"]*" |Unhandled exception\. |Uncaught )?(?:\w+::)*[\w.$]*(?:Error|Exception|Throwable)(?:\$\w+)?(?: \[\w+\]| \(\w+\))?(?::|$)|^\*\* \([\w.]+\) |^(?:[A-Z]\w*::)*[A-Z][a-z]+[A-Z]\w* \(.{1,1000}\):$/;
const CAUSE = /^(?:Caused by:(?: |$)|\s*---> |\s*\[cause\]: )/;
const TRACEBACK = /^Traceback \(most recent/;
/** What Python's servers print above a traceback, with no level. */
const HEADLINE = /^(?:Exception|Internal Server Error)\b/;
/** Its message is on the next line. */
const RUST_PANIC = /^thread .{1,80} panicked at \S+:$/;
const CONTINUATION = /^\s|^###|^During handling of the above|^The above exception was|^The last packet /;
/** What a database and its driver add under an error. */
const ANNOTATION = /^(?:(?:DETAIL|HINT|CONTEXT|LINE \d+):|\[(?:SQL|parameters): |\(Background on this error)/;
/** Pydantic names each bad field on a line of its own. */
const FIELD_LIST = /\d validation errors? for \w+$/;
/** Spring Boot explains a failed start in a block of prose. */
const BANNER = /^APPLICATION FAILED TO START/;

const MAX_DETAILS = 6;

/** What the next unindented line will be, given what came before it. */
type ExpectedLine = 'exception' | 'prose' | 'description' | undefined;

function continuesEntry(entry: LogEntry, line: LogLine, expecting: ExpectedLine): boolean {
  if (line.timestamp) return false;
  if (expecting || [CAUSE, CONTINUATION, ANNOTATION].some((start) => start.test(line.message))) return true;
  if (FIELD_LIST.test(entry.rootCause?.message ?? '') && /^[\w.]+$/.test(line.message)) return true;
  if (TRACEBACK.test(line.message) && /^(?:During handling|The above)/.test(entry.lines.at(-1)?.message ?? '')) {
    return true;
  }
  // A logger prints its own message first, and the exception under it.
  const isAnnounced =
    !entry.hasTrace && !entry.rootCause && entry.head.level !== undefined && entry.head.level !== 'info';
  const isUnfinished = entry.lines.length === 1 && entry.head.message.endsWith(':') && !line.level;
  if (isUnfinished && (isAnnounced || (entry.rootCause && !entry.hasTrace))) return true;
  const isHeadline =
    entry.lines.length === 1 && !entry.hasTrace && !entry.head.level && HEADLINE.test(entry.head.message);
  if (isHeadline && TRACEBACK.test(line.message)) return true;
  return isAnnounced && (TRACEBACK.test(line.message) || EXCEPTION.test(line.message));
}

function predictNextLine(expecting: ExpectedLine, { message }: LogLine): ExpectedLine {
  if (TRACEBACK.test(message) || RUST_PANIC.test(message)) return 'exception';
  if (expecting === 'exception') return /^\s/.test(message) ? expecting : undefined;
  if (expecting) return message === 'Description:' ? 'description' : 'prose';
  return BANNER.test(message) ? 'prose' : undefined;
}

function isRootCause({ message }: LogLine, entry: LogEntry, expecting: ExpectedLine): boolean {
  if (expecting === 'exception') return !/^\s/.test(message);
  return expecting === 'description' || CAUSE.test(message) || (!entry.rootCause && EXCEPTION.test(message));
}

/** An exception's message may run over several lines, which only the first frame under them shows. */
function rejoinMessage(entries: LogEntry[]): void {
  const latest = entries.slice(-MAX_DETAILS);
  const at = latest.findLastIndex(
    ({ head, rootCause: root, hasTrace }) => root || hasTrace || head.timestamp || head.level,
  );
  const thrown = latest[at];
  if (!thrown?.rootCause || thrown.lines.at(-1) !== thrown.rootCause) return;
  const rest = entries.splice(entries.length - latest.length + at + 1).flatMap(({ lines: said }) => said);
  thrown.lines.push(...rest.map((line) => ({ ...line, message: ` ${line.message}` })));
}

function groupIntoEntries(lines: string[]): LogEntry[] {
  const entries: LogEntry[] = [];
  let expecting: ExpectedLine;
  let isAboveFrames = false;
  for (const [at, raw] of lines.entries()) {
    const isFrame =
      FRAME.test(stripLogLineDecorations(raw)) || (!raw.includes(' ') && GO_SOURCE.test(lines[at + 1] ?? ''));
    if (isFrame && isAboveFrames && /^\s+at /.test(stripLogLineDecorations(raw))) rejoinMessage(entries);
    let entry = entries.at(-1);
    if (isFrame) {
      if (entry) entry.hasTrace = true;
      isAboveFrames = false;
      continue;
    }
    const line = parseLogLine(raw);
    if (!line.message && !line.level) continue;
    if (!entry || !continuesEntry(entry, line, expecting)) {
      entry = { head: line, position: at, lines: [], rootCause: undefined, hasTrace: false };
      entries.push(entry);
      expecting = undefined;
    }
    entry.lines.push(line);
    if (isRootCause(line, entry, expecting)) entry.rootCause = line;
    isAboveFrames ||= entry.rootCause === line;
    expecting = predictNextLine(expecting, line);
  }
  return entries;
}

/** Caches a function's result for each log, since several analyzers ask for the same thing. */
export function memoizePerLog<T>(read: (log: RawLog) => T): (log: RawLog) => T {
  const known = new WeakMap<string[], T>();
  return (log) => {
    if (!known.has(log.lines)) known.set(log.lines, read(log));
    return known.get(log.lines) as T;
  };
}

export const parseLogEntries: (log: RawLog) => LogEntry[] = memoizePerLog(({ lines }) => groupIntoEntries(lines));

/** The root cause, or else the first line. .NET's logger puts only a category there, so its second line is used. */
export const getMainLine = ({ rootCause: root, head, lines: said }: LogEntry): LogLine =>
  root ?? (/^\w{4}: \S+\[\d+\]$/.test(head.message) ? said[1] : undefined) ?? head;

const WRAPPING = /^(?:Caused by: |Exception in thread "[^"]*" )?(?:[a-z]\w*\.)*/;

/** Finds details for a vague exception, in the properties printed under it or elsewhere in its chain. */
function findDetailLines({ rootCause: root, lines: said }: LogEntry): LogLine[] {
  if (!root || hasSpecificDetail(root.message)) return [];
  const at = said.indexOf(root);
  const under = said.slice(at + 1).filter(({ message }) => /^\s/.test(message) && hasSpecificDetail(message));
  const chained = said
    .slice(0, at)
    .findLast(({ message }) => (CAUSE.test(message) || EXCEPTION.test(message)) && hasSpecificDetail(message));
  return under.length > 0 || !chained ? under : [{ ...chained, message: `(${chained.message.replace(WRAPPING, '')})` }];
}

/** Returns the entry's main line, with details from its fields and its other lines appended. */
export function summarizeEntry(entry: LogEntry): LogLine {
  const mainLine = getMainLine(entry);
  const isContinued =
    mainLine.message.endsWith(':') || FIELD_LIST.test(mainLine.message) || (mainLine === entry.head && !entry.hasTrace);
  const subjects = (mainLine.subjects ?? []).slice(0, MAX_DETAILS);
  const under = (isContinued ? entry.lines.slice(entry.lines.indexOf(mainLine) + 1) : findDetailLines(entry))
    .map((line) => ({ ...line, message: line.message.replace(/ \[type=.*|^\s*For further information.*/, '').trim() }))
    .filter(({ message }) => message)
    .slice(0, MAX_DETAILS - subjects.length);
  const message = [mainLine.message, ...subjects, ...under.map((line) => line.message)].join(' ');
  return { ...mainLine, message: truncateText(message, MAX_LINE_LENGTH), parts: [mainLine, ...under] };
}
