// What an alert's PromQL says about when the alert is gone.
import type { Labels } from '@dod/alerts';
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from '@dod/runtime';

/** A recording rule hides its range, and this is the usual one. */
const SHORTEST_WINDOW = 5 * MINUTE_MS;
const UNKNOWN_WINDOW = 10 * MINUTE_MS;
/** Rules that look further back, such as forecasts and burn rates, end long before their range has passed. */
const LONGEST_WINDOW = HOUR_MS;

const UNITS: Record<string, number> = {
  ms: 1,
  s: SECOND_MS,
  m: MINUTE_MS,
  h: HOUR_MS,
  d: DAY_MS,
  w: 7 * DAY_MS,
  y: 365 * DAY_MS,
};
const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`/g;

/** How long the expression may stay true after its cause is gone. */
export function getAlertLookbackMs(expression: string | undefined): number {
  if (expression === undefined) return UNKNOWN_WINDOW;
  const ranges = [...expression.replace(STRING, '').matchAll(/\[\s*(\w{1,30})/g)].map(([, range = '']) =>
    [...range.matchAll(/(\d+)(ms|[smhdwy])?/g)].reduce(
      (sum, [, count, unit = 's']) => sum + Number(count) * (UNITS[unit] ?? 0),
      0,
    ),
  );
  return Math.min(LONGEST_WINDOW, Math.max(SHORTEST_WINDOW, ...ranges));
}

/** Labels whose values change when a pod is replaced. */
const OF_ONE_POD = new Set(['instance', 'node', 'uid', 'id', 'name', 'container_id', 'image', 'image_id', 'pod_ip']);
const POD_LABELS = ['pod', 'exported_pod', 'pod_name', 'kubernetes_pod_name', 'k8s_pod_name'];
/** Kubernetes draws the generated parts of a pod's name from these characters. */
const GENERATED_SUFFIX = /(?:-[bcdfghjklmnpqrstvwxz2456789]{6,10})?-[bcdfghjklmnpqrstvwxz2456789]{5}$/;

/** Whether a series of the expression is this alert, or the same alert about a pod that replaced its pod. */
export function isSeriesOfAlert(series: Labels, alert: Labels): boolean {
  const isAboutPod = POD_LABELS.some((name) => name in series);
  return Object.entries(series).every(([name, value]) => {
    const own = alert[name];
    if (own === undefined || own === value) return true;
    if (POD_LABELS.includes(name)) return own.replace(GENERATED_SUFFIX, '') === value.replace(GENERATED_SUFFIX, '');
    return isAboutPod ? OF_ONE_POD.has(name) : name === 'instance' && 'namespace' in series;
  });
}
