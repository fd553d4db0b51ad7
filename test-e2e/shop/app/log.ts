// The services log in three formats, as the services of different teams do.
import { pino } from 'pino';

type Fields = { err?: Error } & Record<string, unknown>;
type Level = 'info' | 'warn' | 'error';
export type Log = Record<Level, (fields: Fields, message: string) => void>;

function logWith(format: (level: Level, fields: Fields, message: string) => unknown[]): Log {
  const at = (level: Level) => (fields: Fields, message: string) => console.log(...format(level, fields, message));
  return { info: at('info'), warn: at('warn'), error: at('error') };
}

const describeError = (error: Error): string =>
  error.cause instanceof Error ? `${error.message}: ${describeError(error.cause)}` : error.message;

const toPairs = (fields: object) =>
  Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${/\s/.test(value) ? JSON.stringify(value) : value}`)
    .join(' ');

export const jsonLog = (): Log => pino();

export const logfmtLog = () =>
  logWith((level, { err, ...fields }, msg) => [
    toPairs({ ts: new Date().toISOString(), level, msg, ...fields, err: err && describeError(err) }),
  ]);

export const textLog = () =>
  logWith((level, { err, ...fields }, message) => [
    `${new Date().toISOString()} ${level.toUpperCase()} ${message} ${toPairs(fields)}`,
    ...(err ? [err] : []),
  ]);
