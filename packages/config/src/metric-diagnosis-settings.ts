import { type ClusterConfig, findPrometheusConfig, type PrometheusConfig } from './clusters.ts';
import type { Config } from './schema.ts';

/** What a diagnosis from metrics and traces takes from the configuration. */
export interface MetricDiagnosisSettings {
  prometheus: PrometheusConfig | undefined;
  grafana: Config['grafana'];
  checks: Config['metric_checks'];
}

export const findMetricDiagnosisSettings = (
  config: Config,
  cluster: ClusterConfig | undefined,
): MetricDiagnosisSettings => ({
  prometheus: findPrometheusConfig(config, cluster),
  grafana: config.grafana,
  checks: config.metric_checks,
});
