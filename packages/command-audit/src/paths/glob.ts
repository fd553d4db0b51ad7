import { ONE, STAR } from '../marks.ts';

/** A pattern as people write it, in which `*` stands for any text. */
export const asGlob = (pattern: string): string => pattern.replaceAll('*', STAR);

/** Whether some text fits both globs. Either may be plain text. */
export function overlap(one: string, other: string): boolean {
  // fits[j] says whether the part of `one` read so far and the first j characters of `other` can be the same text.
  let fits: boolean[] = [];
  for (let i = 0; i <= one.length; i += 1) {
    const row: boolean[] = [];
    for (let j = 0; j <= other.length; j += 1) {
      const [a, b] = [one[i - 1], other[j - 1]];
      row[j] =
        a === STAR || b === STAR
          ? Boolean(fits[j] || row[j - 1])
          : i + j === 0 || (Boolean(fits[j - 1]) && (a === b || a === ONE || b === ONE));
    }
    if (!row.includes(true)) return false;
    fits = row;
  }
  return fits[other.length] === true;
}
