import { type ClusterConfig, findPrometheusConfig, type PrometheusConfig } from './clusters.ts';
import type { Config } from './schema.ts';

/** What a diagnosis from metrics and traces takes from the configuration. */
export interface MetricSettings {
  prometheus: PrometheusConfig | undefined;
  grafana: Config['grafana'];
}

export const findMetricSettings = (config: Config, cluster: ClusterConfig | undefined): MetricSettings => ({
  prometheus: findPrometheusConfig(config, cluster),
  grafana: config.grafana,
});
