// The PromQL of an investigation, over the metrics that every kubelet exports.
import type { Pod } from '@dod/cluster';

export const RATE_WINDOW_MINUTES = 5;
const MEMORY_STEPS = 60;

/** A JSON string is a PromQL string too, so no value can end its own quotes. */
const matchers = (labels: Record<string, string | undefined>): string[] =>
  Object.entries(labels).flatMap(([name, value]) => (value === undefined ? [] : `${name}=${JSON.stringify(value)}`));

/** Two jobs may scrape one kubelet, so series are merged with `max`, which does not count them twice. */
function containerRate(metric: string, namespace: string | undefined): string {
  const selector = [...matchers({ namespace }), 'container!=""'].join(',');
  return `max by (namespace, pod, container) (rate(${metric}{${selector}}[${RATE_WINDOW_MINUTES}m]))`;
}

const throttledShare = (namespace: string | undefined): string =>
  `${containerRate('container_cpu_cfs_throttled_periods_total', namespace)} / ${containerRate('container_cpu_cfs_periods_total', namespace)} > 0.5`;

/** For each container that is throttled most of the time: the share of its periods that are, and the cores that it uses. */
export const buildThrottlingQueries = (namespace: string | undefined): Record<'share' | 'cores', string> => ({
  share: throttledShare(namespace),
  cores: `${containerRate('container_cpu_usage_seconds_total', namespace)} and (${throttledShare(namespace)})`,
});

/** For each claim that is low on room: the shares of its bytes and inodes that are free, and the seconds until it is full. */
export function buildVolumeQueries(namespace: string | undefined): Record<'bytes' | 'inodes' | 'secondsLeft', string> {
  const stat = (name: string): string => `kubelet_volume_stats_${name}{${matchers({ namespace }).join(',')}}`;
  const byClaim = (expression: string): string => `min by (namespace, persistentvolumeclaim) (${expression})`;
  const bytes = `${byClaim(`${stat('available_bytes')} / ${stat('capacity_bytes')}`)} < 0.15`;
  return {
    bytes,
    inodes: `${byClaim(`${stat('inodes_free')} / ${stat('inodes')}`)} < 0.03`,
    secondsLeft: `${byClaim(`${stat('available_bytes')} / -(deriv(${stat('available_bytes')}[6h]) < 0)`)} and (${bytes})`,
  };
}

/** A container's working set through one run. */
export function buildMemoryQuery({ namespace, name }: Pod, container: string, from: Date, to: Date): string {
  const step = Math.max(1, Math.floor((Number(to) - Number(from)) / 1000 / MEMORY_STEPS));
  const selector = matchers({ namespace, pod: name, container }).join(',');
  // A bare selector would carry the last samples of the run before into this one.
  const latest = `max(last_over_time(container_memory_working_set_bytes{${selector}}[${step}s]))`;
  return `${latest}[${step * (MEMORY_STEPS - 1)}s:${step}s] @ ${Math.floor(Number(to) / 1000)}`;
}
