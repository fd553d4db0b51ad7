// Reads each pod's CPU and memory: from cAdvisor if it is scraped, and otherwise from the programs' own metrics.
import type { Labels } from '@dod/cluster';
import type { ClusterFacts, WorkloadFacts } from '../evidence-source.ts';
import { NAMESPACE_LABEL_NAMES, POD_LABEL_NAMES, SERVICE_LABEL_NAMES } from './metric-conventions.ts';
import type { SeriesReadContext } from './request-metrics.ts';
import { pickFirstLabelValue, type ServiceNameRegistry } from './service-names.ts';
import type { ServiceSeries } from './telemetry-types.ts';

const RESOURCES = [
  { signal: 'cpu', unit: 'cores', container: 'container_cpu_usage_seconds_total', own: 'process_cpu_seconds_total' },
  {
    signal: 'memory',
    unit: 'bytes',
    container: 'container_memory_working_set_bytes',
    own: 'process_resident_memory_bytes',
  },
] as const;
const LIMITS = 'kube_pod_container_resource_limits';
/** What a Deployment, a DaemonSet and a StatefulSet add to their own name to name a pod. */
const POD_SUFFIXES = [/-[a-z\d]{6,10}-[a-z\d]{5}$/, /-[a-z\d]{5}$/, /-\d+$/];

/** The name under which metrics know a workload, which may be that of its Service. */
export const findWorkloadService = (
  { resource, services }: WorkloadFacts,
  names: ServiceNameRegistry,
): string | undefined => [resource.name, ...services].map((name) => names.find(name, resource.namespace)).find(Boolean);

export const findPodService = (
  pod: string,
  namespace: string | undefined,
  names: ServiceNameRegistry,
): string | undefined => POD_SUFFIXES.map((suffix) => names.find(pod.replace(suffix, ''), namespace)).find(Boolean);

export async function readResourceSeries(
  { prometheus, names, metricNames, range, window }: SeriesReadContext,
  namespace: string | undefined,
  cluster: Promise<ClusterFacts | undefined>,
): Promise<ServiceSeries[]> {
  const inNamespace = namespace ? `, namespace=${JSON.stringify(namespace)}` : '';
  const podKey = (labels: Labels): string => `${labels.namespace}/${labels.pod}`;

  async function read({ signal, unit, container, own }: (typeof RESOURCES)[number]): Promise<ServiceSeries[]> {
    const isContainer = metricNames.has(container);
    if (!isContainer && !metricNames.has(own)) return [];
    const selector = isContainer ? `${container}{container!="", container!="POD"${inNamespace}}` : own;
    // cAdvisor refreshes its counters more slowly than it may be scraped.
    const used = signal === 'cpu' ? `rate(${selector}[${isContainer && window === '30s' ? '1m' : window}])` : selector;
    const by = isContainer
      ? ['namespace', 'pod']
      : [...SERVICE_LABEL_NAMES, ...NAMESPACE_LABEL_NAMES, ...POD_LABEL_NAMES];
    const query = `sum by (${by.join(', ')}) (${used})`;
    const limitQuery = `sum by (namespace, pod) (max by (namespace, pod, container) (${LIMITS}{resource="${signal}"${inNamespace}}))`;
    const [found, limits] = await Promise.all([
      prometheus.range(`${signal} of pods`, query, range),
      metricNames.has(LIMITS) ? prometheus.instant(`${signal} limits`, limitQuery, range.end) : undefined,
    ]);
    const limitOf = new Map(limits?.map(({ labels, value }) => [podKey(labels), value]));
    const owners = new Map(
      (await cluster)?.workloads.flatMap((workload) =>
        workload.pods.map((pod) => [`${workload.resource.namespace}/${pod}`, findWorkloadService(workload, names)]),
      ),
    );
    return (found ?? []).flatMap(({ labels, start, step, values }): ServiceSeries | [] => {
      const [pod, place] = [
        pickFirstLabelValue(labels, POD_LABEL_NAMES),
        pickFirstLabelValue(labels, NAMESPACE_LABEL_NAMES),
      ];
      const service =
        SERVICE_LABEL_NAMES.map((label) => names.find(labels[label] ?? '', place)).find(Boolean) ??
        owners.get(podKey(labels)) ??
        findPodService(pod ?? '', place, names);
      if (!service) return [];
      const series = { signal, unit, service, pod, start, step, values, query };
      const limit = limitOf.get(podKey(labels));
      if (!limit) return series;
      const shares = values.map((value) => (value === null ? null : value / limit));
      return { ...series, unit: 'share', values: shares, query: `${query} / ${limitQuery}` };
    });
  }

  return (await Promise.all(RESOURCES.map(read))).flat();
}
