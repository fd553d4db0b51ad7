// Visits every command that a script may run, and follows what each does to the shell's variables and folder.
import {
  type AndOr,
  type CompoundList,
  type For,
  forEachChild,
  type ParsedScript,
  type Pipeline,
  type PipelineNode,
  parse,
  type Statement,
  type SyntaxNode,
  type TestCommand,
  type Word,
} from 'unbash';
import { renderMarkers, UNKNOWN_TEXT_MARKER } from '../argument-markers.ts';
import type { AuditState } from '../audit-state.ts';
import type { PredictedOutput } from '../program-rule.ts';
import { auditSubstitutions, expandAssignmentValue, expandWord, type ShellExpansionContext } from './expand-word.ts';
import { auditRedirect } from './redirects.ts';
import { auditSimpleCommand, type CommandOutcome } from './simple-command.ts';
import { mayScriptSetVariable } from './variable-rules.ts';
import {
  CWD_VARIABLE,
  INITIAL_SHELL_SCOPE,
  listWorkingFolders,
  mergeScopes,
  type ShellScope,
  setVariable,
  widenLoopScope,
} from './variable-scope.ts';

/** Parsers disagree on a line that is continued in the middle of a word, or after a comment. */
const DOUBTFUL_CONTINUATION = /\S\\\n|#[^\n]*\\\n/;

function createExpansionContext(audit: AuditState, scope: ShellScope): ShellExpansionContext {
  return { audit, scope, substitute: (script) => walkScript(audit, script, scope).output };
}

function walkStatements(audit: AuditState, statements: readonly Statement[], start: ShellScope): CommandOutcome {
  let scope = start;
  let output: PredictedOutput | undefined;
  for (const { command, background } of statements) {
    const outcome = walk(audit, command, scope);
    if (background) audit.flag('background');
    // The next statement runs even if a cd has failed.
    scope = setVariable(outcome.scope, CWD_VARIABLE, listWorkingFolders(mergeScopes(scope, outcome.scope)));
    output = outcome.output;
  }
  return { scope, output: statements.length === 1 ? output : undefined };
}

function walkScript(audit: AuditState, script: ParsedScript, scope: ShellScope): CommandOutcome {
  if (script.errors?.length) audit.flag('syntax');
  return walkStatements(audit, script.commands, scope);
}

function walkPipeline(audit: AuditState, { operators, commands }: Pipeline, start: ShellScope): CommandOutcome {
  // With `|&`, an error message becomes part of the output.
  const isMixed = operators.includes('|&');
  return commands.reduce<CommandOutcome>(
    (before, command) => {
      const { scope, output } = walk(audit, command, start, isMixed ? undefined : before.output);
      return { scope: mergeScopes(before.scope, scope), output };
    },
    { scope: start },
  );
}

function walkAndOr(audit: AuditState, { commands, operators }: AndOr, start: ShellScope): ShellScope {
  let any = start;
  let next = start;
  for (const [index, command] of commands.entries()) {
    const { scope } = walk(audit, command, next);
    any = mergeScopes(any, scope);
    next = operators.slice(0, index + 1).includes('||') ? any : scope;
  }
  return any;
}

/** Each list may or may not run, after any of those before it. */
function walkBranches(audit: AuditState, lists: (CompoundList | undefined)[], start: ShellScope): ShellScope {
  return lists.reduce((scope, list) => (list ? mergeScopes(scope, walk(audit, list, scope).scope) : scope), start);
}

/** `round` may be left at any point, and may run any number of times. */
function walkLoop(start: ShellScope, round: (scope: ShellScope) => ShellScope): ShellScope {
  const later = widenLoopScope(start, round(start));
  if (later) round(later);
  return later ?? start;
}

function walkFor(audit: AuditState, { name, wordlist, body }: For, start: ShellScope): ShellScope {
  if (!mayScriptSetVariable(name.text)) audit.flag('variable', `for ${name.text}`);
  const values = wordlist?.flatMap((word) => expandWord(createExpansionContext(audit, start), word).flat()) ?? [
    UNKNOWN_TEXT_MARKER,
  ];
  const distinct = values.length > 0 ? [...new Set(values)] : [UNKNOWN_TEXT_MARKER];
  return walkLoop(start, (scope) => walk(audit, body, setVariable(scope, name.text, distinct)).scope);
}

/** Syntax that is never allowed is still searched for what must be denied. */
function search(audit: AuditState, node: SyntaxNode, scope: ShellScope): void {
  forEachChild(node, (child) => {
    if (child.type === 'CompoundList' || child.type === 'Command') walk(audit, child, scope);
    else if (child.type === 'Word') auditSubstitutions(createExpansionContext(audit, scope), child);
    else if (child.type === 'Script') walkScript(audit, child, scope);
    else audit.nested(() => search(audit, child, scope));
  });
}

/** sh takes `[[` for a program, and `||` or `>` within it for its own. bash evaluates the operands of `-eq` and `-v`. */
function wordsOfPlainTest({ expression: test }: TestCommand): Word[] | undefined {
  if (test.type === 'TestUnary' && /^-[defnrswxzLS]$/.test(test.operator)) return [test.operand];
  return test.type === 'TestBinary' && /^[=!]?=$/.test(test.operator) ? [test.left, test.right] : undefined;
}

function walkCompound(audit: AuditState, node: PipelineNode | AndOr, scope: ShellScope): ShellScope {
  const expander = createExpansionContext(audit, scope);
  switch (node.type) {
    case 'AndOr':
      return walkAndOr(audit, node, scope);
    case 'Subshell':
      walk(audit, node.body, scope);
      return scope;
    case 'BraceGroup':
      return walk(audit, node.body, scope).scope;
    case 'Redirected':
      for (const redirect of node.redirects) auditRedirect(expander, redirect);
      return mergeScopes(scope, walk(audit, node.command, scope).scope);
    case 'If': {
      const lists = [node, ...node.elif].flatMap(({ clause, then }) => [clause, then]);
      return walkBranches(audit, [...lists, node.else], scope);
    }
    case 'Case': {
      for (const word of [node.word, ...node.items.flatMap(({ pattern }) => pattern)])
        expandAssignmentValue(expander, word);
      if (node.items.some(({ terminator }) => terminator?.includes('&'))) audit.flag('dialect', ';&');
      const bodies = node.items.map(({ body }) => body);
      return walkBranches(audit, bodies, scope);
    }
    case 'For':
      return walkFor(audit, node, scope);
    case 'While':
      return walkLoop(scope, (now) => {
        const tested = walk(audit, node.clause, now).scope;
        return walk(audit, node.body, tested).scope;
      });
    case 'Function':
      audit.flag('hides', `${node.name.text}()`);
      return scope;
    default: {
      const words = node.type === 'TestCommand' && wordsOfPlainTest(node);
      if (words) for (const word of words) expandAssignmentValue(expander, word);
      else {
        audit.flag('dialect');
        search(audit, node, scope);
      }
      return scope;
    }
  }
}

function walk(
  audit: AuditState,
  node: PipelineNode | AndOr | CompoundList,
  scope: ShellScope,
  input?: PredictedOutput,
): CommandOutcome {
  return audit.nested(() => {
    if (node.type === 'CompoundList') return walkStatements(audit, node.commands, scope);
    if (node.type === 'Pipeline') return walkPipeline(audit, node, scope);
    if (node.type !== 'Command') return { scope: walkCompound(audit, node, scope) };
    return auditSimpleCommand(createExpansionContext(audit, scope), node, {
      audit,
      input,
      folders: listWorkingFolders(scope),
      auditScript: (text, folders) =>
        auditScriptText(audit, renderMarkers(text), setVariable(INITIAL_SHELL_SCOPE, CWD_VARIABLE, folders)),
    });
  });
}

export function auditScriptText(audit: AuditState, text: string, scope: ShellScope): void {
  audit.spend(Math.ceil(text.length / 16));
  if (DOUBTFUL_CONTINUATION.test(text)) audit.flag('dialect', '\\');
  const script = parse(text);
  if (script.commands.length === 0 && !script.errors?.length) audit.flag('empty');
  walkScript(audit, script, scope);
}
