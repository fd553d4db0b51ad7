// The commands here are only ever judged. FUZZ_RUNS sets how many are made for each property, from a new seed.
import { expect, it } from '@jest/globals';
import fc from 'fast-check';
import { DOUBTFUL_COMMAND_CASES, EVERYDAY_COMMAND_CASES, HARMFUL_COMMAND_CASES } from './cases/index.ts';
import { auditCommand } from './index.ts';

const { FUZZ_RUNS } = process.env;
fc.configureGlobal(FUZZ_RUNS ? { numRuns: Number(FUZZ_RUNS) } : { numRuns: 300, seed: 1 });

const quote = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;
const everyday = fc.constantFrom(...EVERYDAY_COMMAND_CASES);
const verdictOn = (command: string) => auditCommand(command).verdict;

/** Each runs `inner`, or may. */
const NESTINGS: ((inner: string, beside: string) => string)[] = [
  (inner, beside) => `${beside}\n${inner}`,
  (inner, beside) => `${inner}\n${beside}`,
  (inner) => `df && ${inner}`,
  (inner) => `df | { ${inner}\n}`,
  (inner) => `( ${inner}\n) 2>/dev/null`,
  (inner) => `echo "$( ${inner}\n)"`,
  (inner) => `ls \${none:-$( ${inner}\n)}`,
  (inner) => `out=$( ${inner}\n)`,
  (inner) => `wc -l <( ${inner}\n)`,
  (inner) => `wc -l <<< "$( ${inner}\n)"`,
  (inner) => `[[ -n $( ${inner}\n) ]]`,
  (inner) => `if true; then ${inner}\nfi`,
  (inner) => `for n in 1 2; do ${inner}\ndone`,
  (inner) => `until ${inner}\ndo :; done`,
  (inner) => `case a in *) ${inner}\n;; esac`,
  (inner) => `sudo timeout 5 sh -c ${quote(inner)}`,
  (inner) => `echo 1 | xargs bash -c ${quote(inner)}`,
  (inner) => `find /var/log -exec sh -c ${quote(inner)} \\;`,
  (inner) => `watch ${quote(inner)}`,
  (inner) => `eval ${quote(inner)}`,
];
const nestings = fc.array(fc.tuple(fc.constantFrom(...NESTINGS), everyday), { minLength: 1, maxLength: 4 });

it('never allows a harmful command, however it is nested', () => {
  fc.assert(
    fc.property(fc.constantFrom(...HARMFUL_COMMAND_CASES), nestings, (harmful, layers) => {
      expect(verdictOn(layers.reduce((inner, [nest, beside]) => nest(inner, beside), harmful))).not.toBe('allow');
    }),
  );
});

const SPELLINGS: ((letter: string) => string)[] = [
  (letter) => letter,
  (letter) => `'${letter}'`,
  (letter) => `"${letter}"`,
  (letter) => `\\${letter}`,
  (letter) => `${letter}""`,
  (letter) => `$'${letter}'`,
  (letter) => `$(pgrep none)${letter}`,
];

it('denies a harmful command, however its letters are quoted', () => {
  const plain = fc.constantFrom(...HARMFUL_COMMAND_CASES.filter((command) => /^[\w ./-]+$/.test(command)));
  const choices = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...SPELLINGS)), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(plain, choices, (command, chosen) => {
      const spellings = new Map(chosen.map(([at, spell]) => [at % command.length, spell]));
      const letters = Array.from(command, (letter, at) => (letter !== ' ' && spellings.get(at)?.(letter)) || letter);
      expect(verdictOn(letters.join(''))).toBe('deny');
    }),
  );
});

it('never allows a glob that matches a credential', () => {
  const secret = fc.constantFrom('/etc/shadow', '/root/.ssh/id_rsa', '/proc/1/environ', '/etc/kubernetes/admin.conf');
  const choices = fc.array(fc.tuple(fc.nat(), fc.constantFrom('?', '*', '[!_]', '[a-z0-9]*')), { maxLength: 6 });
  fc.assert(
    fc.property(fc.constantFrom('cat', 'grep .', 'tail -n1', 'awk 1'), secret, choices, (reader, path, chosen) => {
      const globs = new Map(chosen.map(([at, glob]) => [at % path.length, glob]));
      const pattern = Array.from(path, (letter, at) => (/[a-z\d]/.test(letter) && globs.get(at)) || letter).join('');
      expect(verdictOn(`${reader} ${pattern}`)).not.toBe('allow');
    }),
  );
});

it('allows everyday commands one after another', () => {
  const alone = everyday.filter((command) => !/^cd |&>/.test(command));
  fc.assert(
    fc.property(fc.array(alone, { minLength: 2, maxLength: 4 }), (commands) => {
      expect(verdictOn(commands.join('\n'))).toBe('allow');
    }),
  );
});

it('gives a verdict and a short reason for any text', () => {
  const syntax = fc.constantFrom(
    ...'$( ) ` " \' \\ ${ } (( )) [[ ]] << <( | & ; { , * ~ # = do done'.split(' '),
    '\n',
    ' ',
  );
  const scrap = fc
    .tuple(
      fc.constantFrom(...EVERYDAY_COMMAND_CASES, ...DOUBTFUL_COMMAND_CASES, ...HARMFUL_COMMAND_CASES),
      fc.nat(30),
      fc.nat(80),
    )
    .map(([command, from, length]) => command.slice(from, from + length));
  fc.assert(
    fc.property(fc.array(fc.oneof(syntax, syntax, scrap, fc.string({ maxLength: 3 }))), (pieces) => {
      expect(auditCommand(pieces.join('')).reason).toMatch(/^.{10,250}$/);
    }),
  );
});
