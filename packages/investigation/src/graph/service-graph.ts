// Builds the call graph: a client's address names a Service, whose selector picks the workloads behind it.

import { type ConfigMap, matchesSelector, type ObjectRef, type Service, toObjectKey } from '@dod/cluster';
import { groupBy } from '@dod/runtime';
import { listPodLabelSets } from '../checks/workloads.ts';
import { memoize } from '../memoize.ts';
import type {
  ConfigSetting,
  ConfiguredEndpoint,
  ListedObjectsLookup,
  ServiceGraph,
  Workload,
  WorkloadDependency,
} from '../types/index.ts';
import { findAddressesInSettings } from './addresses.ts';
import { listWorkloadSettings } from './workload-settings.ts';

export const isIpv4Address = (host: string): boolean => /^[\d.]+$/.test(host);

/** The ways to read a host as a Service and its namespace. The name of a StatefulSet's pod may come first. */
export function parseServiceHost(
  host: string,
  namespace: string | undefined,
): { name: string; namespace: string | undefined }[] {
  const [local = '', suffix] = host.split(/\.svc(?=\.|$)/);
  const [first = '', second, third, ...rest] = local.split('.');
  if (isIpv4Address(host) || rest.length > 0) return [];
  if (second === undefined) return [{ name: first, namespace }];
  if (third !== undefined) return [{ name: second, namespace: third }];
  return [{ name: first, namespace: second }, ...(suffix === undefined ? [{ name: second, namespace }] : [])];
}

interface WorkloadConfiguration {
  configMaps: ConfigMap[];
  settings: ConfigSetting[];
  addresses: ConfiguredEndpoint[];
}

/** An investigation builds its graph several times, and most of that work is reading each workload's settings. */
const knownConfigurations = new WeakMap<Workload, WorkloadConfiguration>();

function readConfiguration(workload: Workload, configMaps: ConfigMap[]): WorkloadConfiguration {
  const known = knownConfigurations.get(workload);
  if (known?.configMaps.length === configMaps.length && known.configMaps.every((one, at) => one === configMaps[at]))
    return known;
  const settings = listWorkloadSettings(workload, configMaps);
  const configuration = { configMaps, settings, addresses: findAddressesInSettings(settings) };
  knownConfigurations.set(workload, configuration);
  return configuration;
}

/** `named` gives the hosts that appear in the errors of a client's log. */
export function buildServiceGraph(
  workloads: Workload[],
  listed: ListedObjectsLookup,
  named: (client: Workload) => string[] = () => [],
): ServiceGraph {
  const byNamespace = groupBy(workloads, ({ resource }) => resource.namespace);
  const key = ({ resource }: Workload): string => toObjectKey(resource);
  const servicesIn = memoize((namespace: string | undefined) => listed('Service', namespace), String);
  const configMapsIn = memoize((namespace: string | undefined) => listed('ConfigMap', namespace) ?? [], String);
  const configurationOf = memoize(
    (workload: Workload) => readConfiguration(workload, configMapsIn(workload.resource.namespace)),
    key,
  );
  const addressesOf = (workload: Workload): ConfiguredEndpoint[] => configurationOf(workload).addresses;
  const indexByLabel = memoize(
    ({ namespace, label }: { namespace: string | undefined; label: string }) => {
      const pairs = (byNamespace.get(namespace) ?? []).flatMap((workload) =>
        [...new Set(listPodLabelSets(workload).map((labels) => labels[label]))].map((value) => ({ value, workload })),
      );
      return groupBy(pairs, ({ value }) => value);
    },
    ({ namespace, label }) => `${namespace}/${label}`,
  );
  const serversOf = memoize(({ namespace, selector }: Service) => {
    if (!selector?.length) return [];
    // Testing every workload against every Service would be quadratic, so the rarest label narrows them down first.
    const [narrowed = byNamespace.get(namespace) ?? []] = selector
      .filter(({ operator, values }) => operator === 'In' && values.length === 1)
      .map(({ key: label, values }) => indexByLabel({ namespace, label }).get(values[0]) ?? [])
      .sort((one, other) => one.length - other.length)
      .slice(0, 1)
      .map((pairs) => pairs.map(({ workload }) => workload));
    return narrowed.filter((one) => listPodLabelSets(one).some((labels) => matchesSelector(selector, labels)));
  }, toObjectKey);
  const servedIn = memoize((namespace: string | undefined) => {
    const pairs = (servicesIn(namespace) ?? []).flatMap((service) =>
      serversOf(service).map((server) => ({ service, server })),
    );
    return groupBy(pairs, ({ server }) => key(server));
  }, String);
  const servicesOf = (server: Workload): Service[] =>
    (servedIn(server.resource.namespace).get(key(server)) ?? []).map(({ service }) => service);

  function resolve(host: string, namespace: string | undefined): Service | null | undefined {
    if (isIpv4Address(host)) {
      const owner = byNamespace
        .get(namespace)
        ?.find(({ pods }) => pods.some(({ ip, spec }) => ip === host && !spec?.hostNetwork));
      return servicesIn(namespace)?.find(({ ip }) => ip === host) ?? (owner && servicesOf(owner)[0]);
    }
    const readings = parseServiceHost(host, namespace);
    const [found] = readings.flatMap((one) => servicesIn(one.namespace)?.find(({ name }) => name === one.name) ?? []);
    const [first] = readings;
    const isClusterName =
      first && (!host.includes('.') || /\.svc(?:\.|$)/.test(host) || byNamespace.has(first.namespace));
    return found ?? (isClusterName && servicesIn(first.namespace) ? null : undefined);
  }

  const dependencies = workloads.flatMap((client) =>
    [
      ...addressesOf(client).map((address) => ({ host: address.host, address })),
      ...named(client).map((host) => ({ host })),
    ].flatMap(({ host, ...written }): WorkloadDependency[] => {
      const service = resolve(host, client.resource.namespace);
      const servers = service ? serversOf(service) : [];
      return service && !servers.includes(client) ? [{ client, service, servers, ...written }] : [];
    }),
  );
  const byClient = groupBy(dependencies, ({ client }) => key(client));
  const byServer = groupBy(
    dependencies.flatMap((dependency) =>
      [toObjectKey(dependency.service), ...dependency.servers.map(key)].map((to) => ({ to, dependency })),
    ),
    ({ to }) => to,
  );
  const dependentsOf = (server: ObjectRef): WorkloadDependency[] =>
    (byServer.get(toObjectKey(server)) ?? []).map((one) => one.dependency);
  return {
    settingsOf: (workload) => configurationOf(workload).settings,
    addressesOf,
    hasAddress: (workload, host) => addressesOf(workload).some((address) => address.host === host),
    resolve,
    resolveFor: ({ resource }, host) => resolve(host, resource.namespace),
    serversOf,
    servicesOf,
    dependenciesOf: (client) => byClient.get(toObjectKey(client)) ?? [],
    dependentsOf,
    callersOf: memoize(
      (server: ObjectRef) => [...new Set(dependentsOf(server).map(({ client }) => client))],
      toObjectKey,
    ),
  };
}

/** Returns the workloads, followed by everything that they depend on, the nearest first. */
export function includeDependencies(graph: ServiceGraph, workloads: Workload[]): Workload[] {
  const reached = new Set(workloads);
  for (const { resource } of reached)
    for (const { servers } of graph.dependenciesOf(resource)) for (const server of servers) reached.add(server);
  return [...reached];
}
