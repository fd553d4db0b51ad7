// Which variables may be set, and which of the environment's may be read.

import { SAFE_WORD_MARKER, UNKNOWN_TEXT_MARKER } from '../argument-markers.ts';
import type { ConcernCode } from '../concerns.ts';

export const ROOT_HOME_FOLDER = '/root';

const PUBLIC = new Map([
  ['HOME', ROOT_HOME_FOLDER],
  ['USER', 'root'],
  ...['$', '?', '#', 'PPID', 'HOSTNAME'].map((name) => [name, SAFE_WORD_MARKER] as const),
  ...['PATH', 'PWD', 'SHELL', 'LANG', 'TZ', 'TERM'].map((name) => [name, UNKNOWN_TEXT_MARKER] as const),
]);

const SECRET = /secret|token|passw|pwd|key|credential|auth|dsn|database_url/i;
const HIJACKING = /^(?:PATH|IFS|ENV|BASH_\w+|LD_\w+|PS4|PROMPT_COMMAND|SHELLOPTS|GCONV_PATH|LESS\w+)=/;
const PRESENTATION =
  /^(?:(?:LANG|LANGUAGE|LC_[A-Z]+|TERM|COLUMNS|LINES|NO_COLOR|SYSTEMD_COLORS|S_TIME_FORMAT|S_COLORS|ETCDCTL_API)=[\w.@-]*|TZ=\w[\w/+-]*|(?:SYSTEMD_)?PAGER=(?:cat)?)$/;

export function auditEnvVariableRead(name: string): { value: string; concern?: ConcernCode } {
  const value = PUBLIC.get(name);
  return value ? { value } : { value: UNKNOWN_TEXT_MARKER, concern: SECRET.test(name) ? 'environment' : 'unknown' };
}

/** Whether a script may set the variable. Programs read only upper-case variables, except for proxy settings. */
export const mayScriptSetVariable = (name: string): boolean =>
  /^(?:[a-z][a-z\d_]*|PIDS?|NS|PODS?|NODES?|CID|UNIT|LOG|FILE|DIR)$/.test(name) && !name.includes('proxy');

/** Returns the concern, if any, about passing `NAME=value` to a program. */
export function auditEnvAssignment(setting: string): ConcernCode | undefined {
  if (PRESENTATION.test(setting)) return undefined;
  return HIJACKING.test(setting) ? 'hides' : 'variable';
}
