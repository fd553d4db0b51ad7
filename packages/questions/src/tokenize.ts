// Splits a question into tokens. Every word ends up in one, so nothing that was typed can be overlooked.
import { INCIDENT_ID_PATTERN } from './commands/parse-incident-command.ts';
import type { Concept } from './vocabulary/concept.ts';
import { correctSpelling, findConcept, isTypoOf } from './vocabulary/lookup.ts';

export interface Token {
  type: Concept | 'name' | 'path' | 'incidentId' | 'selector' | 'number' | 'pause' | 'unknown';
  text: string;
  /** An English phrase with its spaces, which `text` lacks. */
  phrase?: string;
  /** It stands where a name usually does. */
  isInNameSlot?: boolean;
}

const LONGEST_PHRASE = 6;
const REDACTED = /\S*\[redacted[^\]]*\]/gi;
const SELECTOR_TERM = String.raw`[a-z][\w./-]{0,200}(?: ?(?:!=|==?) ?[\w.-]*\w| (?:in|notin) ?\([\w., -]{1,200}\))`;
const SELECTOR = String.raw`(?:(?<![\w-])(?:-l|--selector)[ =])?(?<selector>${SELECTOR_TERM}(?:, ?${SELECTOR_TERM})*)`;
const UNIT = new RegExp(
  String.raw`${SELECTOR}|${INCIDENT_ID_PATTERN.source}|[a-z0-9](?:[\w./-]*[a-z0-9])?|\p{Script=Han}|(?<pause>[,.;:?!、。])|(?:(?!\p{Script=Han})\p{L})+|[<>]`,
  'giu',
);
const CHINESE_NUMBERS = '一二三四五六七八九十';
const BEFORE_A_NAME = new Set<Token['type']>(['preposition', 'namespace', 'diagnose', 'look', 'also', 'fix', 'why']);

export const isLatinWord = (text: string): boolean => /^[a-z0-9]/.test(text);

/** "cpu/memory" and "non-critical" are two words each, while "shop/cart" is a path. */
function splitCompound(word: string): Token[] {
  const parts = word.split(/^(?:non|not)-/.test(word) ? '-' : /[/.]/);
  const words = parts.every((part) => findConcept(part)) ? parts : [word];
  return words.map((text) => ({ type: text.includes('/') ? 'path' : 'unknown', text }));
}

function splitUnits(question: string): Token[] {
  const text = question
    .normalize('NFKC')
    .replace(REDACTED, ' ')
    .replace(/['’]s\b/gi, ' s')
    .replace(/['‘’]/g, '')
    .replace(/(?<![\w-])(?:-A|--all-namespaces)\b/g, ' everywhere ')
    .replace(/\s+/g, ' ')
    .replace(/(?<=前)[一二三四五六七八九十]/g, (digit) => String(CHINESE_NUMBERS.indexOf(digit) + 1))
    .replace(/\btop(?=\d)/gi, 'top ');
  return [...text.matchAll(UNIT)].flatMap(({ 0: unit, 2: incidentNumber, groups }): Token[] => {
    if (groups?.selector) return [{ type: 'selector', text: groups.selector }];
    if (incidentNumber) return [{ type: 'incidentId', text: `INC-${incidentNumber}` }];
    return groups?.pause ? [{ type: 'pause', text: unit }] : splitCompound(unit.toLowerCase());
  });
}

function isNameSlot(units: Token[], at: number): boolean {
  const start = /^(?:the|my|our)$/.test(units[at - 1]?.text ?? '') ? at - 1 : at;
  const [before = '', earlier] = [units[start - 1]?.text, units[start - 2]?.text];
  if (/^(?:is|are|does|did|was|wont|isnt|cant)$/.test(before))
    return earlier === undefined || /^(?:why|how)$/.test(earlier);
  const after = units[at + 1]?.text ?? '';
  return (
    BEFORE_A_NAME.has(findConcept(before) ?? 'unknown') ||
    /^(?:namespace|service|team)$/.test(findConcept(after) ?? '') ||
    (at === 0 && /^\p{Script=Han}/u.test(after))
  );
}

/** Joins units into phrases, in the way that leaves the fewest unknown, and then makes the fewest tokens. */
function joinPhrases(units: Token[]): Token[] {
  const UNKNOWN_COST = 100;
  const best: { cost: number; token: Token; next: number }[] = [];
  for (const [at, unit] of [...units.entries()].reverse()) {
    const costFrom = (next: number): number => best[next]?.cost ?? 0;
    let choice = { cost: costFrom(at + 1) + (unit.type === 'unknown' ? UNKNOWN_COST : 1), token: unit, next: at + 1 };
    let text = '';
    const words: string[] = [];
    for (let end = at; end < at + LONGEST_PHRASE && units[end]?.type === 'unknown'; end++) {
      text += units[end]?.text;
      words.push(units[end]?.text ?? '');
      const type = findConcept(text);
      const cost = costFrom(end + 1) + 1;
      if (!type || cost > choice.cost) continue;
      choice = { cost, token: { type, text, ...(isLatinWord(text) && { phrase: words.join(' ') }) }, next: end + 1 };
    }
    best[at] = choice;
  }
  const tokens: Token[] = [];
  for (let step = best[0]; step; step = best[step.next]) {
    const { token } = step;
    const last = tokens.at(-1);
    const isChineseRun = [last, token].every((one) => one?.type === 'unknown' && /^\p{Script=Han}/u.test(one.text));
    if (last && isChineseRun) last.text += token.text;
    else tokens.push(token.type === 'unknown' && /^\d+$/.test(token.text) ? { ...token, type: 'number' } : token);
  }
  return tokens;
}

/** The words that must be looked up as names, and the ordinary words that could be names where they stand. */
export function listPossibleNames(question: string): { unfamiliar: string[]; ordinary: string[] } {
  const units = splitUnits(question).map((unit, at, all) => ({ ...unit, isInNameSlot: isNameSlot(all, at) }));
  const unfamiliar = joinPhrases(units.map((unit) => ({ ...unit }))).flatMap(({ type, text }) =>
    type === 'path' ? text.split('/') : type === 'unknown' && isLatinWord(text) ? [text] : [],
  );
  const ordinary = units.filter(({ text, isInNameSlot }) => isInNameSlot && canOrdinaryWordBeName(text));
  return { unfamiliar: [...new Set(unfamiliar)], ordinary: [...new Set(ordinary.map(({ text }) => text))] };
}

const NEVER_NAMES = /^(?:filler|preposition|it|here|all|any|not|good|bad|namespaces?|cluster|pods?|nodes?)$/;

function canOrdinaryWordBeName(word: string): boolean {
  const concept = findConcept(word);
  return concept !== undefined && isLatinWord(word) && !NEVER_NAMES.test(concept);
}

/** A name that exists wins over a guess at spelling, and so does a slip in typing one. */
export function tokenizeQuestion(question: string, names: ReadonlySet<string>): Token[] {
  const isNearName = (word: string): boolean => [...names].some((name) => isTypoOf(word, name));
  const units = splitUnits(question).map((unit, at, all): Token => {
    const { type, text } = unit;
    if (type !== 'unknown' || !isLatinWord(text)) return unit;
    const isInNameSlot = isNameSlot(all, at);
    const isOrdinary = findConcept(text) !== undefined;
    if (names.has(text) && (!isOrdinary || (isInNameSlot && canOrdinaryWordBeName(text))))
      return { type: 'name', text };
    const isInPhrase = findConcept(all[at - 1]?.text + text) ?? findConcept(text + all[at + 1]?.text);
    const corrected = isOrdinary || isInPhrase ? undefined : correctSpelling(text);
    return { type, text: corrected && !isNearName(text) ? corrected : text, isInNameSlot };
  });
  return joinPhrases(units);
}
