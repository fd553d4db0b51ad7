// One simple command: its assignments, its redirections, and the built-ins that change the shell itself.
import type { Assignment, Command } from 'unbash';
import { auditProgram, type CommandContext } from '../audit-program.ts';
import { UNKNOWN_MARKER } from '../markers.ts';
import { resolvePath } from '../paths/audit-path.ts';
import type { PredictedOutput } from '../program-rule.ts';
import { auditSubstitutions, cartesianProduct, type ExpansionContext, expandValue, expandWord } from './expand.ts';
import { predictOutput } from './predict-output.ts';
import { auditRedirect } from './redirects.ts';
import {
  CWD_VARIABLE,
  isInitialScope,
  listWorkingFolders,
  mergeScopes,
  type ShellScope,
  setVariable,
} from './scope.ts';
import { auditEnvAssignment, HOME_FOLDER, isScriptVariable } from './variables.ts';

/** The shell after a command has succeeded, and what the command printed. */
export interface CommandOutcome {
  scope: ShellScope;
  output?: PredictedOutput | undefined;
}

function auditAssignment(expander: ExpansionContext, assignment: Assignment, standsAlone: boolean): ShellScope {
  const { audit, scope } = expander;
  const { name, text, append, index } = assignment;
  if (append || index) audit.flag('dialect', text);
  if (index) auditSubstitutions(expander, index);
  const values = expandValue(expander, assignment.value);
  if (standsAlone && isScriptVariable(name)) return setVariable(scope, name, values);
  for (const value of values) {
    const concern = auditEnvAssignment(`${name}=${value}`);
    if (concern) audit.flag(concern, text);
  }
  return scope;
}

function applyBuiltIn({ audit, scope }: ExpansionContext, [name, ...args]: string[]): ShellScope | undefined {
  if (name === 'cd') {
    const [target = HOME_FOLDER] = args;
    const isPlain = args.length <= 1 && !target.startsWith('-');
    const folders = listWorkingFolders(scope).map((folder) => (isPlain ? resolvePath(folder, target) : UNKNOWN_MARKER));
    audit.spend(folders.length);
    return setVariable(scope, CWD_VARIABLE, folders);
  }
  if (name !== 'read') return undefined;
  const names = args.filter((arg) => arg !== '-r');
  if (!names.every(isScriptVariable)) audit.flag('variable', `read ${args.join(' ')}`);
  return names.reduce((known, one) => setVariable(known, one, [UNKNOWN_MARKER]), scope);
}

export function auditSimpleCommand(
  expander: ExpansionContext,
  command: Command,
  context: CommandContext,
): CommandOutcome {
  let { scope } = expander;
  for (const part of command.prefix) {
    const isForRead =
      command.name?.text === 'read' && part.type === 'Assignment' && /^IFS=(?:[,:]|'[^']*')?$/.test(part.text);
    if (part.type === 'Assignment' && !isForRead) scope = auditAssignment({ ...expander, scope }, part, !command.name);
  }
  const leavesShellAlone = isInitialScope(scope) && /^(?!(?:cd|read)$)[\w/-]+$/.test(command.name?.text ?? '');
  for (const redirect of command.redirects) {
    const mayDetach = leavesShellAlone && redirect === command.suffix.at(-1);
    // Shells differ on whether a redirection sees the assignments beside it.
    auditRedirect({ ...expander, scope: mergeScopes(expander.scope, scope) }, redirect, mayDetach);
  }
  // If a redirection fails, the assignments may not be made.
  if (!command.name) return { scope: command.redirects.length > 0 ? mergeScopes(expander.scope, scope) : scope };

  const choices = [command.name, ...command.args].map((word) => expandWord(expander, word));
  const argvs = cartesianProduct(expander.audit, choices).map((fields) => fields.flat());
  const isFed = command.redirects.some(({ operator }) => operator.startsWith('<'));
  const input = isFed ? undefined : context.input;
  const scopes = argvs.map((argv) => {
    const changed = applyBuiltIn(expander, argv);
    if (!changed) auditProgram({ ...context, input }, argv);
    return changed ?? scope;
  });

  // With `2>&1`, an error message becomes part of the output.
  const isMixed = command.redirects.some(({ operator }) => operator.includes('&'));
  const [only] = argvs;
  return {
    scope: scopes.reduce(mergeScopes),
    output: only && argvs.length === 1 && !isMixed ? predictOutput(only, input) : undefined,
  };
}
