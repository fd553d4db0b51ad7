// Whether a container that was OOM-killed has a leak, or only a limit that is too low.
import type { Exit, Pod } from '@dod/cluster';
import { MINUTE } from '@dod/runtime';
import type { Scene } from '../analyzer.ts';
import type { ContainerCase, Explanation } from '../containers.ts';
import { failingContainers, lastExit } from '../signs/health.ts';
import * as words from '../words/metrics.ts';
import { WATCH_FOR_LEAK } from '../words/oom-killed.ts';
import { sentences } from '../words/text.ts';
import type { Query } from './measure.ts';
import { memoryDuring } from './queries.ts';

/** Growth for less time than this may be a warm-up. */
const SHORTEST_RUN_MS = 10 * MINUTE;
const FEWEST_SAMPLES = 8;
/** Shares of the peak. */
const LEAST_GROWTH_IN_A_QUARTER = 0.04;
const LEVEL_WITHIN = 0.15;

function queryFor(pod: Pod, container: string, exit: Exit | undefined): (Query & { lastedMs: number }) | undefined {
  if (exit?.reason !== 'OOMKilled' || !exit.startedAt || !exit.finishedAt) return undefined;
  const lastedMs = Number(exit.finishedAt) - Number(exit.startedAt);
  const expression = memoryDuring(pod, container, exit.startedAt, exit.finishedAt);
  return lastedMs >= SHORTEST_RUN_MS ? { name: `memory/${pod.name}/${container}`, expression, lastedMs } : undefined;
}

export const memoryQueries = ({ suspects, now }: Scene): Query[] =>
  suspects.flatMap(({ examined }) =>
    examined
      .slice(0, 1)
      .flatMap((pod) =>
        failingContainers(pod, now).flatMap(({ status }) => queryFor(pod, status.name, lastExit(status)) ?? []),
      ),
  );

/** Garbage collection makes a saw of the curve, so the lowest point of each quarter stands for it. */
export function shapeOf(values: number[]): 'leak' | 'level' | undefined {
  if (values.length < FEWEST_SAMPLES) return undefined;
  const peak = Math.max(...values);
  const [first = 0, second = 0, third = 0, fourth = 0] = [0, 1, 2, 3].map(
    (quarter) => Math.min(...values.slice((quarter * values.length) / 4, ((quarter + 1) * values.length) / 4)) / peak,
  );
  if (Math.min(second - first, third - second, fourth - third) >= LEAST_GROWTH_IN_A_QUARTER) return 'leak';
  return Math.min(second, third, fourth) >= 1 - LEVEL_WITHIN ? 'level' : undefined;
}

/** Adds how the container's memory went in the run that was killed, if Prometheus shows that. */
export function withMemoryTrend(explanation: Explanation, { scene, pod, status, exit }: ContainerCase): Explanation {
  const query = queryFor(pod, status.name, exit);
  const [memory] = (query && scene.measured?.of(query.expression)) ?? [];
  const shape = memory && shapeOf(memory.values);
  if (!query || !shape) return explanation;
  const { values, quote } = memory;
  const peak = Math.max(...values);
  const trend =
    shape === 'leak' ? words.leaks(values[0] ?? 0, peak, query.lastedMs) : words.level(peak, query.lastedMs);
  const others = explanation.advice.filter(({ action }) => action !== WATCH_FOR_LEAK);
  return {
    ...explanation,
    rootCause: sentences(explanation.rootCause, trend),
    evidence: [...explanation.evidence, quote],
    advice: shape === 'leak' ? [{ action: words.FIND_LEAK }, ...others] : others,
  };
}
