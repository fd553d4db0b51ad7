import type { MetricDiagnosisSettings } from '@dod/config';
import type { Redact } from '@dod/observations';
import { connectPrometheus } from './prometheus/client.ts';
import type { PrometheusClient } from './prometheus/types.ts';

/** Where an investigation reads metrics and traces: live servers, or a recording. */
export interface MetricSources {
  prometheus: PrometheusClient | undefined;
  /** Absent in a replay that has no configuration. A replay has no addresses either way. */
  settings?: MetricDiagnosisSettings | undefined;
  redact: Redact;
  /** The recording that is replayed, as it was read. */
  recording?: Record<string, unknown>;
  /** Adds a key to the recording that is being made. The value must be redacted. */
  record?: (key: string, value: unknown) => void;
}

/** Keep the result for as long as the settings hold, since it caches the server's rules and metric names. */
export const connectMetricSources = (settings: MetricDiagnosisSettings, redact: Redact): MetricSources | undefined =>
  settings.prometheus && { prometheus: connectPrometheus(settings.prometheus, redact), settings, redact };
