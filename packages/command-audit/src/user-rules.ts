// The rules of `command_audit`. Each is a command in which `*` stands for any part of one word.
import { posix } from 'node:path';
import type { CommandRules } from '@dod/config';
import { hasWildcard, isUnknown, shown } from './marks.ts';
import { asGlob, overlap } from './paths/glob.ts';
import { words } from './usage.ts';

type Rule = CommandRules['allow'][number];

const fits = (pattern: string, word: string): boolean => overlap(asGlob(pattern), shown(word));

/** Strict: the very words, in order. A last `...` stands for any further ones. */
export function allows({ command }: Rule, argv: string[]): boolean {
  const pattern = words(command);
  const isOpenEnded = pattern.at(-1) === '...';
  const fixed = isOpenEnded ? pattern.slice(0, -1) : pattern;
  if (argv.some((word) => isUnknown(word) || hasWildcard(word))) return false;
  if (isOpenEnded ? argv.length < fixed.length : argv.length !== fixed.length) return false;
  return fixed.every((word, index) => fits(word, argv[index] ?? ''));
}

/** The ways to name what one argument says: `-ab` is also `-a` and `-b`, and `--c=d` also `--c` and `d`. */
function readings(arg: string): string[] {
  const letters = /^-[a-z]+/i.exec(arg)?.[0].slice(1) ?? '';
  return [arg, ...arg.split('='), ...Array.from(letters, (letter) => `-${letter}`)];
}

/** Loose: the program by any path, with the rule's other words anywhere among its arguments. */
export function catches({ command }: Rule, [path = '', ...args]: string[]): boolean {
  const [program = '', ...wanted] = words(command).filter((word) => word !== '...');
  if (!fits(posix.basename(program), posix.basename(path))) return false;
  const given = args.flatMap(readings);
  return wanted.every((word) => given.some((arg) => overlap(asGlob(word), arg)));
}
