// Gathers telemetry in two rounds: every service's totals, and then the pods and traces of the one that is suspected.
import type { RequestMetricQueryConfig } from '@dod/config';
import { combineSignalWithTimeout, errorMessage, groupBy, raceWithAbort, SECOND_MS, type Text } from '@dod/runtime';
import type { ClusterFacts, MetricEvidenceRequest } from '../evidence-source.ts';
import { traceStoreFailedMessage } from './messages.ts';
import { parseOtlpSpans, toOtlpJson } from './otlp-spans.ts';
import { readRecordedTelemetry } from './recorded-telemetry.ts';
import { findIncidentPeriod, parseReportedSymptom } from './reported-symptom.ts';
import {
  discoverRequestMetricSources,
  readPodRequestSeries,
  readServiceCallLatencies,
  readServiceSeries,
  type SeriesReadContext,
} from './request-metrics.ts';
import { findWorkloadService, readResourceSeries } from './resource-metrics.ts';
import { sampleTraces } from './sample-traces.ts';
import type { ServiceNameRegistry } from './service-names.ts';
import type { CallGraphEdge, ReportedSymptom, ServiceSeries, Span, Telemetry } from './telemetry-types.ts';

export interface CollectedTelemetry {
  telemetry: Telemetry;
  complaint: ReportedSymptom;
  readPods(this: void, service: string): Promise<ServiceSeries[]>;
}

const HISTORY_SECONDS = 30 * 60;
const TRACE_BUDGET_MS = 2 * SECOND_MS;
/** Traces are sampled between these times, in seconds from the onset. A store gives only the latest of a period. */
const TRACE_PERIODS = [-1800, -600, -60];

async function readConfigured(
  queries: RequestMetricQueryConfig[],
  reading: SeriesReadContext,
): Promise<ServiceSeries[]> {
  const { prometheus, names, range } = reading;
  const read = async ({ query, ...measure }: RequestMetricQueryConfig): Promise<ServiceSeries[]> =>
    ((await prometheus.range(`configured ${measure.signal}`, query, range)) ?? []).flatMap(
      ({ labels: { service, namespace, peer, pod, version }, start, step, values }) => {
        if (!service) return [];
        const ends = { service: names.add(service, namespace), peer: peer && names.resolveAddress(peer, namespace) };
        return { ...measure, ...ends, pod, version, start, step, values, query };
      },
    );
  return (await Promise.all(queries.map(read))).flat();
}

function listClusterCalls(cluster: ClusterFacts | undefined, names: ServiceNameRegistry): CallGraphEdge[] {
  const keyOf = ({ namespace, name }: { namespace?: string | undefined; name: string }): string =>
    `${namespace}/${name}`;
  const workloads = cluster?.workloads ?? [];
  const services = new Map(
    workloads.map((one) => [
      keyOf(one.resource),
      findWorkloadService(one, names) ?? names.add(one.resource.name, one.resource.namespace),
    ]),
  );
  return workloads.flatMap(({ resource, calls }) =>
    calls.map(
      (callee): CallGraphEdge => [services.get(keyOf(resource)) ?? '', services.get(keyOf(callee)) ?? callee.name],
    ),
  );
}

/** Undefined when there is nothing to judge, or the alerts are not about services. */
export async function collectTelemetry(
  request: MetricEvidenceRequest,
  names: ServiceNameRegistry,
): Promise<CollectedTelemetry | undefined> {
  const { prometheus, namespace, cluster, settings } = request;
  const { requestQueries, ...recorded } = readRecordedTelemetry(request.recording);
  const queries = requestQueries ?? settings?.prometheus?.request_queries ?? [];
  if (queries.length > 0) request.record?.('requestQueries', queries);

  const { at, now } = findIncidentPeriod(request);
  const metricNames = new Set(await prometheus?.metricNames());
  const discovered = prometheus && (await discoverRequestMetricSources(prometheus, metricNames, names, now));
  const { sources = [], step = 60, window = '' } = discovered ?? {};
  const steps = Math.ceil((now - at + HISTORY_SECONDS) / step);
  const range = { start: now - steps * step, end: now, step };
  const reading = prometheus && { prometheus, names, metricNames, range, window };
  const configured = reading ? await readConfigured(queries, reading) : [];

  const recordedServices = new Set([
    ...[...recorded.series, ...recorded.spans].map(({ service }) => service),
    ...Object.keys(recorded.logs),
  ]);
  for (const service of recordedServices) names.add(service, undefined);
  if (sources.length + configured.length + recordedServices.size === 0) return undefined;
  const complaint = parseReportedSymptom(request, names);
  if (!complaint) return undefined;

  const live = reading
    ? await Promise.all([
        readServiceSeries(sources, reading),
        readServiceCallLatencies(reading),
        readResourceSeries(reading, namespace, cluster),
      ])
    : [];
  // What a team has configured replaces what was discovered.
  const keyOf = ({ service, signal, side = 'server' }: ServiceSeries): string => `${service} ${signal} ${side}`;
  const replaced = new Set(configured.map(keyOf));
  const series = [...recorded.series, ...configured, ...live.flat().filter((one) => !replaced.has(keyOf(one)))];
  return {
    telemetry: { ...recorded, series, calls: [...recorded.calls, ...listClusterCalls(await cluster, names)] },
    complaint,
    readPods: async (service) => (reading ? readPodRequestSeries(service, sources, reading) : []),
  };
}

/** Traces that pass through a service, from before the onset and after it. */
export async function collectTraces(
  { settings, signal: budget, redact, record }: MetricEvidenceRequest,
  service: string | undefined,
  { onset, now }: { onset: number; now: number },
): Promise<{ spans: Span[]; limitations: Text[] }> {
  const store = settings?.prometheus?.trace_store;
  if (!store || !service) return { spans: [], limitations: [] };
  const times = [...TRACE_PERIODS.map((offset) => onset + offset), onset + (now - onset) / 2, now];
  const periods = times.slice(1).map((end, index): [number, number] => [times[index] ?? end, end]);
  const signal = combineSignalWithTimeout(budget, TRACE_BUDGET_MS);
  try {
    const found = await raceWithAbort(sampleTraces(store, service, periods, signal), signal);
    const redacted = new Map([...new Set(found.map(({ name }) => name))].map((name) => [name, redact(name)]));
    const spans = found.map((span) => ({ ...span, name: redacted.get(span.name) ?? '' }));
    const written = toOtlpJson(groupBy(spans, (span) => span.service));
    record?.('traces', written);
    // They are read back, so that a replay sees the very same times.
    return { spans: parseOtlpSpans(written), limitations: [] };
  } catch (error) {
    const reason = signal.aborted ? undefined : redact(errorMessage(error));
    return { spans: [], limitations: [traceStoreFailedMessage(store.type, reason)] };
  }
}
