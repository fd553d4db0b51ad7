// Whether a container that was OOM-killed has a leak, or only a limit that is too low.

import type { ContainerExit, Pod } from '@dod/cluster';
import { joinSentences, MINUTE_MS } from '@dod/runtime';
import { getLastExit, listFailingContainers } from '../../checks/pod-health.ts';
import * as messages from '../../messages/resource-usage.ts';
import { WATCH_FOR_LEAK_ADVICE } from '../../messages/running-failures.ts';
import type { ClusterSnapshot, HypothesisWithoutResource, MetricQuery } from '../../types/index.ts';
import type { FailingContainerContext } from '../analyze-each.ts';
import { buildMemoryQuery } from './kubelet-promql.ts';

/** Growth for less time than this may be a warm-up. */
const MIN_RUN_MS = 10 * MINUTE_MS;
const MIN_SAMPLES = 8;
/** Shares of the peak. */
const MIN_GROWTH_PER_QUARTER = 0.04;
const LEVEL_WITHIN = 0.15;

function buildRunQuery(
  pod: Pod,
  container: string,
  exit: ContainerExit | undefined,
): (MetricQuery & { lastedMs: number }) | undefined {
  if (exit?.reason !== 'OOMKilled' || !exit.startedAt || !exit.finishedAt) return undefined;
  const lastedMs = Number(exit.finishedAt) - Number(exit.startedAt);
  const expression = buildMemoryQuery(pod, container, exit.startedAt, exit.finishedAt);
  return lastedMs >= MIN_RUN_MS ? { name: `memory/${pod.name}/${container}`, expression, lastedMs } : undefined;
}

export const buildMemoryTrendQueries = ({ candidates, now }: ClusterSnapshot): MetricQuery[] =>
  candidates.flatMap(({ examined }) =>
    examined
      .slice(0, 1)
      .flatMap((pod) =>
        listFailingContainers(pod, now).flatMap(
          ({ status }) => buildRunQuery(pod, status.name, getLastExit(status)) ?? [],
        ),
      ),
  );

/** Garbage collection makes the curve a sawtooth, so only the lowest point of each quarter is compared. */
export function classifyMemoryTrend(values: number[]): 'leak' | 'level' | undefined {
  if (values.length < MIN_SAMPLES) return undefined;
  const peak = Math.max(...values);
  const [first = 0, second = 0, third = 0, fourth = 0] = [0, 1, 2, 3].map(
    (quarter) => Math.min(...values.slice((quarter * values.length) / 4, ((quarter + 1) * values.length) / 4)) / peak,
  );
  if (Math.min(second - first, third - second, fourth - third) >= MIN_GROWTH_PER_QUARTER) return 'leak';
  return Math.min(second, third, fourth) >= 1 - LEVEL_WITHIN ? 'level' : undefined;
}

/** Adds how the container's memory went in the run that was killed, if Prometheus shows that. */
export function addMemoryTrend(
  explanation: HypothesisWithoutResource,
  { snapshot, pod, status, exit }: FailingContainerContext,
): HypothesisWithoutResource {
  const query = buildRunQuery(pod, status.name, exit);
  const [memory] = (query && snapshot.metrics?.of(query.expression)) ?? [];
  const shape = memory && classifyMemoryTrend(memory.values);
  if (!query || !shape) return explanation;
  const { values, quote } = memory;
  const peak = Math.max(...values);
  const trend =
    shape === 'leak'
      ? messages.memoryLeaksMessage(values[0] ?? 0, peak, query.lastedMs)
      : messages.memoryStayedFlatMessage(peak, query.lastedMs);
  const others = explanation.advice.filter(({ action }) => action !== WATCH_FOR_LEAK_ADVICE);
  return {
    ...explanation,
    rootCause: joinSentences(explanation.rootCause, trend),
    evidence: [...explanation.evidence, quote],
    advice: shape === 'leak' ? [{ action: messages.FIND_MEMORY_LEAK_ADVICE }, ...others] : others,
  };
}
