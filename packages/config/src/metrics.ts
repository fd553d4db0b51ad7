import { type ClusterConfig, findPrometheusConfig, type PrometheusConfig } from './clusters.ts';
import type { Config } from './schema.ts';

/** What a diagnosis from metrics and traces takes from the configuration. */
export interface MetricSettings {
  prometheus: PrometheusConfig | undefined;
  grafana: Config['grafana'];
  checks: Config['metric_checks'];
}

export const findMetricSettings = (config: Config, cluster: ClusterConfig | undefined): MetricSettings => ({
  prometheus: findPrometheusConfig(config, cluster),
  grafana: config.grafana,
  checks: config.metric_checks,
});
