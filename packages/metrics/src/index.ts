export { hasLostAlertTarget } from './alerts/scraped-targets.ts';
export { type Chart, chartSchema, type LabelBreakdown, type MetricUnit } from './chart.ts';
export { collectMetricEvidence } from './collect-evidence.ts';
export {
  type CurrentValue,
  type CurrentValues,
  readRequestValues,
  readResourceUsage,
  type UsageScope,
} from './current-values.ts';
export type { ClusterFacts, MetricEvidence, MetricFinding, WorkloadFacts } from './evidence-source.ts';
export { listFiringAlerts } from './firing-alerts.ts';
export { describeBreakdown, describeChart } from './messages/charts.ts';
export { connectMetricSources, type MetricSources } from './metric-sources.ts';
export { connectPrometheus } from './prometheus/client.ts';
export { MAX_SERIES_PER_QUERY } from './prometheus/limits.ts';
export { createPrometheusReader, type InstantSample, type PrometheusReader } from './prometheus/reader.ts';
export { type PrometheusClient, parseSampleValue, type RawMetricSeries } from './prometheus/types.ts';
export { recordMetricSources, replayMetricSources } from './record-and-replay.ts';
