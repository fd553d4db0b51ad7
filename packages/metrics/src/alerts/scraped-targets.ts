// An alert also ends when its metric stops arriving, which is no recovery.
import type { Labels } from '@dod/cluster';
import { SECOND_MS } from '@dod/runtime';
import { type PrometheusClient, parseSampleValue } from '../prometheus/types.ts';

const TARGET_LABELS = ['cluster', 'job', 'namespace', 'service'];

/** A pod's address is left out, since another pod may have taken over its work. */
function buildUpQuery(labels: Labels): string {
  const matchers = [...TARGET_LABELS, ...(labels.pod ? [] : ['instance'])].flatMap((name) =>
    labels[name] ? `${name}=${JSON.stringify(labels[name])}` : [],
  );
  return `max(up{${matchers.join(', ')}})`;
}

/** Whether Prometheus scraped a target with this alert's labels when it began, and now scrapes none. It rejects if Prometheus fails. */
export async function hasLostAlertTarget(
  prometheus: PrometheusClient,
  { labels, startsAt }: { labels: Labels; startsAt: Date },
  signal: AbortSignal,
): Promise<boolean> {
  const [wasUp, isUp] = await Promise.all(
    [startsAt.getTime() / SECOND_MS, undefined].map(async (at) => {
      const [series] = (await prometheus.query(buildUpQuery(labels), signal, at)) ?? [];
      return parseSampleValue(series?.samples[0]?.[1]) === 1;
    }),
  );
  return Boolean(wasUp && !isUp);
}
