// What the shell may hold at one point of a script: every value that each variable may have.
import { UNKNOWN } from '../marks.ts';

export type Scope = ReadonlyMap<string, string[]>;

/** The working folder is kept as a variable. It begins as '', which leaves a relative path relative. */
export const FOLDER = '.';

export const START: Scope = new Map([[FOLDER, ['']]]);

export const foldersOf = (scope: Scope): string[] => scope.get(FOLDER) ?? [];

export const isUntouched = (scope: Scope): boolean => scope.size === 1 && foldersOf(scope).every((one) => one === '');

export const assign = (scope: Scope, name: string, values: string[]): Scope => new Map(scope).set(name, values);

/** After a branch, either side may have run. A variable that only one side sets may still be the environment's. */
export function either(one: Scope, other: Scope): Scope {
  const merged = new Map<string, string[]>();
  for (const [name, values] of one) {
    const others = other.get(name);
    if (others) merged.set(name, others === values ? values : [...new Set([...values, ...others])]);
  }
  return merged;
}

/** At the start of a loop's later rounds, whatever its body sets may be anything. */
export function widen(before: Scope, after: Scope): Scope | undefined {
  const changed = [...before.keys()].filter((name) => after.get(name) !== before.get(name));
  if (changed.length === 0) return undefined;
  return changed.reduce((scope, name) => assign(scope, name, [UNKNOWN]), before);
}
