/** Compares parsed JSON, but for one key at the top. Node's own deep comparison takes longer than the work that this saves. */
export function isSameJson(one: unknown, other: unknown, ignoredKey?: string): boolean {
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return one === other;
  if (Array.isArray(one))
    return Array.isArray(other) && one.length === other.length && one.every((item, at) => isSameJson(item, other[at]));
  const [left, right] = [one as Record<string, unknown>, other as Record<string, unknown>];
  for (const key in left) if (key !== ignoredKey && !isSameJson(left[key], right[key])) return false;
  for (const key in right) if (key !== ignoredKey && !(key in left)) return false;
  return true;
}
