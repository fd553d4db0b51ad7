// Reads arguments as getopt does, against a program's rule.
import type { Concern } from './concerns.ts';
import { hasWildcard } from './marks.ts';
import { ruleFor, type Usage, words } from './usage.ts';

export interface Parsed {
  /** The rule of the innermost subcommand. */
  usage: Usage;
  options: { name: string; value: string | undefined }[];
  operands: string[];
  problems: { concern: Concern; part: string }[];
}

export function optionNames(list: string | undefined, { options }: Usage): string[] {
  return words(list).flatMap((word) =>
    word.startsWith('--') || options === 'words' ? [word] : Array.from(word.slice(1), (letter) => `-${letter}`),
  );
}

function inherit(parent: Usage, verb: Usage): Usage {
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

function kindOf(usage: Usage, name: string): 'flags' | 'values' | 'attached' | undefined {
  return (['flags', 'values', 'attached'] as const).find((kind) => optionNames(usage[kind], usage).includes(name));
}

function concernAbout(usage: Usage, name: string): Concern | undefined {
  if (kindOf(usage, name)) return undefined;
  const isMeant = (option: string): boolean => (name.startsWith('--') ? option.startsWith(name) : option === name);
  const refusal = Object.entries(usage.refused ?? {}).find(([, list]) => optionNames(list, usage).some(isMeant));
  if (refusal) return refusal[0] as Concern;
  return usage.options === 'any' && !hasWildcard(name) ? undefined : 'usage';
}

/** The options in one word, each with the value that stands in that word. */
function optionsIn(usage: Usage, word: string): Parsed['options'] {
  if (word.startsWith('--') || usage.options === 'words') {
    const [name = '', ...value] = word.split('=');
    return [{ name, value: value.length > 0 ? value.join('=') : undefined }];
  }
  const valued = optionNames(`${usage.values ?? ''} ${usage.attached ?? ''}`, usage);
  const letters = word.slice(1).split('');
  const last = letters.findIndex((letter) => valued.includes(`-${letter}`));
  const flags = new Set(last < 0 ? letters : letters.slice(0, last));
  return [
    ...Array.from(flags, (letter) => ({ name: `-${letter}`, value: undefined })),
    ...(last < 0 ? [] : [{ name: `-${letters[last]}`, value: word.slice(last + 2) || undefined }]),
  ];
}

export function parseArguments(rule: Usage, args: string[]): Parsed {
  const parsed: Parsed = { usage: rule, options: [], operands: [], problems: [] };
  const rest = [...args];
  let optionsEnded = false;

  function takeOptions(word: string): void {
    for (const { name, value: given } of optionsIn(parsed.usage, word)) {
      const concern = concernAbout(parsed.usage, name);
      if (concern) parsed.problems.push({ concern, part: name });
      const takesNext = given === undefined && kindOf(parsed.usage, name) === 'values';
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
    const verb = parsed.operands.length === 0 && ruleFor(parsed.usage.verbs ?? {}, word);
    if (verb) parsed.usage = inherit(parsed.usage, verb);
    else parsed.operands.push(word);
    optionsEnded ||= !verb && parsed.usage.operands === 'command';
  }

  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    if (optionsEnded || parsed.usage.options === 'own' || !/^-./s.test(word)) takeOperand(word);
    else if (word === '--') optionsEnded = true;
    else if (words(parsed.usage.pairs).includes(word)) takePair(word);
    else takeOptions(word);
  }
  return parsed;
}
