// Reads arguments as getopt does, against a program's rule.

import { hasWildcard } from './argument-markers.ts';
import type { ConcernCode } from './concerns.ts';
import { findProgramRule, type ProgramRule, splitWords } from './program-rule.ts';

export interface ParsedArguments {
  /** The rule of the innermost subcommand. */
  usage: ProgramRule;
  options: { name: string; value: string | undefined }[];
  operands: string[];
  problems: { concern: ConcernCode; part: string }[];
}

export function parseOptionNames(list: string | undefined, { options }: ProgramRule): string[] {
  return splitWords(list).flatMap((word) =>
    word.startsWith('--') || options === 'words' ? [word] : Array.from(word.slice(1), (letter) => `-${letter}`),
  );
}

function inherit(parent: ProgramRule, verb: ProgramRule): ProgramRule {
  return {
    options: parent.options,
    ...verb,
    flags: `${parent.flags ?? ''} ${verb.flags ?? ''}`,
    values: `${parent.values ?? ''} ${verb.values ?? ''}`,
    refused: { ...parent.refused, ...verb.refused },
    check(call) {
      parent.check?.(call);
      verb.check?.(call);
    },
  };
}

function findOptionKind(usage: ProgramRule, name: string): 'flags' | 'values' | 'attached' | undefined {
  return (['flags', 'values', 'attached'] as const).find((kind) => parseOptionNames(usage[kind], usage).includes(name));
}

function auditOption(usage: ProgramRule, name: string): ConcernCode | undefined {
  if (findOptionKind(usage, name)) return undefined;
  const isMeant = (option: string): boolean => (name.startsWith('--') ? option.startsWith(name) : option === name);
  const refusal = Object.entries(usage.refused ?? {}).find(([, list]) => parseOptionNames(list, usage).some(isMeant));
  if (refusal) return refusal[0] as ConcernCode;
  return usage.options === 'any' && !hasWildcard(name) ? undefined : 'usage';
}

/** Splits a word such as `-abc` or `--key=value` into options and their values. */
function splitOptionWord(usage: ProgramRule, word: string): ParsedArguments['options'] {
  if (word.startsWith('--') || usage.options === 'words') {
    const [name = '', ...value] = word.split('=');
    return [{ name, value: value.length > 0 ? value.join('=') : undefined }];
  }
  const valued = parseOptionNames(`${usage.values ?? ''} ${usage.attached ?? ''}`, usage);
  const letters = word.slice(1).split('');
  const last = letters.findIndex((letter) => valued.includes(`-${letter}`));
  const flags = new Set(last < 0 ? letters : letters.slice(0, last));
  return [
    ...Array.from(flags, (letter) => ({ name: `-${letter}`, value: undefined })),
    ...(last < 0 ? [] : [{ name: `-${letters[last]}`, value: word.slice(last + 2) || undefined }]),
  ];
}

export function parseArguments(rule: ProgramRule, args: string[]): ParsedArguments {
  const parsed: ParsedArguments = { usage: rule, options: [], operands: [], problems: [] };
  const rest = [...args];
  let optionsEnded = false;

  function takeOptions(word: string): void {
    for (const { name, value: given } of splitOptionWord(parsed.usage, word)) {
      const concern = auditOption(parsed.usage, name);
      if (concern) parsed.problems.push({ concern, part: name });
      const takesNext = given === undefined && findOptionKind(parsed.usage, name) === 'values';
      // Where versions differ on whether an option has a value, the next option must not pass as that value.
      const isDoubtful = takesNext && /^-[-a-z]/i.test(rest[0] ?? '');
      if (isDoubtful) parsed.problems.push({ concern: 'usage', part: `${name} ${rest[0]}` });
      parsed.options.push({ name, value: takesNext && !isDoubtful ? rest.shift() : given });
    }
  }

  function takePair(word: string): void {
    // A glob may become several words, and so move the rest along.
    if (rest.splice(0, 2).some(hasWildcard)) parsed.problems.push({ concern: 'unknown', part: word });
  }

  function takeOperand(word: string): void {
    const verb = parsed.operands.length === 0 && findProgramRule(parsed.usage.verbs ?? {}, word);
    if (verb) parsed.usage = inherit(parsed.usage, verb);
    else parsed.operands.push(word);
    optionsEnded ||= !verb && parsed.usage.operands === 'command';
  }

  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (optionsEnded || parsed.usage.options === 'own' || !/^-./s.test(word)) takeOperand(word);
    else if (word === '--') optionsEnded = true;
    else if (splitWords(parsed.usage.pairs).includes(word)) takePair(word);
    else takeOptions(word);
  }
  return parsed;
}
