// One simple command: its assignments, its redirections, and the built-ins that change the shell itself.
import type { Assignment, Command } from 'unbash';
import { UNKNOWN_TEXT_MARKER } from '../argument-markers.ts';
import { auditProgram, type ProgramAuditContext } from '../audit-program.ts';
import { resolvePath } from '../paths/audit-path.ts';
import type { PredictedOutput } from '../program-rule.ts';
import {
  auditSubstitutions,
  cartesianProduct,
  expandAssignmentValue,
  expandWord,
  type ShellExpansionContext,
} from './expand-word.ts';
import { predictOutput } from './predict-output.ts';
import { auditRedirect } from './redirects.ts';
import { auditEnvAssignment, mayScriptSetVariable, ROOT_HOME_FOLDER } from './variable-rules.ts';
import {
  CWD_VARIABLE,
  isInitialShellScope,
  listWorkingFolders,
  mergeScopes,
  type ShellScope,
  setVariable,
} from './variable-scope.ts';

/** The shell after a command has succeeded, and what the command printed. */
export interface CommandOutcome {
  scope: ShellScope;
  output?: PredictedOutput | undefined;
}

function auditAssignment(expander: ShellExpansionContext, assignment: Assignment, standsAlone: boolean): ShellScope {
  const { audit, scope } = expander;
  const { name, text, append, index } = assignment;
  if (append || index) audit.flag('dialect', text);
  if (index) auditSubstitutions(expander, index);
  const values = expandAssignmentValue(expander, assignment.value);
  if (standsAlone && mayScriptSetVariable(name)) return setVariable(scope, name, values);
  for (const value of values) {
    const concern = auditEnvAssignment(`${name}=${value}`);
    if (concern) audit.flag(concern, text);
  }
  return scope;
}

function applyBuiltIn({ audit, scope }: ShellExpansionContext, [name, ...args]: string[]): ShellScope | undefined {
  if (name === 'cd') {
    const [target = ROOT_HOME_FOLDER] = args;
    const isPlain = args.length <= 1 && !target.startsWith('-');
    const folders = listWorkingFolders(scope).map((folder) =>
      isPlain ? resolvePath(folder, target) : UNKNOWN_TEXT_MARKER,
    );
    audit.spend(folders.length);
    return setVariable(scope, CWD_VARIABLE, folders);
  }
  if (name !== 'read') return undefined;
  const names = args.filter((arg) => arg !== '-r');
  if (!names.every(mayScriptSetVariable)) audit.flag('variable', `read ${args.join(' ')}`);
  return names.reduce((known, one) => setVariable(known, one, [UNKNOWN_TEXT_MARKER]), scope);
}

export function auditSimpleCommand(
  expander: ShellExpansionContext,
  command: Command,
  context: ProgramAuditContext,
): CommandOutcome {
  let { scope } = expander;
  for (const part of command.prefix) {
    const isForRead =
      command.name?.text === 'read' && part.type === 'Assignment' && /^IFS=(?:[,:]|'[^']*')?$/.test(part.text);
    if (part.type === 'Assignment' && !isForRead) scope = auditAssignment({ ...expander, scope }, part, !command.name);
  }
  const leavesShellAlone = isInitialShellScope(scope) && /^(?!(?:cd|read)$)[\w/-]+$/.test(command.name?.text ?? '');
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
