// The client errors that matter now, as opposed to those that a healthy service also logs.
import type { Log } from '@dod/cluster';
import { type ClientError, clientErrors, fatalLine } from '@dod/logs';

export interface Trouble extends ClientError {
  log: Log;
  /** The program ended of it. */
  isFatal: boolean;
}

const PERSISTENT = 3;
const LOCAL = new Set<ClientError['kind']>([
  'address-in-use',
  'no-space',
  'read-only-file-system',
  'permission-denied',
]);
const UNREACHED = new Set<ClientError['kind']>(['refused', 'timeout', 'unreachable', 'unavailable', 'reset', 'dns']);
/** Frameworks often die of a connection that failed a few lines earlier, in words of their own. */
const OF_A_CONNECTION =
  /connect|jdbc|sql|hibernate|dialect|database|datasource|\bdb\b|giving up|retries|attempts|unreachable|数据库|连接/i;

export const failsToReach = ({ kind }: ClientError): boolean => UNREACHED.has(kind);

/** The run ended with a fatal line that has nothing to do with anything that it calls. */
export function diedOfItself(log: Log): boolean {
  const fatal = fatalLine(log)?.raw;
  return (
    fatal !== undefined &&
    !OF_A_CONNECTION.test(fatal) &&
    clientErrors({ lines: [fatal] }).every(({ kind }) => LOCAL.has(kind))
  );
}

/** From the logs of runs that failed, and of runs that go on. */
export function troublesIn(ended: Log[], running: Log[]): Trouble[] {
  const read = (log: Log, isFatal: boolean): Trouble[] =>
    clientErrors(log)
      .filter(({ kind, recent, count }) => recent && !LOCAL.has(kind) && (isFatal || count >= PERSISTENT))
      .map((error) => ({ ...error, log, isFatal }));
  return [
    ...ended.filter((log) => !diedOfItself(log)).flatMap((log) => read(log, true)),
    ...running.flatMap((log) => read(log, false)),
  ];
}
