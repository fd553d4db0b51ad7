// Turns a word into every list of arguments that it may become.
import { type Assignment, forEachChild, type ParsedScript, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { ANY_CHAR_MARKER, hasWildcard, STAR_MARKER, UNKNOWN_TEXT_MARKER } from '../argument-markers.ts';
import type { AuditState } from '../audit-state.ts';
import { isInSystemNamedFolder } from '../paths/audit-path.ts';
import { PROCESS_SUBSTITUTION_PATH } from '../paths/known-paths.ts';
import type { PredictedOutput } from '../program-rule.ts';
import { expandBraces } from './expand-braces.ts';
import { auditEnvVariableRead, ROOT_HOME_FOLDER } from './variable-rules.ts';
import type { ShellScope } from './variable-scope.ts';

export interface ShellExpansionContext {
  audit: AuditState;
  scope: ShellScope;
  /** Audits a command substitution, and returns its output if that is predictable. */
  substitute(script: ParsedScript): PredictedOutput | undefined;
}

/** Marks where the shell splits an unquoted value into two words. */
const BREAK = '\u0006';
/** `[k]ubelet`, which keeps grep from finding itself. */
const SELF_EXCLUDING = /^\[(\w)\]([\w-]*)$/;
/** An address or an output format, in which `?` and `*` match no file. */
const NO_FILE = /^(?:https?:\/\/|localhost:|127\.0\.0\.1:|(?:-o=?)?(?:jsonpath|custom-columns)=)[^$`'"\\<>()]*$/;
const STRAY_EXPANSION = /`|\$[\w({[]/;

export function cartesianProduct<T>(audit: AuditState, lists: T[][]): T[][] {
  const count = lists.reduce((product, { length }) => product * length, 1);
  audit.spend((count - 1) * lists.length);
  return lists.reduce<T[][]>((made, list) => made.flatMap((start) => list.map((one) => [...start, one])), [[]]);
}

/** Audits the command substitutions inside syntax that is not otherwise understood. */
export function auditSubstitutions(expander: ShellExpansionContext, node: SyntaxNode): void {
  if (node.type === 'Script') expander.substitute(node);
  else expander.audit.nested(() => forEachChild(node, (child) => auditSubstitutions(expander, child)));
}

function lookUpVariable({ audit, scope }: ShellExpansionContext, name: string, text: string): string[] {
  const values = scope.get(name);
  if (values) return values;
  const { value, concern } = auditEnvVariableRead(name);
  if (concern) audit.flag(concern, text);
  return [value];
}

/** The shell splits an unquoted value, and expands the globs in it. */
function split(value: string): string {
  const isWild = /[*?[\\]/.test(value) || (hasWildcard(value) && !isInSystemNamedFolder(value));
  return isWild ? value + UNKNOWN_TEXT_MARKER : value.replace(/[ \t\n]+/g, BREAK);
}

function literal({ audit }: ShellExpansionContext, { text, value }: { text: string; value: string }): string[] {
  // The parser saw no expansion here, but a shell might.
  if (STRAY_EXPANSION.test(text.replace(/\\./gs, ' '))) audit.flag('dialect', text);
  return [value];
}

function join(expander: ShellExpansionContext, parts: readonly WordPart[], quoted: boolean): string[] {
  const choices = parts.map((part) => expandPart(expander, part, quoted));
  return cartesianProduct(expander.audit, choices).map((pieces) => pieces.join(''));
}

function expandPart(expander: ShellExpansionContext, part: WordPart, quoted: boolean): string[] {
  const { audit } = expander;
  const expanded = (values: string[]): string[] => (quoted ? values : values.map(split));
  switch (part.type) {
    case 'Literal':
      return literal(expander, part);
    case 'SingleQuoted':
      return [part.value];
    case 'DoubleQuoted':
      return join(expander, part.parts, true);
    case 'Glob':
      if (part.kind === 'bracket' && !/^\[!?[\w.-]+\]$/.test(part.text)) break;
      return [quoted ? part.text : part.kind === 'star' ? STAR_MARKER : ANY_CHAR_MARKER];
    case 'SimpleExpansion':
      return expanded(lookUpVariable(expander, part.text.slice(1), part.text));
    case 'ParameterExpansion': {
      const values = lookUpVariable(expander, part.parameter, part.text);
      if (part.text === `\${${part.parameter}}`) return expanded(values);
      break;
    }
    case 'CommandExpansion':
      if (!part.script || !/^(?:\$\([^(]|`[^\\]*$)/.test(part.text)) break;
      return expanded(expander.substitute(part.script)?.texts ?? [UNKNOWN_TEXT_MARKER]);
    case 'ArithmeticExpansion':
      // bash evaluates the text of a variable here, and with it any command in that text.
      if (/^\$\(\([\d\s+*/%()-]+\)\)$/.test(part.text)) return [UNKNOWN_TEXT_MARKER];
      break;
    // sh refuses the whole line, and bash gives the name of a pipe.
    case 'ProcessSubstitution':
      if (!part.script || part.operator === '>') break;
      expander.substitute(part.script);
      return [PROCESS_SUBSTITUTION_PATH];
    // What bash alone expands is judged as bash reads it, in case that is worse than a review.
    case 'AnsiCQuoted':
      if (/^\$'(?:[^\\']|\\[tn])*'$/.test(part.text)) return [part.value, `$${part.text.slice(2, -1)}`];
      audit.flag('dialect', part.text);
      return [part.value];
    case 'LocaleString':
      audit.flag('dialect', part.text);
      return join(expander, part.parts, true);
    case 'BraceExpansion':
      audit.flag('dialect', part.text);
      auditSubstitutions(expander, part);
      return part.text.slice(1, -1).split(',');
    default:
      audit.flag('dialect', part.text);
  }
  audit.flag('unknown', part.text);
  auditSubstitutions(expander, part);
  return [UNKNOWN_TEXT_MARKER];
}

function expandToTexts(expander: ShellExpansionContext, word: Word, quoted: boolean): string[] {
  const texts = word.parts ? join(expander, word.parts, quoted) : literal(expander, word);
  if (!word.text.startsWith('~')) return texts;
  const user = /^~(\w[\w-]*)?(?:\/|$)/.exec(word.text);
  const home = user?.[1] && user[1] !== 'root' ? `/home/${user[1]}` : ROOT_HOME_FOLDER;
  // A system user's home can be anywhere.
  if (!user || home !== ROOT_HOME_FOLDER) expander.audit.flag('unknown', word.text);
  return texts.map((text) => text.replace(/^~[^/]*/, home));
}

/** The values of a word that is neither split nor a glob, as on the right of an assignment. */
export function expandAssignmentValue(expander: ShellExpansionContext, value: Word | Assignment['value']): string[] {
  if (value.type === 'Word') return expandToTexts(expander, value, true);
  expander.audit.flag('dialect', '=(…)');
  auditSubstitutions(expander, value);
  return [UNKNOWN_TEXT_MARKER];
}

export function expandWord(expander: ShellExpansionContext, word: Word | Assignment): string[][] {
  if (word.type === 'Assignment')
    return expandAssignmentValue(expander, word.value).map((value) => [`${word.name}=${value}`]);
  if (SELF_EXCLUDING.test(word.text)) return [[word.text.replace(SELF_EXCLUDING, '$1$2')]];
  if (NO_FILE.test(word.text) && !word.parts?.some(({ type }) => type === 'BraceExpansion')) return [[word.text]];
  const readings = expandBraces(word);
  if (readings) return readings.map((words) => words.flatMap((one) => expandWord(expander, one).flat()));
  const hasQuotes = word.parts?.some(({ type }) => type.endsWith('Quoted')) ?? true;
  return expandToTexts(expander, word, false).map((text) => text.split(BREAK).filter((field) => field || hasQuotes));
}
