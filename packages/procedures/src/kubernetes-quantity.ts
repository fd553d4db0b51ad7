const POWERS = 'KMGTPE';
const FRACTIONS: Record<string, number> = { n: 1e-9, u: 1e-6, m: 1e-3 };

/** A Kubernetes quantity, such as `512Mi` or `250m`, in bytes or cores. */
export function parseQuantity(text: string): number {
  const [, amount, prefix, binary] = /^(.*?)(?:([numkKMGTPE])(i?))?$/.exec(text) ?? [];
  if (!prefix) return Number(amount);
  return Number(amount) * (FRACTIONS[prefix] ?? (binary ? 1024 : 1000) ** (POWERS.indexOf(prefix.toUpperCase()) + 1));
}
