import type { ClusterAlert } from '@dod/cluster';
import type { PrometheusReader } from './prometheus/reader.ts';

/** The alerts that the server's own rules are firing, the latest first. */
export async function listFiringAlerts(prometheus: PrometheusReader): Promise<ClusterAlert[] | undefined> {
  const rules = await prometheus.rules(true);
  return rules
    ?.flatMap(({ query, alerts }) =>
      (alerts ?? [])
        .filter(({ state }) => state === 'firing')
        .map(({ labels, annotations, activeAt }) => ({
          labels,
          annotations: annotations ?? {},
          expression: query,
          startsAt: activeAt ?? undefined,
        })),
    )
    .sort((one, other) => Date.parse(other.startsAt ?? '') - Date.parse(one.startsAt ?? ''));
}
