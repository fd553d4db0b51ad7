// The ports that a program says it serves on.

import { classifyClientError } from './client-error-kinds.ts';
import { memoizePerLog, parseLogEntries, type RawLog } from './entries.ts';

export interface ListeningPort {
  port: number;
  /** Undefined if the line does not say. */
  protocol: 'grpc' | 'https' | 'http' | undefined;
  /** Verbatim, for quoting. */
  line: string;
}

const ANNOUNCEMENT =
  /(?:\blisten(?:ing|s)?\b|\bserving\b|\b(?:started|running) (?:on|at)\b|\bstart(?:ing|ed)\b[\w ]{0,30}server\b|\bserver (?:started|starting)\b|监听)(.{0,80})/i;
const PORT = /(?:\bports?(?:\(s\))?[:= ]{1,3}|端口[:： ]{0,2}|:|(?:^|listening) (?:on|at) )"?(\d{2,5})\b(?![.:]\d)/i;
const PROTOCOLS = [
  ['grpc', /grpc/i],
  ['https', /\b(?:https|tls)\b/i],
  // A gRPC server may give its address as an http:// URL too.
  ['http', /\bhttp\b(?!:)/i],
] as const;

export const findListeningPorts: (log: RawLog) => ListeningPort[] = memoizePerLog((log) =>
  parseLogEntries(log)
    .flatMap(({ lines: said }) => said)
    .flatMap((line) => {
      const port = PORT.exec(ANNOUNCEMENT.exec(line.text)?.[1] ?? '')?.[1];
      if (!port || classifyClientError([line])) return [];
      const protocol = PROTOCOLS.find(([, sign]) => sign.test(line.text))?.[0];
      return [{ port: Number(port), protocol, line: line.raw }];
    }),
);
