// One line of a log, whether it is JSON, logfmt or text.
import { stripVTControlCharacters } from 'node:util';
import { truncateText } from '@dod/observations';

type LogLevel = 'fatal' | 'error' | 'warning' | 'info';

export interface LogLine {
  /** The line exactly as it was logged. */
  raw: string;
  /** What it says, without colours, a leading timestamp or the other fields of a structured line. */
  message: string;
  /** The message, and those other fields that tell of an error or a peer. */
  text: string;
  /** The fields of a structured line that say what it is about, such as `key=MODE`. */
  subjects?: string[];
  level: LogLevel | undefined;
  /** As it is written, since its time zone is often left out. */
  timestamp: string | undefined;
  /** The lines that `message` was put together from, when it is more than this one's own. */
  parts?: LogLine[];
}

export const listSourceLines = (line: LogLine): LogLine[] => line.parts ?? [line];

/** Only this many characters of a line are analysed. */
export const MAX_LINE_LENGTH = 3000;
/** A level is written near the start. Further on, it is a word of the message. */
const LEVEL_WITHIN = 60;

const TIMESTAMP = /^\[?(\d{4}[-/]\d\d[-/]\d\d[T ][ \d]\d:\d\d:\d\d)[\d.,]*(?:Z| ?[+-]\d\d:?\d\d| UTC| GMT)?\]?\s*/;
const TEXT_LEVEL =
  /\b(FATAL|PANIC|CRITICAL|EMERG|SEVERE|ERROR|WARN(?:ING)?|INFO|NOTICE|DEBUG|TRACE)\b|\[ ?(emerg|crit|[Ff]atal|[Ee]rror|[Ww]arn(?:ing)?|[Nn]ot(?:ic)?e|[Ii]nfo|[Dd]ebug)\]|^(crit|fail|warn|[Ww]arning|info|dbug): |^([FEWI])\d{4} |(致命|严重|错误|警告|信息)[\]】:：]/;
/** The process, thread and logger, which Spring Boot puts before every message. */
const SPRING_PREFIX = /^[A-Z]{4,5} (?:\[[^\]]{0,120}\] )?\d+ --- (?:\[[^\]]{0,80}\] ){1,3}\S+ +: ?/;
/** The time, process and place in the source, which klog puts after its level's letter. */
const KLOG_PREFIX = /^[FEWI]\d{4} [\d:.]+ +\d+ \S+:\d+\] /;
/** The level, time, process and request, which Ruby's logger puts before a message. */
const RUBY_PREFIX = /^[DIWEF], \[[^\]]{1,60}\] +[A-Z]{4,5} -- [^:]{0,40}: ?(?:\[[\da-f-]{12,36}\] *)?/;
/** Rails puts the request's id before every line, even those of a stack trace. */
const REQUEST_TAG = /^\[(?=[\d-]*[a-f])[\da-f-]{12,36}\](?: |$)/;
const LOGFMT = /^(?:\w+=\S* ){0,3}(?:time|ts|t|level|lvl|msg)=/;
const LOGFMT_PAIR = /(?:^| )([\w.]+)=(?:"((?:[^"\\]|\\.)*)"|(\S*))/g;

const LEVELS: [LogLevel, RegExp][] = [
  ['fatal', /^(?:f$|fatal|panic|crit|emerg|60$|致命)/i],
  ['error', /^(?:e$|err|fail|severe|50$|严重|错误)/i],
  ['warning', /^(?:w|40$|警告)/i],
];
const FIELDS = {
  level: ['level', 'severity', 'lvl', 'levelname', 'log.level', 'LogLevel', '@l', 's'],
  stamp: ['time', 'timestamp', 'ts', '@timestamp', '@t'],
  message: ['msg', 'message', 'Message', 'event', '@m'],
  error: ['error', 'err', 'exception', 'Exception', 'error.message', '@x', 'reason', 'cause', 'response_code_details'],
  /** What a fatal line is about, which its message often leaves to a field. */
  subject: [
    'key',
    'field',
    'setting',
    'variable',
    'var',
    'env',
    'file',
    'path',
    'table',
    'detail',
    'details',
    'upstream_cluster',
  ],
  detail: [
    'stack',
    'stack_trace',
    'stacktrace',
    'exc_info',
    'addr',
    'address',
    'target',
    'upstream',
    'endpoint',
    'url',
  ],
};

const KNOWN = new Set(Object.values(FIELDS).flat());
/** Fields that a logger adds to every line. */
const BOILERPLATE =
  /^(?:[cvt]|[pt]id|id|ctx|hostname|caller|source|func(?:tion|Name)?|line(?:no)?|module|app|service|component|version|uptime|duration|elapsed|asctime|level_value)$|^(?:@|log|thread|process|trace|span|service\.|ecs\.)|^request_?id$/i;
const MAX_FIELD_LENGTH = 120;

type Fields = Record<string, unknown>;

function parseLevel(name: unknown): LogLevel | undefined {
  if (typeof name !== 'string' && typeof name !== 'number') return undefined;
  return LEVELS.find(([, spelling]) => spelling.test(String(name)))?.[0] ?? 'info';
}

function parseFields(line: string): Fields | undefined {
  if (LOGFMT.test(line)) {
    const pairs = [...truncateText(line, MAX_LINE_LENGTH).matchAll(LOGFMT_PAIR)];
    return Object.fromEntries(
      pairs.map(([, key, quoted, bare]) => [key, quoted?.replaceAll('\\"', '"').replaceAll('\\n', ' ') ?? bare]),
    );
  }
  try {
    return line.startsWith('{"') && line.endsWith('}') ? (JSON.parse(line) as Fields) : undefined;
  } catch {
    return undefined;
  }
}

/** A stack trace inside a field, without its frames. */
const withoutFrames = (value: string): string =>
  value
    .split('\n')
    .filter((line) => !/^\s+(?:at |File |\.\.\. )/.test(line))
    .join(' ');

/** Field names vary between programs, so any short field of a warning or an error may be relevant. */
const otherFields = (fields: Fields): string[] =>
  Object.entries(fields)
    .filter(([name, value]) => !KNOWN.has(name) && !BOILERPLATE.test(name) && typeof value !== 'object')
    .map(([name, value]) => `${name}=${String(value)}`)
    .filter((pair) => pair.length <= MAX_FIELD_LENGTH);

function toStructuredLine(raw: string, fields: Fields): LogLine {
  const strings = (names: string[]): string[] =>
    names.flatMap((name) => {
      // MongoDB keeps a line's particulars under `attr`.
      const field = fields[name] ?? (fields.attr as Fields | undefined)?.[name];
      const value = (field as Fields | undefined)?.message ?? field;
      return typeof value === 'string' && value ? withoutFrames(value) : [];
    });
  const level = parseLevel(FIELDS.level.map((name) => fields[name]).find(Boolean));
  const said = [...new Set(strings([...FIELDS.message, ...FIELDS.error]))].join(': ');
  const subjects = FIELDS.subject.flatMap((name) =>
    strings([name])
      .filter((value) => !value.includes('/') || !said.includes(value))
      .map((value) => `${name}=${value}`),
  );
  const message = truncateText(said || raw, MAX_LINE_LENGTH);
  return {
    raw,
    message,
    text: truncateText(
      [message, ...(level === 'fatal' ? subjects : []), ...strings(FIELDS.detail)].join(' '),
      MAX_LINE_LENGTH,
    ),
    subjects: said ? [...subjects, ...(level && level !== 'info' ? otherFields(fields) : [])] : [],
    level,
    timestamp: TIMESTAMP.exec(strings(FIELDS.stamp)[0] ?? '')?.[1],
  };
}

/** Removes colours, a request's id, and the time that `kubectl logs --timestamps` adds. */
export function stripLogLineDecorations(raw: string): string {
  const line = raw.replace(/^\d{4}-\d\d-\d\dT[\d:]{8}\.\d{9}(?:Z|[+-][\d:]{5}) /, '').replace(REQUEST_TAG, '');
  return (line.includes('\u001b') ? stripVTControlCharacters(truncateText(line, MAX_LINE_LENGTH)) : line).trimEnd();
}

export function parseLogLine(raw: string): LogLine {
  const plain = stripLogLineDecorations(raw);
  const [prefix = '', stamp] = TIMESTAMP.exec(plain) ?? [];
  const rest = plain.slice(prefix.length);
  const fields = parseFields(rest);
  if (fields) return toStructuredLine(raw, fields);
  const level = parseLevel(TEXT_LEVEL.exec(rest.slice(0, LEVEL_WITHIN))?.slice(1).find(Boolean));
  const message = truncateText(rest, MAX_LINE_LENGTH)
    .replace(SPRING_PREFIX, '')
    .replace(KLOG_PREFIX, '')
    .replace(RUBY_PREFIX, '');
  return { raw, message, text: message, level, timestamp: stamp };
}
