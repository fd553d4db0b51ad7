// The errors of common clients in a log, as typed values.
import { MINUTE } from '@dod/runtime';
import { type Entry, entriesOf, type Lines, oncePerLog } from './entries.ts';
import { classify, type ErrorKind } from './error-kinds.ts';
import { boundPortIn, type Peer, peerOf } from './peers.ts';

export interface ClientError extends Peer {
  kind: ErrorKind;
  user?: string;
  database?: string;
  /** Of an `http-status`. */
  status?: number;
  /** Its latest occurrence, verbatim, for quoting. */
  line: string;
  /** What that line says, for a sentence. */
  message: string;
  count: number;
  /** It goes on to the end of the log, and nothing after it shows that the client has got through. */
  recent: boolean;
}

type Reading = Omit<ClientError, 'count' | 'recent'>;

const RECENT_ENTRIES = 20;
const SURELY_RECENT_MS = MINUTE;
/** A read-only database goes on answering reads, which may be most of a log. */
const BETWEEN_WRITES_MS = 3 * MINUTE;
const SURELY_PAST_MS = 10 * MINUTE;

const ABOUT_FILES = new Set<ErrorKind>(['no-space', 'read-only-file-system', 'permission-denied']);
const USER = /\b(?:user|role) ['"]([^'"]{1,80})['"]|\buser=([\w.-]{1,80})/i;
const DATABASE =
  /\bdatabase ['"]([^'"]{1,80})['"]|\bdatabase=([\w.-]{1,80})|\b(?:mysql|postgres(?:ql)?|mongodb):\/\/[^\s/]{1,300}\/(\w+)/i;
const RECOVERY =
  /(?<!not |n't |be )\b(?:re)?connected\b(?! event)|connection (?:re-?)?established|Start completed|\bStarted \w+ in [\d.]+ seconds|连接成功/i;
const UNREACHED = new Set<ErrorKind>(['dns', 'refused', 'unreachable']);
const SUCCESS = /[ =:]2\d\d(?![\w.:])|\b(?:ok|succeeded|success(?:ful(?:ly)?)?)\b|成功/i;
const TARGET = /(?<=:\/\/)[\w.-]{1,253}(?::\d{2,5})?|(?<![\w./-])[a-z][\w.-]{0,252}:\d{2,5}\b/gi;
/** Fewer calls than this may get through by luck, as when one of two servers is down. */
const CALLS_TO_RECOVER = 3;

const targetsIn = (text: string): Set<string> => new Set(text.match(TARGET));
const firstGroup = (pattern: RegExp, text: string): string | undefined => pattern.exec(text)?.slice(1).find(Boolean);

function read({ said }: Entry): Reading | undefined {
  const found = classify(said);
  if (!found) return undefined;
  const { kind, line, sign } = found;
  const texts = [line, ...said.filter((one) => one !== line).reverse()].map(({ text }) => text);
  const error = { kind, line: line.raw, message: line.message.trim() };
  if (ABOUT_FILES.has(kind)) return error;
  if (kind === 'address-in-use') return { ...error, ...boundPortIn(texts) };
  const [user, database] = [USER, DATABASE].map((pattern) => firstGroup(pattern, texts.join('\n')));
  const status = kind === 'http-status' && Number(/[45]\d\d/.exec(sign)?.[0]);
  return {
    ...error,
    ...peerOf(texts),
    ...(user && { user }),
    ...(database && { database }),
    ...(status && { status }),
  };
}

const timeOf = (entry: Entry | undefined): number => Date.parse(`${entry?.head.stamp?.replace('T', ' ')} UTC`);

function isNearEnd(position: number, entries: Entry[], end: number, { kind }: Reading): boolean {
  const age = end - timeOf(entries[position]);
  const surely = kind === 'read-only' ? BETWEEN_WRITES_MS : SURELY_RECENT_MS;
  if (age <= surely || age > SURELY_PAST_MS) return age <= surely;
  return entries.length - position <= Math.max(RECENT_ENTRIES, entries.length / 10);
}

/** One for each kind and peer, the latest first. */
export const clientErrors: (log: Lines) => ClientError[] = oncePerLog((log) => {
  const entries = entriesOf(log);
  const end = timeOf(entries.findLast(({ head }) => head.stamp));
  const readings = new Map<string, Reading | undefined>();
  const errors = new Map<string, ClientError>();
  const successes = new Map<string, number>();
  const isReached = (said: string): boolean =>
    [...targetsIn(said)].some((target) => (successes.get(target) ?? 0) >= CALLS_TO_RECOVER);
  let hasRecovered = false;
  for (const [position, entry] of [...entries.entries()].reverse()) {
    const said = entry.said.map(({ text }) => text).join('\n');
    const reading = readings.has(said) ? readings.get(said) : read(entry);
    readings.set(said, reading);
    if (!reading) {
      hasRecovered ||= RECOVERY.test(entry.head.message);
      if (entry.head.level !== 'error' && entry.head.level !== 'warning' && SUCCESS.test(said)) {
        for (const target of targetsIn(said)) successes.set(target, (successes.get(target) ?? 0) + 1);
      }
      continue;
    }
    const key = [reading.kind, reading.host, reading.port, reading.user, reading.database, reading.status].join(' ');
    const error = errors.get(key) ?? {
      ...reading,
      count: 0,
      recent:
        !hasRecovered &&
        !(UNREACHED.has(reading.kind) && isReached(said)) &&
        isNearEnd(position, entries, end, reading),
    };
    errors.set(key, error);
    error.count++;
  }
  return [...errors.values()];
});
