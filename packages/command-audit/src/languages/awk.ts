// Whether an awk program only reads its input and prints. A slash is a division or the start of a pattern, and awks
// differ on which, so the text is searched as it stands: a word inside a string counts too.
import type { ConcernCode } from '../concerns.ts';

const WORDS: [RegExp, ConcernCode][] = [
  [/system[\s\\]*\(|\|&?\s*getline/, 'hides'],
  [/ENVIRON/, 'environment'],
  [/\/inet[46]?\//, 'sends'],
  // Each can open a file that is not among the arguments, or call a function by a computed name.
  [/getline|ARGV|ARGC|SYMTAB|extension\s*\(|@[\s\\]*\w/, 'usage'],
];

/** Reads from a print to the end of its statement, looking for a redirection. */
function auditPrint(rest: string): ConcernCode | undefined {
  let depth = 0;
  for (const { 0: token, index } of rest.matchAll(/"(?:[^"\\\n]|\\.)*"|\|\||[^\w ]/g)) {
    if (token === ';' || token === '}') return undefined;
    if (['/', '#', '"', '\\', '\n'].includes(token)) return /[>|]/.test(rest.slice(index)) ? 'usage' : undefined;
    if (token === '(') depth += 1;
    if (token === ')') depth -= 1;
    if (token === '|') return 'hides';
    if (token === '>' && depth <= 0) return 'writes';
  }
  return undefined;
}

export function auditAwkProgram(program: string): ConcernCode[] {
  const prints = Array.from(program.matchAll(/print/g), ({ index }) => auditPrint(program.slice(index)));
  const found = WORDS.filter(([word]) => word.test(program)).map(([, concern]) => concern);
  return [...found, ...prints.filter((concern) => concern !== undefined)];
}
