// Reads how much CPU, memory and disk is in use now, and how services are serving.
import type { Labels } from '@dod/cluster';
import type { MetricUnit } from './chart.ts';
import type { PrometheusReader } from './prometheus/reader.ts';
import { discoverRequestMetricSources, readServiceSeries } from './services/request-metrics.ts';
import { createServiceNameRegistry } from './services/service-names.ts';

export interface UsageScope {
  namespace?: string | undefined;
  node?: string | undefined;
  /** The pods of a workload, and the claims that they mount. */
  pods?: string[] | undefined;
  claims?: string[] | undefined;
}

export type UsageBreakdown = 'Pod' | 'Node' | 'Namespace';

export interface CurrentValue {
  /** Empty for the total. */
  name: string;
  value: number;
  capacity?: number | undefined;
}

export interface CurrentValues {
  unit: MetricUnit | 'cores';
  /** What the values are of. Hosts and volumes have a capacity, and pods have limits. */
  of: 'hosts' | 'filesystems' | 'volumes' | 'pods' | 'services';
  total?: CurrentValue | undefined;
  rows: CurrentValue[];
  queries: string[];
}

type Resource = 'cpu' | 'memory' | 'disk';

const WINDOW = '5m';
const LIMITS = 'kube_pod_container_resource_limits';
const REAL_FILESYSTEMS = '{fstype!~"tmpfs|overlay|squashfs|ramfs|nsfs|fuse.*"}';
const filesystemBytes = (what: string): string =>
  `max by (instance, node, device) (node_filesystem_${what}_bytes${REAL_FILESYSTEMS})`;

/** From node_exporter. What is used is the capacity less what is free. */
const HOST_METRICS: Record<Resource, { needs: string; capacity: string; free: string }> = {
  cpu: {
    needs: 'node_cpu_seconds_total',
    capacity: 'count by (instance, node) (node_cpu_seconds_total{mode="idle"})',
    free: `sum by (instance, node) (rate(node_cpu_seconds_total{mode="idle"}[${WINDOW}]))`,
  },
  memory: {
    needs: 'node_memory_MemAvailable_bytes',
    capacity: 'max by (instance, node) (node_memory_MemTotal_bytes)',
    free: 'max by (instance, node) (node_memory_MemAvailable_bytes)',
  },
  disk: { needs: 'node_filesystem_avail_bytes', capacity: filesystemBytes('size'), free: filesystemBytes('avail') },
};
const CONTAINER_METRICS: Record<Resource, string> = {
  cpu: 'container_cpu_usage_seconds_total',
  memory: 'container_memory_working_set_bytes',
  disk: 'container_fs_usage_bytes',
};

const toKey = (labels: Labels): string => JSON.stringify(labels, Object.keys(labels).sort());
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const matchAny = (label: string, names: string[]): string =>
  `${label}=~${JSON.stringify(names.map((name) => name.replaceAll('.', '\\.')).join('|'))}`;
const matchOne = (label: string, name: string | undefined): string[] =>
  name ? [`${label}=${JSON.stringify(name)}`] : [];

async function readHosts(
  { instant }: PrometheusReader,
  resource: Resource,
  node: string | undefined,
): Promise<Omit<CurrentValues, 'unit'>> {
  const { capacity, free } = HOST_METRICS[resource];
  const [sizes = [], frees = [], hosts = []] = await Promise.all([
    instant(`${resource} of hosts`, capacity),
    instant(`free ${resource} of hosts`, free),
    instant('names of hosts', 'max by (instance, nodename) (node_uname_info)'),
  ]);
  const hostNames = new Map(hosts.map(({ labels }) => [labels.instance, labels.nodename]));
  const freeByKey = new Map(frees.map(({ labels, value }) => [toKey(labels), value]));
  const rows = sizes.flatMap(({ labels, value }) => {
    const host = labels.node ?? hostNames.get(labels.instance) ?? labels.instance?.replace(/:\d+$/, '') ?? '';
    const unused = freeByKey.get(toKey(labels));
    if (unused === undefined || (node && host !== node)) return [];
    return {
      name: [host, labels.device].filter(Boolean).join(' '),
      value: Math.max(0, value - unused),
      capacity: value,
    };
  });
  const total = { name: '', value: sum(rows.map((row) => row.value)), capacity: sum(rows.map((row) => row.capacity)) };
  return { of: resource === 'disk' ? 'filesystems' : 'hosts', total, rows, queries: [capacity, free] };
}

async function readVolumes(
  { instant }: PrometheusReader,
  { namespace, claims }: UsageScope,
): Promise<Omit<CurrentValues, 'unit'>> {
  const matchers = [
    ...matchOne('namespace', namespace),
    ...(claims ? [matchAny('persistentvolumeclaim', claims)] : []),
  ];
  const queries = ['used', 'capacity'].map(
    (what) => `max by (namespace, persistentvolumeclaim) (kubelet_volume_stats_${what}_bytes{${matchers.join(', ')}})`,
  );
  const [used = [], sizes = []] = await Promise.all(queries.map((query) => instant('volumes', query)));
  const sizeByKey = new Map(sizes.map(({ labels, value }) => [toKey(labels), value]));
  const rows = used.map(({ labels, value }) => ({
    name: `${labels.namespace}/${labels.persistentvolumeclaim}`,
    value,
    capacity: sizeByKey.get(toKey(labels)),
  }));
  return { of: 'volumes', rows, queries };
}

async function readContainers(
  { instant }: PrometheusReader,
  resource: Resource,
  { namespace, node, pods }: UsageScope,
  { breakdown = 'Pod', limit, isAscending }: UsageRanking,
): Promise<Omit<CurrentValues, 'unit'>> {
  const matchers = [...matchOne('namespace', namespace), ...(pods ? [matchAny('pod', pods)] : matchOne('node', node))];
  const series = `${CONTAINER_METRICS[resource]}{${['container!=""', 'container!="POD"', ...matchers].join(', ')}}`;
  // A container that two jobs scrape must count once.
  const used = `max by (namespace, pod, container, node) (${resource === 'cpu' ? `rate(${series}[${WINDOW}])` : series})`;
  const by = { Pod: ['namespace', 'pod'], Node: ['node'], Namespace: ['namespace'] }[breakdown];
  const queries = [
    `sum(${used})`,
    `${isAscending ? 'bottomk' : 'topk'}(${limit}, sum by (${by.join(', ')}) (${used}))`,
  ];
  const [totals, ranked = []] = await Promise.all(queries.map((query) => instant(`${resource} of containers`, query)));
  const shown = matchAny(
    'pod',
    ranked.flatMap(({ labels }) => labels.pod ?? []),
  );
  const limitQuery = `sum by (namespace, pod) (max by (namespace, pod, container) (${LIMITS}{resource="${resource}", ${shown}}))`;
  const limits = breakdown === 'Pod' && ranked.length > 0 ? await instant(`${resource} limits`, limitQuery) : [];
  const limitByKey = new Map(limits?.map(({ labels, value }) => [toKey(labels), value]));
  const rows = ranked
    .map(({ labels, value }) => ({
      name: by.map((label) => labels[label] ?? '').join('/'),
      value,
      capacity: limitByKey.get(toKey(labels)),
    }))
    .filter(({ name }) => name !== '');
  return { of: 'pods', total: totals?.[0] && { name: '', value: totals[0].value }, rows, queries };
}

export interface UsageRanking {
  breakdown: UsageBreakdown | undefined;
  limit: number;
  isAscending: boolean;
}

/** Hosts stand for the cluster or a node, and containers for anything smaller. Undefined when nothing measures it. */
export async function readResourceUsage(
  reader: PrometheusReader,
  resource: Resource,
  scope: UsageScope,
  ranking: UsageRanking,
): Promise<CurrentValues | undefined> {
  const known = new Set(await reader.metricNames());
  const { breakdown } = ranking;
  const isOfHosts = !scope.namespace && (breakdown === undefined || breakdown === 'Node');
  const hasVolumes = resource === 'disk' && breakdown === undefined && !scope.node && scope.claims?.length !== 0;
  const readers = [
    isOfHosts && known.has(HOST_METRICS[resource].needs) && (() => readHosts(reader, resource, scope.node)),
    hasVolumes && known.has('kubelet_volume_stats_used_bytes') && (() => readVolumes(reader, scope)),
    known.has(CONTAINER_METRICS[resource]) && (() => readContainers(reader, resource, scope, ranking)),
  ];
  for (const read of readers) {
    const found = read && (await read());
    if (found && found.rows.length > 0) return { ...found, unit: resource === 'cpu' ? 'cores' : 'bytes' };
  }
  return undefined;
}

const REQUEST_UNITS = { latency: 'seconds', errors: 'ratio', traffic: 'per_second' } as const;

/** Each service's latest value. `names` are those that the one wanted may have. Undefined when nothing measures it. */
export async function readRequestValues(
  prometheus: PrometheusReader,
  signal: keyof typeof REQUEST_UNITS,
  wanted: { namespace?: string | undefined; names?: string[] | undefined },
  atSeconds: number,
): Promise<CurrentValues | undefined> {
  const metricNames = new Set(await prometheus.metricNames());
  const names = createServiceNameRegistry(wanted.namespace);
  const { sources, step, window } = await discoverRequestMetricSources(prometheus, metricNames, names, atSeconds);
  const range = { start: atSeconds, end: atSeconds, step };
  const found = (await readServiceSeries(sources, { prometheus, names, metricNames, range, window })).flatMap(
    (series) => {
      const { name, namespace } = names.refOf(series.service);
      const value = series.values.at(-1);
      // A series with no namespace counts for a service that is named, and not for a whole namespace.
      const isInNamespace = !wanted.namespace || (namespace ?? (wanted.names && wanted.namespace)) === wanted.namespace;
      if (series.signal !== signal || typeof value !== 'number' || !isInNamespace) return [];
      if (wanted.names && !wanted.names.includes(name)) return [];
      return { name: [namespace, name].filter(Boolean).join('/'), value, query: series.query };
    },
  );
  const queries = [...new Set(found.flatMap(({ query }) => query ?? []))];
  const rows = found.map(({ name, value }) => ({ name, value }));
  return rows.length > 0 ? { unit: REQUEST_UNITS[signal], of: 'services', rows, queries } : undefined;
}
