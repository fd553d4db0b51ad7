// Finds out which request metrics Prometheus has, and reads each service's latency, errors and traffic from them.
import type { Labels } from '@dod/cluster';
import type { InstantSample, PrometheusReader } from '../prometheus/reader.ts';
import type { TimeRange } from '../prometheus/types.ts';
import { quantile } from './level-shifts.ts';
import {
  CALL_METRIC_CONVENTIONS,
  type CallMetricConvention,
  NAMESPACE_LABEL_NAMES,
  POD_LABEL_NAMES,
  REQUEST_METRIC_CONVENTIONS,
  type RequestMetricConvention,
  SERVICE_LABEL_NAMES,
  VERSION_LABEL_NAMES,
} from './metric-conventions.ts';
import { pickFirstLabelValue, type ServiceNameRegistry } from './service-names.ts';
import type { ServiceSeries } from './telemetry-types.ts';

/** How the series of one investigation are read. */
export interface SeriesReadContext {
  prometheus: PrometheusReader;
  names: ServiceNameRegistry;
  metricNames: Set<string>;
  range: TimeRange;
  /** Of every rate, such as `1m`. */
  window: string;
}

/** A convention that is in use, with the labels that select each service that is read from it. */
export interface RequestMetricSource {
  convention: RequestMetricConvention;
  services: Map<string, Labels>;
}

const MAX_CONVENTIONS = 8;
/** With more services than this, series are read at the longest step, which halves the time. */
const MANY_SERVICES = 100;
const MAX_LINK_CONVENTIONS = 6;
/** A rate needs two scrapes in its window. The first pace that the scrapes of five minutes allow is taken. */
const PACES = [
  { scrapes: 25, step: 15, window: '30s' },
  { scrapes: 15, step: 30, window: '1m' },
  { scrapes: 8, step: 30, window: '90s' },
  { scrapes: 8, step: 60, window: '90s' },
  { scrapes: 0, step: 60, window: '3m' },
] as const;

const listIdentityLabels = ({
  service = SERVICE_LABEL_NAMES,
  namespace = NAMESPACE_LABEL_NAMES,
}: RequestMetricConvention): string[] => [...service, ...namespace];

const select = (metric: string, ...matchers: (string | undefined)[]): string =>
  `${metric}{${matchers.filter(Boolean).join(', ')}}`;

/** OpenTelemetry's job is `service.namespace/service.name`, and an operator's is `namespace/monitor`. */
const dropPrefix = (name: string): string => name.slice(name.lastIndexOf('/') + 1);

function nameService(
  labels: Labels,
  convention: RequestMetricConvention,
  names: ServiceNameRegistry,
): string | undefined {
  const name = pickFirstLabelValue(labels, convention.service ?? SERVICE_LABEL_NAMES);
  return (
    name && names.add(dropPrefix(name), pickFirstLabelValue(labels, convention.namespace ?? NAMESPACE_LABEL_NAMES))
  );
}

/** A native histogram is one series under its bare name. */
function findCountMetric({ duration, counter }: RequestMetricConvention, known: Set<string>): string | undefined {
  return [counter, `${duration}_count`, duration].find((name) => name && known.has(name));
}

export async function discoverRequestMetricSources(
  prometheus: PrometheusReader,
  metricNames: Set<string>,
  names: ServiceNameRegistry,
  at: number,
): Promise<{ sources: RequestMetricSource[]; step: number; window: string }> {
  const answers = await Promise.all(
    REQUEST_METRIC_CONVENTIONS.map(async (convention) => {
      const metric = findCountMetric(convention, metricNames);
      if (!metric) return { convention, found: [] };
      const by = listIdentityLabels(convention).join(', ');
      const countScrapes = async (window: string): Promise<InstantSample[]> => {
        const query = `max by (${by}) (count_over_time(${select(metric, convention.served)}[${window}]))`;
        return (await prometheus.instant(`${convention.name} services`, query, at)) ?? [];
      };
      const [all, latest] = await Promise.all([countScrapes('5m'), countScrapes('1m')]);
      // A series under five minutes old shows its pace in the last minute, whose ends may both hold a scrape.
      const paces = new Map(latest.map(({ labels, value }) => [JSON.stringify(labels), 5 * (value - 1)]));
      const found = all.map(({ labels, value }) => ({
        labels,
        value: Math.max(value, paces.get(JSON.stringify(labels)) ?? 0),
      }));
      return { convention, found };
    }),
  );
  const taken = new Set<string>();
  const sources: RequestMetricSource[] = [];
  const scrapes: number[] = [];
  for (const { convention, found } of answers) {
    const services = new Map<string, Labels>();
    for (const { labels, value } of sources.length < MAX_CONVENTIONS ? found : []) {
      const service = nameService(labels, convention, names);
      if (!service || taken.has(service)) continue;
      taken.add(service);
      services.set(service, labels);
      scrapes.push(value);
    }
    if (services.size > 0) sources.push({ convention, services });
  }
  const minStep = taken.size > MANY_SERVICES ? PACES[4].step : 0;
  const slowest = quantile(scrapes, 0.1);
  const { step, window } = PACES.find((pace) => slowest >= pace.scrapes && pace.step >= minStep) ?? PACES[4];
  return { sources, step, window };
}

/** The mean, which needs no buckets, costs a tenth as much as a percentile, and adds up along a chain of calls. */
function buildLatencyQuery(
  { duration, inMilliseconds }: RequestMetricConvention | CallMetricConvention,
  by: string[],
  matchers: (string | undefined)[],
  { metricNames, window }: SeriesReadContext,
): string | undefined {
  const sum = (metric: string): string => `sum by (${by.join(', ')}) (rate(${select(metric, ...matchers)}[${window}]))`;
  const scale = inMilliseconds ? ' / 1000' : '';
  if (metricNames.has(`${duration}_count`)) return `${sum(`${duration}_sum`)} / ${sum(`${duration}_count`)}${scale}`;
  return metricNames.has(duration) ? `histogram_avg(${sum(duration)})${scale}` : undefined;
}

async function readSignals(
  { convention, services }: RequestMetricSource,
  reading: SeriesReadContext,
  only?: Labels,
): Promise<ServiceSeries[]> {
  const { prometheus, names, metricNames, range, window } = reading;
  const podLabels = convention.isRelayed ? ['k8s_pod_name'] : POD_LABEL_NAMES;
  const by = [...listIdentityLabels(convention), ...(only ? [...podLabels, ...VERSION_LABEL_NAMES] : [])];
  const own = Object.entries(only ?? {}).map(([label, value]) => `${label}=${JSON.stringify(value)}`);
  const matchers = [convention.served, ...own];
  const metric = findCountMetric(convention, metricNames) ?? '';
  const rate = (failed?: string): string => `rate(${select(metric, ...matchers, failed)}[${window}])`;
  const count = (rates: string): string => {
    const sum = `sum by (${by.join(', ')}) (${rates})`;
    return metric === convention.duration ? `histogram_count(${sum})` : sum;
  };
  const queries = {
    latency: buildLatencyQuery(convention, by, matchers, reading),
    traffic: count(rate()),
    failures: count(convention.failed.map(rate).join(' or ')),
  };
  const [latency, traffic, failures] = await Promise.all(
    Object.entries(queries).map(async ([name, query]) =>
      query ? prometheus.range(`${convention.name} ${name}`, query, range) : undefined,
    ),
  );

  function toSeries(
    { labels, start, step, values }: NonNullable<typeof latency>[number],
    measure: Pick<ServiceSeries, 'signal' | 'statistic' | 'query'>,
  ): ServiceSeries | [] {
    const service = nameService(labels, convention, names);
    if (!service || !services.has(service)) return [];
    const instance = only && {
      pod: pickFirstLabelValue(labels, podLabels),
      version: pickFirstLabelValue(labels, VERSION_LABEL_NAMES),
    };
    return { ...measure, ...instance, service, start, step, values };
  }

  // A service that has never failed has no series of failures, so the share is worked out here.
  const keyOf = (labels: Labels): string => by.map((label) => labels[label]).join('\n');
  const failed = new Map(failures?.map(({ labels, values }) => [keyOf(labels), values]));
  const errors = (failures ? (traffic ?? []) : []).map((all) => {
    const counts = failed.get(keyOf(all.labels));
    return { ...all, values: all.values.map((total, index) => (total ? (counts?.[index] ?? 0) / total : null)) };
  });
  return [
    ...(latency ?? []).flatMap((one) =>
      toSeries(one, { signal: 'latency', statistic: 'mean', query: queries.latency }),
    ),
    ...errors.flatMap((one) => toSeries(one, { signal: 'errors', query: `${queries.failures} / ${queries.traffic}` })),
    ...(only ? [] : (traffic ?? [])).flatMap((one) => toSeries(one, { signal: 'traffic', query: queries.traffic })),
  ];
}

export const readServiceSeries = async (
  sources: RequestMetricSource[],
  reading: SeriesReadContext,
): Promise<ServiceSeries[]> => (await Promise.all(sources.map((source) => readSignals(source, reading)))).flat();

/** Each pod's latency and errors. They are read for one service only, since all would be too many. */
export async function readPodRequestSeries(
  service: string,
  sources: RequestMetricSource[],
  reading: SeriesReadContext,
): Promise<ServiceSeries[]> {
  const source = sources.find(({ services }) => services.has(service));
  const all = source ? await readSignals(source, reading, source.services.get(service)) : [];
  return all.filter(({ pod, version }) => pod ?? version);
}

async function readLinks(convention: CallMetricConvention, reading: SeriesReadContext): Promise<ServiceSeries[]> {
  const { prometheus, names, range } = reading;
  const {
    side,
    callee,
    caller = SERVICE_LABEL_NAMES,
    callerNamespace = NAMESPACE_LABEL_NAMES,
    calleeNamespace,
  } = convention;
  const by = [...new Set([...caller, ...callerNamespace, ...callee, ...(calleeNamespace ?? [])])];
  const query = buildLatencyQuery(convention, by, [convention.matchers], reading) ?? '';
  const found = await prometheus.range(`${convention.name} calls`, query, range);
  return (found ?? []).flatMap(({ labels, start, step, values }): ServiceSeries | [] => {
    const namespace = pickFirstLabelValue(labels, callerNamespace);
    // A caller keeps the name that its own request metrics gave it, though they may follow another convention.
    const known = caller.filter((label) => names.find(dropPrefix(labels[label] ?? ''), namespace));
    const [from, to] = [pickFirstLabelValue(labels, [...known, ...caller]), pickFirstLabelValue(labels, callee)];
    if (!from || !to) return [];
    const client = names.add(dropPrefix(from), namespace);
    const server = names.resolveAddress(to, pickFirstLabelValue(labels, calleeNamespace ?? []) ?? namespace);
    if (!server || server === client) return [];
    const ends = side === 'client' ? { service: client, peer: server } : { service: server, peer: client };
    return { signal: 'latency', statistic: 'mean', side, ...ends, start, step, values, query };
  });
}

/** The latency of the calls between services, which also gives the call graph. */
export async function readServiceCallLatencies(reading: SeriesReadContext): Promise<ServiceSeries[]> {
  const inUse = CALL_METRIC_CONVENTIONS.filter((one) => buildLatencyQuery(one, [], [], reading)).slice(
    0,
    MAX_LINK_CONVENTIONS,
  );
  return (await Promise.all(inUse.map((convention) => readLinks(convention, reading)))).flat();
}
