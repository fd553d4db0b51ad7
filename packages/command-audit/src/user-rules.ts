// The rules of `command_audit`. Each is a command in which `*` stands for any part of one word.
import { posix } from 'node:path';
import type { CommandAuditRules } from '@dod/config';
import { hasUnknownTextMarker, hasWildcard, renderMarkers } from './argument-markers.ts';
import { globsOverlap, toMarkedGlob } from './paths/glob.ts';
import { splitWords } from './program-rule.ts';

type Rule = CommandAuditRules['allow'][number];

const fits = (pattern: string, word: string): boolean => globsOverlap(toMarkedGlob(pattern), renderMarkers(word));

/** For allow rules: the same words in the same order. A final `...` matches any further arguments. */
export function matchesUserRuleStrictly({ command }: Rule, argv: string[]): boolean {
  const pattern = splitWords(command);
  const isOpenEnded = pattern.at(-1) === '...';
  const fixed = isOpenEnded ? pattern.slice(0, -1) : pattern;
  if (argv.some((word) => hasUnknownTextMarker(word) || hasWildcard(word))) return false;
  if (isOpenEnded ? argv.length < fixed.length : argv.length !== fixed.length) return false;
  return fixed.every((word, index) => fits(word, argv[index] ?? ''));
}

/** The ways to name what one argument says: `-ab` is also `-a` and `-b`, and `--c=d` also `--c` and `d`. */
function listSpellings(arg: string): string[] {
  const letters = /^-[a-z]+/i.exec(arg)?.[0].slice(1) ?? '';
  return [arg, ...arg.split('='), ...Array.from(letters, (letter) => `-${letter}`)];
}

/** For review and deny rules: the program under any path, with the rule's other words in any order. */
export function matchesUserRuleLoosely({ command }: Rule, [path = '', ...args]: string[]): boolean {
  const [program = '', ...wanted] = splitWords(command).filter((word) => word !== '...');
  if (!fits(posix.basename(program), posix.basename(path))) return false;
  const given = args.flatMap(listSpellings);
  return wanted.every((word) => given.some((arg) => globsOverlap(toMarkedGlob(word), arg)));
}
