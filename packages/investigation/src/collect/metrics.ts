import type { MetricEvidence, PrometheusReader } from '@dod/metrics';
import type { Analyzer, ClusterSnapshot, MetricResults } from '../types/index.ts';

const MAX_QUERIES = 20;

/** Runs the analyzers' queries, and joins their answers to what metrics and traces showed by themselves. */
export async function runAnalyzerMetricQueries(
  prometheus: PrometheusReader | undefined,
  collecting: Promise<Required<MetricEvidence>>,
  snapshot: ClusterSnapshot,
  analyzers: Analyzer[],
): Promise<MetricResults> {
  // The analyzers ask about pods and their volumes, which is wasted work for Prometheus when none are known.
  const asking = snapshot.allWorkloads.length > 0 ? analyzers : [];
  const wanted = asking.flatMap((analyzer) => analyzer.metricQueries?.(snapshot) ?? []);
  const queries = [...new Map(wanted.map(({ name, expression }) => [expression, name]))].slice(0, MAX_QUERIES);
  const [evidence, ...answers] = await Promise.all([
    collecting,
    ...queries.map(async ([expression, name]) => [expression, await prometheus?.instant(name, expression)] as const),
  ]);
  const byExpression = new Map(answers);
  return {
    ...evidence,
    of: (expression) => byExpression.get(expression) ?? [],
    limitations: [...(prometheus?.listLimitations() ?? []), ...evidence.limitations],
  };
}
