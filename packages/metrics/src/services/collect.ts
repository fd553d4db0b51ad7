// Gathers telemetry in two rounds: every service's totals, and then the pods and traces of the one that is suspected.
import type { ClusterFacts, EvidenceRequest } from '../evidence-source.ts';
import { findPeriod, readComplaint } from './complaint.ts';
import { readRecordedTelemetry } from './recorded-telemetry.ts';
import {
  discoverRequestSources,
  type Reading,
  readLinkSeries,
  readPodSeries,
  readServiceSeries,
} from './request-metrics.ts';
import { findWorkloadService, readResourceSeries } from './resource-metrics.ts';
import type { ServiceNames } from './service-names.ts';
import type { Call, Complaint, ServiceSeries, Telemetry } from './telemetry.ts';

export interface Collected {
  telemetry: Telemetry;
  complaint: Complaint;
  readPods(this: void, service: string): Promise<ServiceSeries[]>;
}

/** The history that is read is this many steps, and at least this many seconds. */
const HISTORY = { steps: 60, seconds: 30 * 60 };

function listClusterCalls(cluster: ClusterFacts | undefined, names: ServiceNames): Call[] {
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
    calls.map((callee): Call => [services.get(keyOf(resource)) ?? '', services.get(keyOf(callee)) ?? callee.name]),
  );
}

/** Undefined when there is nothing to judge, or the alerts are not about services. */
export async function collectTelemetry(request: EvidenceRequest, names: ServiceNames): Promise<Collected | undefined> {
  const { prometheus, namespace, cluster } = request;
  const recorded = readRecordedTelemetry(request.recording);

  const { at, now } = findPeriod(request);
  const metricNames = new Set(await prometheus?.metricNames());
  const discovered = prometheus && (await discoverRequestSources(prometheus, metricNames, names, now));
  const { sources = [], step = 60, window = '' } = discovered ?? {};
  const steps = Math.ceil((now - at + Math.max(HISTORY.steps * step, HISTORY.seconds)) / step);
  const range = { start: now - steps * step, end: now, step };
  const reading = prometheus && { prometheus, names, metricNames, range, window };

  const recordedServices = new Set([
    ...[...recorded.series, ...recorded.spans].map(({ service }) => service),
    ...Object.keys(recorded.logs),
  ]);
  for (const service of recordedServices) names.add(service, undefined);
  if (sources.length + recordedServices.size === 0) return undefined;
  const complaint = readComplaint(request, names);
  if (!complaint) return undefined;

  const live = reading
    ? await Promise.all([
        readServiceSeries(sources, reading),
        readLinkSeries(reading),
        readResourceSeries(reading, namespace, cluster),
      ])
    : [];
  const series = [...recorded.series, ...live.flat()];
  return {
    telemetry: { ...recorded, series, calls: [...recorded.calls, ...listClusterCalls(await cluster, names)] },
    complaint,
    readPods: async (service) => (reading ? readPodSeries(service, sources, reading) : []),
  };
}
