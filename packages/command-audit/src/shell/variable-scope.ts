// Tracks every value that each shell variable may have at one point of a script.
import { UNKNOWN_TEXT_MARKER } from '../argument-markers.ts';

export type ShellScope = ReadonlyMap<string, string[]>;

/** The working folder is kept as a variable. It begins as '', which leaves a relative path relative. */
export const CWD_VARIABLE = '.';

export const INITIAL_SHELL_SCOPE: ShellScope = new Map([[CWD_VARIABLE, ['']]]);

export const listWorkingFolders = (scope: ShellScope): string[] => scope.get(CWD_VARIABLE) ?? [];

export const isInitialShellScope = (scope: ShellScope): boolean =>
  scope.size === 1 && listWorkingFolders(scope).every((one) => one === '');

export const setVariable = (scope: ShellScope, name: string, values: string[]): ShellScope =>
  new Map(scope).set(name, values);

/** After a branch, either side may have run. A variable that only one side sets may still be the environment's. */
export function mergeScopes(one: ShellScope, other: ShellScope): ShellScope {
  const merged = new Map<string, string[]>();
  for (const [name, values] of one) {
    const others = other.get(name);
    if (others) merged.set(name, others === values ? values : [...new Set([...values, ...others])]);
  }
  return merged;
}

/** At the start of a loop's later rounds, whatever its body sets may be anything. */
export function widenLoopScope(before: ShellScope, after: ShellScope): ShellScope | undefined {
  const changed = [...before.keys()].filter((name) => after.get(name) !== before.get(name));
  if (changed.length === 0) return undefined;
  return changed.reduce((scope, name) => setVariable(scope, name, [UNKNOWN_TEXT_MARKER]), before);
}
