// The values of a procedure's parameters in a sentence, by the rules that its skill file declares.
import { matchesWholeRegex, parseParamValue, type RunValues, type Skill, type SkillParameter } from '@dod/procedures';
import type { Text } from '@dod/runtime';
import { buildPhraseRegExpSource, REMOVED_TEXT_MARKER } from './phrase-matching.ts';

const QUOTED = `"[^"]+"|'[^']+'`;
const PATH = String.raw`(?:[A-Za-z]:\\|\.{0,2}/)(?:[^\s,;"]*?\.zip(?![\w.])|[^\s,;"]+)`;
/** Chinese has no spaces, so outside a path or quotes a Chinese character ends a value. */
const WORD = String.raw`${QUOTED}|${PATH}|[^\s,;"()?!=:\p{Script=Han}][^\s,;"()?!\p{Script=Han}]*`;
const IS = String.raw`(?: ?[=:] ?| (?:is|are|should be) | ?(?:是|为|改为|改成) ?)`;
const SECRET_WORDS = ['secret', 'password', '密钥', '秘钥', '密码', '口令'];
const FILLER =
  /^(?:a|an|the|it|its|it's|this|that|to|at|in|on|of|for|from|with|using|use|via|and|is|are|only|just|all|now|please|pls|thanks|ok|yes|no|me|online|procedure|mode|strategy|file|path|here|-|&)$/i;

interface ParsedValues {
  values: RunValues;
  /** Parameters with a bad value, and what was expected. The value is left out, since it may be sensitive. */
  errors: [name: string, expected: Text | undefined][];
  /** Words that no rule assigned to a parameter. */
  unassigned: string[];
}

const listLabels = (name: string, one: SkillParameter): string[] => [
  name,
  ...one.aliases,
  ...(one.in_words?.called ?? []),
];
const stripQuotes = (word: string): string => word.replace(/^(["'])(.*)\1$/, '$2').replace(/(?<=\w)[.:]$/, '');

/** The text without any secret that it gives, and without the rest of that clause. `loosely`: a word like "password" counts too. */
export function removeSecrets(skill: Skill, text: string, loosely: boolean): { text: string; hadSecret: boolean } {
  const labels = Object.entries(skill.parameters).flatMap(([name, one]) => (one.secret ? listLabels(name, one) : []));
  const label = buildPhraseRegExpSource(loosely && labels.length > 0 ? [...labels, ...SECRET_WORDS] : labels);
  const given = new RegExp(String.raw`${label}"?(?:${IS}| ?)(?:${QUOTED}|[^\s,]\S*)`, 'giu');
  const left = text
    .replace(given, REMOVED_TEXT_MARKER)
    .replace(/(?<!\S)\S*\[redacted[^\]]*\]\S*/g, (mark) => (loosely ? REMOVED_TEXT_MARKER : mark));
  return { text: left, hadSecret: left !== text };
}

export function isValidParameterValue(one: SkillParameter, value: string | string[]): boolean {
  return 'value' in parseParamValue(one, value);
}

/** `text` has been through `withoutSecrets`. */
export function parseParameterValues(skill: Skill, text: string): ParsedValues {
  const open = Object.entries(skill.parameters).filter(([, { secret }]) => !secret);
  const seen = new Map<string, Set<string>>();
  const shapeOf = (word: string): string | undefined =>
    open.findLast(([, { in_words }]) => in_words?.looks_like && matchesWholeRegex(in_words.looks_like, word))?.[0];
  let rest = text;

  /** The pattern's one group is a value. `place` says whose, if it is anyone's. */
  function take(source: string, place: (word: string) => string | undefined): void {
    rest = rest.replace(new RegExp(source, 'giu'), (whole, word: string) => {
      const name = place(stripQuotes(word));
      if (name) seen.set(name, (seen.get(name) ?? new Set<string>()).add(stripQuotes(word)));
      return name ? REMOVED_TEXT_MARKER : whole;
    });
  }
  const each = (read: (name: string, one: SkillParameter, label: string) => void): void => {
    for (const [name, one] of open) read(name, one, buildPhraseRegExpSource(listLabels(name, one)));
  };
  /** Beside a label, with nothing to join them, a word counts only if it could be that parameter's and no other's. */
  const beside = (name: string, one: SkillParameter) => (word: string) => {
    const shape = one.in_words?.looks_like;
    const isOwn = shape && matchesWholeRegex(shape, word);
    return isOwn || (!seen.has(name) && !FILLER.test(word) && !shapeOf(word) && isValidParameterValue(one, word))
      ? name
      : undefined;
  };

  each((name, { type }, label) => {
    const list = type === 'list' ? String.raw`[\w.:%-]+(?:, ?[\w.:%-]*\d(?![\w=]))*|` : '';
    take(`${label}"? ?[=:] ?(${QUOTED}|${list}${WORD}|[^\\s,;]+)`, () => name);
    take(`${label}${IS}(${WORD})`, (word) => (FILLER.test(word) ? undefined : name));
  });
  each((name, one, label) =>
    take(`${buildPhraseRegExpSource(one.in_words?.follows ?? [])} ?(?!${label})(${WORD})`, beside(name, one)),
  );
  each((name, one, label) => {
    if (one.type === 'boolean') rest = rest.replace(new RegExp(label, 'iu'), `${name}=true`);
    if (one.type === 'boolean') return take(`${name}=(true)`, () => name);
    take(String.raw`(?<![\w./\\-])([\w.-]+)(?=\p{Script=Han})${label}(?!\w)`, beside(name, one));
  });
  const anyLabel = buildPhraseRegExpSource(open.flatMap(([name, one]) => listLabels(name, one)));
  each((name, one, label) => {
    // A Chinese label often follows its value, unless that word already belongs to an earlier label.
    take(String.raw`(?<![\w./\\-] ?)(?<!${anyLabel} ?)([\w.-]+) (?=\p{Script=Han})${label}`, beside(name, one));
    take(`${label} ?(${WORD})`, beside(name, one));
    take(String.raw`(?<![\w./\\-])([\w.-]+) ?${label}`, beside(name, one));
  });
  take(`(${WORD})`, shapeOf);
  each((_name, _one, label) => void (rest = rest.replace(new RegExp(label, 'giu'), REMOVED_TEXT_MARKER)));

  const words = (rest.match(new RegExp(WORD, 'gu')) ?? []).map(stripQuotes);
  const found: ParsedValues = {
    values: {},
    errors: [],
    unassigned: words.filter((word) => /\w/.test(word) && !FILLER.test(word)),
  };
  for (const [name, one] of open) {
    const [first, ...others] = seen.get(name) ?? [];
    if (first === undefined) continue;
    const read = parseParamValue(one, one.type === 'list' ? [first, ...others] : first);
    if (one.type !== 'list' && others.length > 0) found.errors.push([name, undefined]);
    else if ('expected' in read) found.errors.push([name, read.expected]);
    else found.values[name] = Array.isArray(read.value) ? read.value : String(read.value);
  }
  return found;
}

/** Unassigned words as the values of `names`, in order: "PAM Node". Nothing if there are too many, or one does not fit. */
export function assignPositionalValues(
  skill: Skill,
  unassigned: string[],
  wanted: string[],
  supplied: string[],
): RunValues {
  const where = (names: string[], test: (one: SkillParameter) => unknown): string[] =>
    names.filter((name) => test(skill.parameters[name] as SkillParameter));
  const shapeless = where(wanted, ({ secret, hidden, in_words }) => !secret && !hidden && !in_words?.looks_like);
  const unmarked = where(shapeless, ({ in_words }) => !in_words?.follows.length);
  const lacking = (names: string[]): string[] => names.filter((name) => !supplied.includes(name));
  const orders = [lacking(unmarked), unmarked, lacking(shapeless), shapeless];
  const parts =
    unassigned.length === 1 && lacking(unmarked).length > 1
      ? unassigned.flatMap((word) => word.split('/'))
      : unassigned;
  const names = orders.find(({ length }) => length === parts.length) ?? lacking(unmarked);
  const pairs = parts.map((word, index): [string, string] => [names[index] ?? '', word]);
  const isRight = pairs.every(
    ([name, word]) => skill.parameters[name] && isValidParameterValue(skill.parameters[name], word),
  );
  return isRight ? Object.fromEntries(pairs) : {};
}
