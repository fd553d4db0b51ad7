// What is known of a system's services, whether it was queried or recorded. All times are Unix seconds.
import type { MetricUnit } from '../chart.ts';

export const SERVICE_SIGNALS = ['latency', 'errors', 'traffic', 'cpu', 'memory'] as const;
export type ServiceSignal = (typeof SERVICE_SIGNALS)[number];

export interface ServiceSeries {
  /** Latency is in seconds, errors are a share of the requests, and traffic is in requests a second. */
  signal: ServiceSignal;
  /** Such as `mean` or `p90`. */
  statistic?: string | undefined;
  /** For CPU and memory. A share is of the limit. */
  unit?: 'share' | 'cores' | 'bytes' | undefined;
  service: string;
  pod?: string | undefined;
  version?: string | undefined;
  /** `server`, the default, for requests that the service served, and `client` for those that it made. */
  side?: 'server' | 'client' | undefined;
  /** The one service at the other end of those requests. */
  peer?: string | undefined;
  start: number;
  step: number;
  values: (number | null)[];
  /** It is what a caller saw, with the changes in the callee's own latency taken out. */
  isTransit?: true;
  /** The PromQL that gave it. */
  query?: string | undefined;
}

export function getSeriesUnit({ signal, unit }: ServiceSeries): MetricUnit {
  if (signal === 'errors' || unit === 'share') return 'ratio';
  return signal === 'latency' ? 'seconds' : signal === 'traffic' ? 'per_second' : unit === 'bytes' ? 'bytes' : 'number';
}

export interface Span {
  traceId: string;
  id: string;
  parentId: string | undefined;
  service: string;
  name: string;
  start: number;
  duration: number;
  isClient: boolean;
  failed: boolean;
}

export type CallGraphEdge = [caller: string, callee: string];

export interface Telemetry {
  series: ServiceSeries[];
  calls: CallGraphEdge[];
  spans: Span[];
  /** For each service, lines as `kubectl logs --timestamps` prints them. */
  logs: Record<string, string>;
}

/** What the alert says of the trouble. */
export interface ReportedSymptom {
  service: string | undefined;
  signal: 'latency' | 'errors' | undefined;
  /** When the first alert began, and when the latest did. */
  at: number;
  latestAt: number;
  now: number;
}

/** An alert waits for its rate's window and its `for`, so the trouble may be this many seconds older. */
export const MAX_ONSET_TO_ALERT_SECONDS = 20 * 60;
