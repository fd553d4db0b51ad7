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
import type { Inquiry } from '../inquiry.ts';
import { shown, UNKNOWN } from '../marks.ts';
import type { Output } from '../usage.ts';
import { type Expander, expandValue, expandWord, searchInside } from './expand.ts';
import { judgeRedirect } from './redirects.ts';
import { assign, either, FOLDER, foldersOf, type Scope, START, widen } from './scope.ts';
import { judgeSimpleCommand, type Outcome } from './simple-command.ts';
import { isScriptVariable } from './variables.ts';

/** Parsers disagree on a line that is continued in the middle of a word, or after a comment. */
const DOUBTFUL_CONTINUATION = /\S\\\n|#[^\n]*\\\n/;

function expanderFor(inquiry: Inquiry, scope: Scope): Expander {
  return { inquiry, scope, substitute: (script) => walkScript(inquiry, script, scope).output };
}

function walkStatements(inquiry: Inquiry, statements: readonly Statement[], start: Scope): Outcome {
  let scope = start;
  let output: Output | undefined;
  for (const { command, background } of statements) {
    const outcome = walk(inquiry, command, scope);
    if (background) inquiry.flag('background');
    // The next statement runs even if a cd has failed.
    scope = assign(outcome.scope, FOLDER, foldersOf(either(scope, outcome.scope)));
    output = outcome.output;
  }
  return { scope, output: statements.length === 1 ? output : undefined };
}

function walkScript(inquiry: Inquiry, script: ParsedScript, scope: Scope): Outcome {
  if (script.errors?.length) inquiry.flag('syntax');
  return walkStatements(inquiry, script.commands, scope);
}

function walkPipeline(inquiry: Inquiry, { operators, commands }: Pipeline, start: Scope): Outcome {
  // With `|&`, an error message becomes part of the output.
  const isMixed = operators.includes('|&');
  return commands.reduce<Outcome>(
    (before, command) => {
      const { scope, output } = walk(inquiry, command, start, isMixed ? undefined : before.output);
      return { scope: either(before.scope, scope), output };
    },
    { scope: start },
  );
}

function walkAndOr(inquiry: Inquiry, { commands, operators }: AndOr, start: Scope): Scope {
  let any = start;
  let next = start;
  for (const [index, command] of commands.entries()) {
    const { scope } = walk(inquiry, command, next);
    any = either(any, scope);
    next = operators.slice(0, index + 1).includes('||') ? any : scope;
  }
  return any;
}

/** Each list may or may not run, after any of those before it. */
function walkBranches(inquiry: Inquiry, lists: (CompoundList | undefined)[], start: Scope): Scope {
  return lists.reduce((scope, list) => (list ? either(scope, walk(inquiry, list, scope).scope) : scope), start);
}

/** `round` may be left at any point, and may run any number of times. */
function walkLoop(start: Scope, round: (scope: Scope) => Scope): Scope {
  const later = widen(start, round(start));
  if (later) round(later);
  return later ?? start;
}

function walkFor(inquiry: Inquiry, { name, wordlist, body }: For, start: Scope): Scope {
  if (!isScriptVariable(name.text)) inquiry.flag('variable', `for ${name.text}`);
  const values = wordlist?.flatMap((word) => expandWord(expanderFor(inquiry, start), word).flat()) ?? [UNKNOWN];
  const distinct = values.length > 0 ? [...new Set(values)] : [UNKNOWN];
  return walkLoop(start, (scope) => walk(inquiry, body, assign(scope, name.text, distinct)).scope);
}

/** Syntax that is never allowed is still searched for what must be denied. */
function search(inquiry: Inquiry, node: SyntaxNode, scope: Scope): void {
  forEachChild(node, (child) => {
    if (child.type === 'CompoundList' || child.type === 'Command') walk(inquiry, child, scope);
    else if (child.type === 'Word') searchInside(expanderFor(inquiry, scope), child);
    else if (child.type === 'Script') walkScript(inquiry, child, scope);
    else inquiry.deeper(() => search(inquiry, child, scope));
  });
}

/** sh takes `[[` for a program, and `||` or `>` within it for its own. bash evaluates the operands of `-eq` and `-v`. */
function wordsOfPlainTest({ expression: test }: TestCommand): Word[] | undefined {
  if (test.type === 'TestUnary' && /^-[defnrswxzLS]$/.test(test.operator)) return [test.operand];
  return test.type === 'TestBinary' && /^[=!]?=$/.test(test.operator) ? [test.left, test.right] : undefined;
}

function walkCompound(inquiry: Inquiry, node: PipelineNode | AndOr, scope: Scope): Scope {
  const expander = expanderFor(inquiry, scope);
  switch (node.type) {
    case 'AndOr':
      return walkAndOr(inquiry, node, scope);
    case 'Subshell':
      walk(inquiry, node.body, scope);
      return scope;
    case 'BraceGroup':
      return walk(inquiry, node.body, scope).scope;
    case 'Redirected':
      for (const redirect of node.redirects) judgeRedirect(expander, redirect);
      return either(scope, walk(inquiry, node.command, scope).scope);
    case 'If': {
      const lists = [node, ...node.elif].flatMap(({ clause, then }) => [clause, then]);
      return walkBranches(inquiry, [...lists, node.else], scope);
    }
    case 'Case': {
      for (const word of [node.word, ...node.items.flatMap(({ pattern }) => pattern)]) expandValue(expander, word);
      if (node.items.some(({ terminator }) => terminator?.includes('&'))) inquiry.flag('dialect', ';&');
      const bodies = node.items.map(({ body }) => body);
      return walkBranches(inquiry, bodies, scope);
    }
    case 'For':
      return walkFor(inquiry, node, scope);
    case 'While':
      return walkLoop(scope, (now) => {
        const tested = walk(inquiry, node.clause, now).scope;
        return walk(inquiry, node.body, tested).scope;
      });
    case 'Function':
      inquiry.flag('hides', `${node.name.text}()`);
      return scope;
    default: {
      const words = node.type === 'TestCommand' && wordsOfPlainTest(node);
      if (words) for (const word of words) expandValue(expander, word);
      else {
        inquiry.flag('dialect');
        search(inquiry, node, scope);
      }
      return scope;
    }
  }
}

function walk(inquiry: Inquiry, node: PipelineNode | AndOr | CompoundList, scope: Scope, input?: Output): Outcome {
  return inquiry.deeper(() => {
    if (node.type === 'CompoundList') return walkStatements(inquiry, node.commands, scope);
    if (node.type === 'Pipeline') return walkPipeline(inquiry, node, scope);
    if (node.type !== 'Command') return { scope: walkCompound(inquiry, node, scope) };
    return judgeSimpleCommand(expanderFor(inquiry, scope), node, {
      inquiry,
      input,
      folders: foldersOf(scope),
      judgeScript: (text, folders) => walkText(inquiry, shown(text), assign(START, FOLDER, folders)),
    });
  });
}

export function walkText(inquiry: Inquiry, text: string, scope: Scope): void {
  inquiry.spend(Math.ceil(text.length / 16));
  if (DOUBTFUL_CONTINUATION.test(text)) inquiry.flag('dialect', '\\');
  const script = parse(text);
  if (script.commands.length === 0 && !script.errors?.length) inquiry.flag('empty');
  walkScript(inquiry, script, scope);
}
