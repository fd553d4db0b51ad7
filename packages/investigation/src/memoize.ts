/** Caches the results of `compute`, by the string that `name` gives for each argument. */
export function memoize<K, V>(compute: (key: K) => V, name: (key: K) => string): (key: K) => V {
  const known = new Map<string, V>();
  return (key) => {
    const id = name(key);
    if (!known.has(id)) known.set(id, compute(key));
    return known.get(id) as V;
  };
}
