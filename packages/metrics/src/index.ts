export { type Breakdown, type Chart, chartSchema, type Unit } from './chart.ts';
export { collectMetricEvidence } from './collect-evidence.ts';
export type { ClusterFacts, MetricEvidence, MetricFinding } from './evidence-source.ts';
export { listFiringAlerts } from './firing-alerts.ts';
export { connectMetricSources, type MetricSources } from './metric-sources.ts';
export { connectPrometheus } from './prometheus/client.ts';
export { createPrometheusReader, type PrometheusReader, type Sample } from './prometheus/reader.ts';
export { type MetricSeries, type Prometheus, parseSampleValue } from './prometheus/types.ts';
export { recordMetricSources, replayMetricSources } from './recording.ts';
