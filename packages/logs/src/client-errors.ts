// The errors of common clients in a log, as typed values.
import { MINUTE_MS } from '@dod/runtime';
import { type ClientErrorKind, classifyClientError } from './client-error-kinds.ts';
import { type LogEntry, memoizePerLog, parseLogEntries, type RawLog } from './entries.ts';
import { findBindPort, findRemoteAddress, type RemoteAddress } from './remote-address.ts';

export interface ClientError extends RemoteAddress {
  kind: ClientErrorKind;
  user?: string;
  database?: string;
  /** Of an `http-status`. */
  status?: number;
  /** Its latest occurrence, verbatim, for quoting. */
  line: string;
  /** The message of that line, for use in a report. */
  message: string;
  count: number;
  /** Whether it continues to the end of the log, with no later sign of recovery. */
  recent: boolean;
}

type ParsedError = Omit<ClientError, 'count' | 'recent'>;

const RECENT_ENTRIES = 20;
const SURELY_RECENT_MS = MINUTE_MS;
/** A read-only database goes on answering reads, which may be most of a log. */
const BETWEEN_WRITES_MS = 3 * MINUTE_MS;
const SURELY_PAST_MS = 10 * MINUTE_MS;

const FILE_ERROR_KINDS = new Set<ClientErrorKind>(['no-space', 'read-only-file-system', 'permission-denied']);
const USER = /\b(?:user|role) ['"]([^'"]{1,80})['"]|\buser=([\w.-]{1,80})/i;
const DATABASE =
  /\bdatabase ['"]([^'"]{1,80})['"]|\bdatabase=([\w.-]{1,80})|\b(?:mysql|postgres(?:ql)?|mongodb):\/\/[^\s/]{1,300}\/(\w+)/i;
const RECOVERY =
  /(?<!not |n't |be )\b(?:re)?connected\b(?! event)|connection (?:re-?)?established|Start completed|\bStarted \w+ in [\d.]+ seconds|连接成功/i;
const CONNECT_ERROR_KINDS = new Set<ClientErrorKind>(['dns', 'refused', 'unreachable']);
const SUCCESS = /[ =:]2\d\d(?![\w.:])|\b(?:ok|succeeded|success(?:ful(?:ly)?)?)\b|成功/i;
const TARGET = /(?<=:\/\/)[\w.-]{1,253}(?::\d{2,5})?|(?<![\w./-])[a-z][\w.-]{0,252}:\d{2,5}\b/gi;
/** Fewer calls than this may get through by luck, as when one of two servers is down. */
const CALLS_TO_RECOVER = 3;

const CONNECTING =
  /\b(?:(?:re)?connecting|dial+ing|(?:trying|attempting) to connect|opening (?:a )?connection)\b|正在连接/i;
const NEARBY_ENTRIES = 2;

const findTargets = (text: string): Set<string> => new Set(text.match(TARGET));
const firstGroup = (pattern: RegExp, text: string): string | undefined => pattern.exec(text)?.slice(1).find(Boolean);

function parseClientError({ lines: said }: LogEntry): ParsedError | undefined {
  const found = classifyClientError(said);
  if (!found) return undefined;
  const { kind, line, sign } = found;
  const texts = [line, ...said.filter((one) => one !== line).reverse()].map(({ text }) => text);
  const error = { kind, line: line.raw, message: line.message.trim() };
  if (FILE_ERROR_KINDS.has(kind)) return error;
  if (kind === 'address-in-use') return { ...error, ...findBindPort(texts) };
  const [user, database] = [USER, DATABASE].map((pattern) => firstGroup(pattern, texts.join('\n')));
  const status = kind === 'http-status' && Number(/[45]\d\d/.exec(sign)?.[0]);
  return {
    ...error,
    ...findRemoteAddress(texts),
    ...(user && { user }),
    ...(database && { database }),
    ...(status && { status }),
  };
}

/** Many clients say where they are connecting in one entry, and what went wrong in the next. */
function addNearbyAddress(error: ParsedError, position: number, entries: LogEntry[]): ParsedError {
  if (error.host || !(CONNECT_ERROR_KINDS.has(error.kind) || error.kind === 'unavailable' || error.kind === 'timeout'))
    return error;
  const attempt = entries
    .slice(Math.max(0, position - NEARBY_ENTRIES), position)
    .findLast(({ head }) => CONNECTING.test(head.message) || RECOVERY.test(head.message));
  return attempt && !RECOVERY.test(attempt.head.message)
    ? { ...error, ...findRemoteAddress([attempt.head.text]) }
    : error;
}

const parseEntryTime = (entry: LogEntry | undefined): number =>
  Date.parse(`${entry?.head.timestamp?.replace('T', ' ')} UTC`);

function isNearEnd(position: number, entries: LogEntry[], end: number, { kind }: ParsedError): boolean {
  const age = end - parseEntryTime(entries[position]);
  const surely = kind === 'read-only' ? BETWEEN_WRITES_MS : SURELY_RECENT_MS;
  if (age <= surely || age > SURELY_PAST_MS) return age <= surely;
  return entries.length - position <= Math.max(RECENT_ENTRIES, entries.length / 10);
}

/** Returns one error for each kind and remote address, the latest first. */
export const findClientErrors: (log: RawLog) => ClientError[] = memoizePerLog((log) => {
  const entries = parseLogEntries(log);
  const end = parseEntryTime(entries.findLast(({ head }) => head.timestamp));
  const parsedByText = new Map<string, ParsedError | undefined>();
  const errors = new Map<string, ClientError>();
  const successes = new Map<string, number>();
  const isReached = (said: string): boolean =>
    [...findTargets(said)].some((target) => (successes.get(target) ?? 0) >= CALLS_TO_RECOVER);
  let hasRecovered = false;
  for (const [position, entry] of [...entries.entries()].reverse()) {
    const said = entry.lines.map(({ text }) => text).join('\n');
    const own = parsedByText.has(said) ? parsedByText.get(said) : parseClientError(entry);
    parsedByText.set(said, own);
    const parsed = own && addNearbyAddress(own, position, entries);
    if (!parsed) {
      hasRecovered ||= RECOVERY.test(entry.head.message);
      if (entry.head.level !== 'error' && entry.head.level !== 'warning' && SUCCESS.test(said)) {
        for (const target of findTargets(said)) successes.set(target, (successes.get(target) ?? 0) + 1);
      }
      continue;
    }
    const key = [parsed.kind, parsed.host, parsed.port, parsed.user, parsed.database, parsed.status].join(' ');
    const error = errors.get(key) ?? {
      ...parsed,
      count: 0,
      recent:
        !hasRecovered &&
        !(CONNECT_ERROR_KINDS.has(parsed.kind) && isReached(said)) &&
        isNearEnd(position, entries, end, parsed),
    };
    errors.set(key, error);
    error.count++;
  }
  return [...errors.values()];
});
