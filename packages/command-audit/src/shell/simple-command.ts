// One simple command: its assignments, its redirections, and the built-ins that change the shell itself.
import type { Assignment, Command } from 'unbash';
import { judge, type Setting } from '../judge.ts';
import { UNKNOWN } from '../marks.ts';
import { resolve } from '../paths/paths.ts';
import type { Output } from '../usage.ts';
import { combinations, type Expander, expandValue, expandWord, searchInside } from './expand.ts';
import { outputOf } from './outputs.ts';
import { judgeRedirect } from './redirects.ts';
import { assign, either, FOLDER, foldersOf, isUntouched, type Scope } from './scope.ts';
import { concernAboutSetting, HOME, isScriptVariable } from './variables.ts';

/** The shell after a command has succeeded, and what the command printed. */
export interface Outcome {
  scope: Scope;
  output?: Output | undefined;
}

function judgeAssignment(expander: Expander, assignment: Assignment, standsAlone: boolean): Scope {
  const { inquiry, scope } = expander;
  const { name, text, append, index } = assignment;
  if (append || index) inquiry.flag('dialect', text);
  if (index) searchInside(expander, index);
  const values = expandValue(expander, assignment.value);
  if (standsAlone && isScriptVariable(name)) return assign(scope, name, values);
  for (const value of values) {
    const concern = concernAboutSetting(`${name}=${value}`);
    if (concern) inquiry.flag(concern, text);
  }
  return scope;
}

function afterBuiltIn({ inquiry, scope }: Expander, [name, ...args]: string[]): Scope | undefined {
  if (name === 'cd') {
    const [target = HOME] = args;
    const isPlain = args.length <= 1 && !target.startsWith('-');
    const folders = foldersOf(scope).map((folder) => (isPlain ? resolve(folder, target) : UNKNOWN));
    inquiry.spend(folders.length);
    return assign(scope, FOLDER, folders);
  }
  if (name !== 'read') return undefined;
  const names = args.filter((arg) => arg !== '-r');
  if (!names.every(isScriptVariable)) inquiry.flag('variable', `read ${args.join(' ')}`);
  return names.reduce((known, one) => assign(known, one, [UNKNOWN]), scope);
}

export function judgeSimpleCommand(expander: Expander, command: Command, setting: Setting): Outcome {
  let { scope } = expander;
  for (const part of command.prefix) {
    const isForRead =
      command.name?.text === 'read' && part.type === 'Assignment' && /^IFS=(?:[,:]|'[^']*')?$/.test(part.text);
    if (part.type === 'Assignment' && !isForRead) scope = judgeAssignment({ ...expander, scope }, part, !command.name);
  }
  const leavesShellAlone = isUntouched(scope) && /^(?!(?:cd|read)$)[\w/-]+$/.test(command.name?.text ?? '');
  for (const redirect of command.redirects) {
    const mayDetach = leavesShellAlone && redirect === command.suffix.at(-1);
    // Shells differ on whether a redirection sees the assignments beside it.
    judgeRedirect({ ...expander, scope: either(expander.scope, scope) }, redirect, mayDetach);
  }
  // If a redirection fails, the assignments may not be made.
  if (!command.name) return { scope: command.redirects.length > 0 ? either(expander.scope, scope) : scope };

  const choices = [command.name, ...command.args].map((word) => expandWord(expander, word));
  const argvs = combinations(expander.inquiry, choices).map((fields) => fields.flat());
  const isFed = command.redirects.some(({ operator }) => operator.startsWith('<'));
  const input = isFed ? undefined : setting.input;
  const scopes = argvs.map((argv) => {
    const changed = afterBuiltIn(expander, argv);
    if (!changed) judge({ ...setting, input }, argv);
    return changed ?? scope;
  });

  // With `2>&1`, an error message becomes part of the output.
  const isMixed = command.redirects.some(({ operator }) => operator.includes('&'));
  const [only] = argvs;
  return {
    scope: scopes.reduce(either),
    output: only && argvs.length === 1 && !isMixed ? outputOf(only, input) : undefined,
  };
}
