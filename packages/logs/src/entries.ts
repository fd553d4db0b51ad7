// A log as the things that were said: a stack trace belongs to the line that began it.
import { startOf } from '@dod/observations';
import { HEAD, type LogLine, plainly, readLine } from './line.ts';
import { namesSomething } from './specifics.ts';

export type Lines = { lines: string[] };

export interface Entry {
  head: LogLine;
  /** Its lines, head first, without blank ones and stack frames. */
  said: LogLine[];
  /** The exception at the bottom of its chain. */
  root: LogLine | undefined;
  hasTrace: boolean;
}

const FRAME =
  /^\s+(?:at |File "|from \S+:\d|\.\.\. \d+ |--- End of |\/\S+:\d+|[\^~]+$)|^\S+\.rb:\d+:in \S[^']*'$|^goroutine \d|^created by |^[\w./*()[\]-]{1,200}\([^"]{0,300}\)$|^\[signal |^[}\]]$|^Node\.js v/;
/** Under the name of a Go function, which has nothing else to mark it as a frame. */
const GO_SOURCE = /^\t\S+\.go:\d+$/;
const EXCEPTION =
  /^\s*(?:Exception in thread "[^"]*" |Unhandled exception\. |Uncaught )?(?:\w+::)*[\w.$]*(?:Error|Exception|Throwable)(?:\$\w+)?(?: \[\w+\]| \(\w+\))?(?::|$)|^\*\* \([\w.]+\) /;
const CAUSE = /^(?:Caused by:(?: |$)|\s*---> |\s*\[cause\]: )/;
const TRACEBACK = /^Traceback \(most recent/;
/** Its message is on the next line. */
const RUST_PANIC = /^thread .{1,80} panicked at \S+:$/;
const CONTINUATION = /^\s|^###|^During handling of the above|^The above exception was|^The last packet /;
/** What a database and its driver add under an error. */
const ANNOTATION = /^(?:(?:DETAIL|HINT|CONTEXT|LINE \d+):|\[(?:SQL|parameters): |\(Background on this error)/;
/** Pydantic names each bad field on a line of its own. */
const FIELD_LIST = /\d validation errors? for \w+$/;
/** Spring Boot explains a failed start in a block of prose. */
const BANNER = /^APPLICATION FAILED TO START/;

const MOST_PARTICULARS = 6;

/** What the next unindented line will be, given what came before it. */
type Expecting = 'exception' | 'prose' | 'description' | undefined;

function continues(entry: Entry, line: LogLine, expecting: Expecting): boolean {
  if (line.stamp) return false;
  if (expecting || [CAUSE, CONTINUATION, ANNOTATION].some((start) => start.test(line.message))) return true;
  if (FIELD_LIST.test(entry.root?.message ?? '') && /^[\w.]+$/.test(line.message)) return true;
  if (TRACEBACK.test(line.message) && /^(?:During handling|The above)/.test(entry.said.at(-1)?.message ?? '')) {
    return true;
  }
  // A logger prints its own message first, and the exception under it.
  const isAnnounced = !entry.hasTrace && !entry.root && entry.head.level !== undefined && entry.head.level !== 'info';
  const isUnfinished = entry.said.length === 1 && entry.head.message.endsWith(':') && !line.level;
  if (isUnfinished && (isAnnounced || (entry.root && !entry.hasTrace))) return true;
  return isAnnounced && (TRACEBACK.test(line.message) || EXCEPTION.test(line.message));
}

function next(expecting: Expecting, { message }: LogLine): Expecting {
  if (TRACEBACK.test(message) || RUST_PANIC.test(message)) return 'exception';
  if (expecting === 'exception') return /^\s/.test(message) ? expecting : undefined;
  if (expecting) return message === 'Description:' ? 'description' : 'prose';
  return BANNER.test(message) ? 'prose' : undefined;
}

function isRoot({ message }: LogLine, entry: Entry, expecting: Expecting): boolean {
  if (expecting === 'exception') return !/^\s/.test(message);
  return expecting === 'description' || CAUSE.test(message) || (!entry.root && EXCEPTION.test(message));
}

/** An exception's message may run over several lines, which only the first frame under them shows. */
function rejoinMessage(entries: Entry[]): void {
  const latest = entries.slice(-MOST_PARTICULARS);
  const at = latest.findLastIndex(({ head, root, hasTrace }) => root || hasTrace || head.stamp || head.level);
  const thrown = latest[at];
  if (!thrown?.root || thrown.said.at(-1) !== thrown.root) return;
  const rest = entries.splice(entries.length - latest.length + at + 1).flatMap(({ said }) => said);
  thrown.said.push(...rest.map((line) => ({ ...line, message: ` ${line.message}` })));
}

function join(lines: string[]): Entry[] {
  const entries: Entry[] = [];
  let expecting: Expecting;
  let isAboveFrames = false;
  for (const [at, raw] of lines.entries()) {
    const isFrame = FRAME.test(plainly(raw)) || (!raw.includes(' ') && GO_SOURCE.test(lines[at + 1] ?? ''));
    if (isFrame && isAboveFrames && /^\s+at /.test(plainly(raw))) rejoinMessage(entries);
    let entry = entries.at(-1);
    if (isFrame) {
      if (entry) entry.hasTrace = true;
      isAboveFrames = false;
      continue;
    }
    const line = readLine(raw);
    if (!line.message && !line.level) continue;
    if (!entry || !continues(entry, line, expecting)) {
      entry = { head: line, said: [], root: undefined, hasTrace: false };
      entries.push(entry);
      expecting = undefined;
    }
    entry.said.push(line);
    if (isRoot(line, entry, expecting)) entry.root = line;
    isAboveFrames ||= entry.root === line;
    expecting = next(expecting, line);
  }
  return entries;
}

/** Makes a reading of a log happen once, however many analyzers ask for it. */
export function oncePerLog<T>(read: (log: Lines) => T): (log: Lines) => T {
  const known = new WeakMap<string[], T>();
  return (log) => {
    if (!known.has(log.lines)) known.set(log.lines, read(log));
    return known.get(log.lines) as T;
  };
}

export const entriesOf: (log: Lines) => Entry[] = oncePerLog(({ lines }) => join(lines));

/** The one line that best stands for an entry. .NET's logger puts only a category on the first. */
export const gistOf = ({ root, head, said }: Entry): LogLine =>
  root ?? (/^\w{4}: \S+\[\d+\]$/.test(head.message) ? said[1] : undefined) ?? head;

const WRAPPING = /^(?:Caused by: |Exception in thread "[^"]*" )?(?:[a-z]\w*\.)*/;

/** What a vague exception leaves to the properties printed under it, or to another exception of its chain. */
function elsewhereIn({ root, said }: Entry): LogLine[] {
  if (!root || namesSomething(root.message)) return [];
  const at = said.indexOf(root);
  const under = said.slice(at + 1).filter(({ message }) => /^\s/.test(message) && namesSomething(message));
  const chained = said
    .slice(0, at)
    .findLast(({ message }) => (CAUSE.test(message) || EXCEPTION.test(message)) && namesSomething(message));
  return under.length > 0 || !chained ? under : [{ ...chained, message: `(${chained.message.replace(WRAPPING, '')})` }];
}

/** Its gist, with the particulars that are left to its fields, or to its other lines. */
export function inFull(entry: Entry): LogLine {
  const gist = gistOf(entry);
  const goesOn =
    gist.message.endsWith(':') || FIELD_LIST.test(gist.message) || (gist === entry.head && !entry.hasTrace);
  const subjects = (gist.subjects ?? []).slice(0, MOST_PARTICULARS);
  const under = (goesOn ? entry.said.slice(entry.said.indexOf(gist) + 1) : elsewhereIn(entry))
    .map((line) => ({ ...line, message: line.message.replace(/ \[type=.*|^\s*For further information.*/, '').trim() }))
    .filter(({ message }) => message)
    .slice(0, MOST_PARTICULARS - subjects.length);
  const message = [gist.message, ...subjects, ...under.map((line) => line.message)].join(' ');
  return { ...gist, message: startOf(message, HEAD), parts: [gist, ...under] };
}
