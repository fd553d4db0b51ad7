// Recognises the line that a server writes when it has answered a request.
import type { LogLine } from '../parse-line.ts';

export interface LoggedRequest {
  /** A gRPC code is given as the HTTP status that it maps to. */
  status: number;
  /** The method and the path, with `*` for identifiers. */
  route: string | undefined;
}

const METHOD = 'GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS';
const STATUS = String.raw`([1-5]\d\d)(?![\w.:/%]| ?(?:ms|bytes)\b)`;
/** A field; the common log format and its relatives; Gin; Rails; HAProxy; ASP.NET; and a status before the method. */
const STATUS_PATTERNS = [
  String.raw`(?<![a-z_])(?:(?:http|response|resp?|downstream)[_.]?)?(?:status(?:[_.]?code)?|(?<=response_)code)"?(?:=|: ?)"?${STATUS}`,
  String.raw`\b(?:${METHOD})"? +"?/\S*(?: HTTP/[\d.]+)?"?(?: (?:-|->|=>|→|\||responded|returned|completed|failed|with|status))* +\(?${STATUS}`,
  String.raw`\| *${STATUS} *\|`,
  String.raw`\b(?:Completed|Sent) ${STATUS} `,
  String.raw` -?\d+/-?\d+/-?\d+/-?\d+/\d+ ${STATUS} `,
  String.raw`\bRequest finished \S+ \S+ \S+(?: -)* ${STATUS}`,
  String.raw`\b(?:${METHOD}) /\S* => generated .{1,60}\(HTTP/[\d.]+ ${STATUS}`,
  String.raw`(?:^|[ [])${STATUS}\]? (?:${METHOD}) /`,
  String.raw`\b(?:${METHOD}) /.{0,200}\bcode"?[=:] ?${STATUS}`,
].map((source) => new RegExp(source, 'i'));
const MAY_HAVE_STATUS = /(?<![\d.])[1-5]\d\d(?![\d.])|grpc/;
const GRPC_CODE = /\bgrpc[._](?:code|status)"?[=:] ?"?([A-Za-z_]+)/;
const GRPC_SERVER_ERROR = /^(?:internal|unknown|unavailable|data_?loss|deadline_?exceeded|resource_?exhausted)$/i;

const METHOD_PATTERN = new RegExp(String.raw`\b(${METHOD})\b`);
const PATH = new RegExp(String.raw`(?:\b(?:${METHOD})"? +|\b(?:path|url|uri|route)"?[=:] ?)"?(/[^\s"?,]{0,80})`, 'i');
const PROBE = /^\/(?:-\/|actuator\/|api\/)?(?:health|ready|readi|live|ping|metrics)|kube-probe/i;

function findStatus(raw: string): number | undefined {
  if (!MAY_HAVE_STATUS.test(raw)) return undefined;
  for (const pattern of STATUS_PATTERNS) {
    const status = pattern.exec(raw)?.[1];
    if (status) return Number(status);
  }
  const code = GRPC_CODE.exec(raw)?.[1];
  return code === undefined ? undefined : code === 'OK' ? 200 : GRPC_SERVER_ERROR.test(code) ? 500 : 400;
}

const MAX_LENGTH = 1500;

/** Returns `probe` for a health check or a scrape, which says nothing about what users get. */
export function parseAccessLogLine({ raw }: LogLine): LoggedRequest | 'probe' | undefined {
  const line = raw.slice(0, MAX_LENGTH);
  const status = findStatus(line);
  if (status === undefined) return undefined;
  const path = PATH.exec(line)?.[1];
  if (PROBE.test(path ?? '') || line.includes('kube-probe')) return 'probe';
  if (status < 500) return { status, route: undefined };
  const masked = path?.replace(/(?<=\/)(?!v\d+(?:\/|$))[^/]*\d[^/]*/g, '*');
  return { status, route: masked && [METHOD_PATTERN.exec(line)?.[1], masked].filter(Boolean).join(' ') };
}
