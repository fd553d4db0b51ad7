/** Caches the results of `compute`, by the string that `name` gives for each argument. */
export function memoize<K, V>(compute: (key: K) => V, name: (key: K) => string): (key: K) => V {
  const known = new Map<string, V>();
  return (key) => {
    if (!known.has(name(key))) known.set(name(key), compute(key));
    return known.get(name(key)) as V;
  };
}
