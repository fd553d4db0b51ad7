import type { Backfill, Curve } from '../../lab/backfilled-prometheus.ts';

/** An alerting rule, the history that makes it fire, and what its finding must say. */
export interface AlertCase extends Backfill {
  alert: string;
  expr: string;
  labels?: Record<string, string>;
  records?: { record: string; expr: string; labels?: Record<string, string> }[];
  cause: string;
  says: RegExp[];
  never?: RegExp;
}

/** Unix seconds. */
export const NOW = Math.floor(Date.now() / 1000);
export const GIB = 2 ** 30;

export const flat =
  (value: number): Curve =>
  () =>
    value;

/** Changes so many minutes ago. */
export const step =
  (before: number | undefined, after: number | undefined, minutes = 20): Curve =>
  (at) =>
    at < -minutes ? before : after;

export const ramp =
  (now: number, perHour: number): Curve =>
  (at) =>
    now + (perHour * at) / 60;

let seed = 1;
/** Varies by up to 8% either way, alike in every run. */
export function noisy(curve: Curve): Curve {
  return (at) => {
    seed = (seed * 16_807) % 2_147_483_647;
    const value = curve(at);
    return value && value * (0.92 + (0.16 * seed) / 2_147_483_647);
  };
}

/** A series for each combination of label values. */
export function eachOf(
  name: string,
  labels: Record<string, string[]>,
  toCurve: (own: Record<string, string>) => Curve,
): Record<string, Curve> {
  const combinations = Object.entries(labels).reduce<Record<string, string>[]>(
    (all, [label, values]) => all.flatMap((own) => values.map((value) => ({ ...own, [label]: value }))),
    [{}],
  );
  const write = (own: Record<string, string>) =>
    Object.entries(own).map(([label, value]) => `${label}=${JSON.stringify(value)}`);
  return Object.fromEntries(combinations.map((own) => [`${name}{${write(own).join(',')}}`, toCurve(own)]));
}
