// Turns a word into every list of arguments that it may become.
import { type Assignment, forEachChild, type ParsedScript, type SyntaxNode, type Word, type WordPart } from 'unbash';
import type { Inquiry } from '../inquiry.ts';
import { hasWildcard, ONE, STAR, UNKNOWN } from '../marks.ts';
import { hasTameNames } from '../paths/paths.ts';
import { PIPE } from '../paths/places.ts';
import type { Output } from '../usage.ts';
import { braceReadings } from './braces.ts';
import type { Scope } from './scope.ts';
import { fromEnvironment, HOME } from './variables.ts';

export interface Expander {
  inquiry: Inquiry;
  scope: Scope;
  /** Judges a substitution. */
  substitute(script: ParsedScript): Output | undefined;
}

/** Where an unquoted value falls into two words. */
const BREAK = '\u0006';
/** `[k]ubelet`, which keeps grep from finding itself. */
const SELF_EXCLUDING = /^\[(\w)\]([\w-]*)$/;
/** An address or an output format, in which `?` and `*` match no file. */
const NO_FILE = /^(?:https?:\/\/|localhost:|127\.0\.0\.1:|(?:-o=?)?(?:jsonpath|custom-columns)=)[^$`'"\\<>()]*$/;
const STRAY_EXPANSION = /`|\$[\w({[]/;

/** Every way to pick one choice from each list. */
export function combinations<T>(inquiry: Inquiry, lists: T[][]): T[][] {
  const count = lists.reduce((product, { length }) => product * length, 1);
  inquiry.spend((count - 1) * lists.length);
  return lists.reduce<T[][]>((made, list) => made.flatMap((start) => list.map((one) => [...start, one])), [[]]);
}

/** Judges the substitutions anywhere in syntax that is not otherwise understood. */
export function searchInside(expander: Expander, node: SyntaxNode): void {
  if (node.type === 'Script') expander.substitute(node);
  else expander.inquiry.deeper(() => forEachChild(node, (child) => searchInside(expander, child)));
}

function variable({ inquiry, scope }: Expander, name: string, text: string): string[] {
  const values = scope.get(name);
  if (values) return values;
  const { value, concern } = fromEnvironment(name);
  if (concern) inquiry.flag(concern, text);
  return [value];
}

/** The shell splits an unquoted value, and expands the globs in it. */
function split(value: string): string {
  const isWild = /[*?[\\]/.test(value) || (hasWildcard(value) && !hasTameNames(value));
  return isWild ? value + UNKNOWN : value.replace(/[ \t\n]+/g, BREAK);
}

function literal({ inquiry }: Expander, { text, value }: { text: string; value: string }): string[] {
  // The parser saw no expansion here, but a shell might.
  if (STRAY_EXPANSION.test(text.replace(/\\./gs, ' '))) inquiry.flag('dialect', text);
  return [value];
}

function join(expander: Expander, parts: readonly WordPart[], quoted: boolean): string[] {
  const choices = parts.map((part) => valuesOf(expander, part, quoted));
  return combinations(expander.inquiry, choices).map((pieces) => pieces.join(''));
}

function valuesOf(expander: Expander, part: WordPart, quoted: boolean): string[] {
  const { inquiry } = expander;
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
      return [quoted ? part.text : part.kind === 'star' ? STAR : ONE];
    case 'SimpleExpansion':
      return expanded(variable(expander, part.text.slice(1), part.text));
    case 'ParameterExpansion': {
      const values = variable(expander, part.parameter, part.text);
      if (part.text === `\${${part.parameter}}`) return expanded(values);
      break;
    }
    case 'CommandExpansion':
      if (!part.script || !/^(?:\$\([^(]|`[^\\]*$)/.test(part.text)) break;
      return expanded(expander.substitute(part.script)?.texts ?? [UNKNOWN]);
    case 'ArithmeticExpansion':
      // bash evaluates the text of a variable here, and with it any command in that text.
      if (/^\$\(\([\d\s+*/%()-]+\)\)$/.test(part.text)) return [UNKNOWN];
      break;
    // sh refuses the whole line, and bash gives the name of a pipe.
    case 'ProcessSubstitution':
      if (!part.script || part.operator === '>') break;
      expander.substitute(part.script);
      return [PIPE];
    // What bash alone expands is judged as bash reads it, in case that is worse than a review.
    case 'AnsiCQuoted':
      if (/^\$'(?:[^\\']|\\[tn])*'$/.test(part.text)) return [part.value, `$${part.text.slice(2, -1)}`];
      inquiry.flag('dialect', part.text);
      return [part.value];
    case 'LocaleString':
      inquiry.flag('dialect', part.text);
      return join(expander, part.parts, true);
    case 'BraceExpansion':
      inquiry.flag('dialect', part.text);
      searchInside(expander, part);
      return part.text.slice(1, -1).split(',');
    default:
      inquiry.flag('dialect', part.text);
  }
  inquiry.flag('unknown', part.text);
  searchInside(expander, part);
  return [UNKNOWN];
}

function textsOf(expander: Expander, word: Word, quoted: boolean): string[] {
  const texts = word.parts ? join(expander, word.parts, quoted) : literal(expander, word);
  if (!word.text.startsWith('~')) return texts;
  const user = /^~(\w[\w-]*)?(?:\/|$)/.exec(word.text);
  const home = user?.[1] && user[1] !== 'root' ? `/home/${user[1]}` : HOME;
  // A system user's home can be anywhere.
  if (!user || home !== HOME) expander.inquiry.flag('unknown', word.text);
  return texts.map((text) => text.replace(/^~[^/]*/, home));
}

/** The values of a word that is neither split nor a glob, as on the right of an assignment. */
export function expandValue(expander: Expander, value: Word | Assignment['value']): string[] {
  if (value.type === 'Word') return textsOf(expander, value, true);
  expander.inquiry.flag('dialect', '=(…)');
  searchInside(expander, value);
  return [UNKNOWN];
}

export function expandWord(expander: Expander, word: Word | Assignment): string[][] {
  if (word.type === 'Assignment') return expandValue(expander, word.value).map((value) => [`${word.name}=${value}`]);
  if (SELF_EXCLUDING.test(word.text)) return [[word.text.replace(SELF_EXCLUDING, '$1$2')]];
  if (NO_FILE.test(word.text) && !word.parts?.some(({ type }) => type === 'BraceExpansion')) return [[word.text]];
  const readings = braceReadings(word);
  if (readings) return readings.map((words) => words.flatMap((one) => expandWord(expander, one).flat()));
  const hasQuotes = word.parts?.some(({ type }) => type.endsWith('Quoted')) ?? true;
  return textsOf(expander, word, false).map((text) => text.split(BREAK).filter((field) => field || hasQuotes));
}
