// The client errors that matter now, as opposed to those that a healthy service also logs.

import type { ContainerLog } from '@dod/cluster';
import { type ClientError, findClientErrors, findFatalLine } from '@dod/logs';
import type { CallError } from '../types/index.ts';

const MIN_REPEATS = 3;
/** A server gives these answers on purpose, where a connection may fail by chance. */
const DELIBERATE = new Set<ClientError['kind']>(['credentials', 'read-only', 'too-many-connections']);
const LOCAL = new Set<ClientError['kind']>([
  'address-in-use',
  'no-space',
  'read-only-file-system',
  'permission-denied',
]);
const CONNECTION_FAILURES = new Set<ClientError['kind']>([
  'refused',
  'timeout',
  'unreachable',
  'unavailable',
  'reset',
  'dns',
]);
/** A framework's fatal line often restates, in its own words, a connection failure from a few lines earlier. */
const MENTIONS_CONNECTION =
  /connect|jdbc|sql|hibernate|dialect|database|datasource|\bdb\b|giving up|retries|attempts|unreachable|regist(?:ry|er)|request .{0,30}failed|数据库|连接/i;

export const isConnectError = ({ kind }: Pick<ClientError, 'kind'>): boolean => CONNECTION_FAILURES.has(kind);

/** The run ended with a fatal line that has nothing to do with anything that it calls. */
export function crashedWithoutCallError(log: ContainerLog): boolean {
  const fatal = findFatalLine(log)?.raw;
  return (
    fatal !== undefined &&
    !MENTIONS_CONNECTION.test(fatal) &&
    findClientErrors({ lines: [fatal] }).every(({ kind }) => LOCAL.has(kind))
  );
}

/** A workload's logs, grouped by the state of the run that wrote them. */
export interface LogsByRunState {
  ended: ContainerLog[];
  /** It runs, and is not ready. */
  unready: ContainerLog[];
  serving: ContainerLog[];
}

export function findCallErrors({ ended, unready, serving }: LogsByRunState): CallError[] {
  const read = (log: ContainerLog, isFatal: boolean, leastDeliberate: number): CallError[] =>
    findClientErrors(log)
      .filter(({ kind, recent }) => recent && !LOCAL.has(kind))
      .filter(({ kind, count }) => isFatal || count >= (DELIBERATE.has(kind) ? leastDeliberate : MIN_REPEATS))
      .map((error) => ({ ...error, log, isFatal }));
  return [
    ...ended.filter((log) => !crashedWithoutCallError(log)).flatMap((log) => read(log, true, 1)),
    ...unready.flatMap((log) => read(log, false, 1)),
    ...serving.flatMap((log) => read(log, false, 2)),
  ];
}
