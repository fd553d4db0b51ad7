import { ANY_CHAR_MARKER, STAR_MARKER } from '../argument-markers.ts';

/** Replaces each `*` in a pattern with the marker that `globsOverlap` expects. */
export const toMarkedGlob = (pattern: string): string => pattern.replaceAll('*', STAR_MARKER);

/** Whether some text fits both globs. Either may be plain text. */
export function globsOverlap(one: string, other: string): boolean {
  // fits[j] says whether the part of `one` read so far and the first j characters of `other` can be the same text.
  let fits: boolean[] = [];
  for (let i = 0; i <= one.length; i += 1) {
    const row: boolean[] = [];
    for (let j = 0; j <= other.length; j += 1) {
      const [a, b] = [one[i - 1], other[j - 1]];
      row[j] =
        a === STAR_MARKER || b === STAR_MARKER
          ? Boolean(fits[j] || row[j - 1])
          : i + j === 0 || (Boolean(fits[j - 1]) && (a === b || a === ANY_CHAR_MARKER || b === ANY_CHAR_MARKER));
    }
    if (!row.includes(true)) return false;
    fits = row;
  }
  return fits[other.length] === true;
}
