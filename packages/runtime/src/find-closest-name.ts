import { closest, distance } from 'fastest-levenshtein';

/** The known name that `given` is probably a misspelling or the start of. Undefined when none is near. */
export function findClosestName(given: string, known: string[]): string | undefined {
  const simplify = (name: string): string => name.toLowerCase().replace(/[-_.]/g, '');
  const wanted = simplify(given);
  const near = known.filter((name) => {
    const isPart = wanted.length >= 3 && simplify(name).includes(wanted);
    return isPart || distance(wanted, simplify(name)) <= Math.max(wanted.length > 3 ? 2 : 1, wanted.length / 3);
  });
  const best = closest(wanted, near.map(simplify));
  return near.find((name) => simplify(name) === best);
}
