// Who calls whom: from a client, by an address, to a Service, and by its selector to the workloads behind it.

import { keyOf, type Ref, type Service, selects } from '@dod/cluster';
import { groupBy } from '@dod/runtime';
import type { Reader } from '../reader.ts';
import { remembered } from '../remembered.ts';
import type { Patient } from '../stages/patients.ts';
import { labelsOf } from '../stages/scope.ts';
import { type Address, addressesIn } from './addresses.ts';
import { type Setting, settingsOf } from './settings.ts';

export interface Dependency {
  client: Patient;
  service: Service;
  servers: Patient[];
  /** Undefined when only the client's log names the Service. */
  address?: Address;
}

export interface Graph {
  settingsOf(this: void, patient: Patient): Setting[];
  addressesOf(patient: Patient): Address[];
  /** The Service that a host means to a pod of the namespace. Null for a cluster name that has none. */
  resolve(host: string, namespace: string | undefined): Service | null | undefined;
  serversOf(this: void, service: Service): Patient[];
  servicesOf(this: void, server: Patient): Service[];
  dependenciesOf(client: Ref): Dependency[];
  /** The dependencies on a Service, or on a workload. */
  dependentsOf(server: Ref): Dependency[];
}

export const isIp = (host: string): boolean => /^[\d.]+$/.test(host);

/** The ways to read a host as a Service and its namespace. The name of a StatefulSet's pod may come first. */
export function readingsOf(
  host: string,
  namespace: string | undefined,
): { name: string; namespace: string | undefined }[] {
  const [local = '', suffix] = host.split(/\.svc(?=\.|$)/);
  const [first = '', second, third, ...rest] = local.split('.');
  if (isIp(host) || rest.length > 0) return [];
  if (second === undefined) return [{ name: first, namespace }];
  if (third !== undefined) return [{ name: second, namespace: third }];
  return [{ name: first, namespace: second }, ...(suffix === undefined ? [{ name: second, namespace }] : [])];
}

/** `named` gives the hosts that a client's log complains of. */
export function buildGraph(
  patients: Patient[],
  listed: Reader['listed'],
  named: (client: Patient) => string[] = () => [],
): Graph {
  const byNamespace = groupBy(patients, ({ resource }) => resource.namespace);
  const key = ({ resource }: Patient): string => keyOf(resource);
  const servicesIn = remembered((namespace: string | undefined) => listed('Service', namespace), String);
  const configMapsIn = remembered((namespace: string | undefined) => listed('ConfigMap', namespace) ?? [], String);
  const settings = remembered((patient: Patient) => settingsOf(patient, configMapsIn(patient.resource.namespace)), key);
  const addressesOf = remembered((patient: Patient) => addressesIn(settings(patient)), key);
  const serversOf = remembered(
    ({ namespace, selector }: Service) =>
      (byNamespace.get(namespace) ?? []).filter(
        (one) => selector?.length && labelsOf(one).some((labels) => selects(selector, labels)),
      ),
    keyOf,
  );
  const servedIn = remembered((namespace: string | undefined) => {
    const pairs = (servicesIn(namespace) ?? []).flatMap((service) =>
      serversOf(service).map((server) => ({ service, server })),
    );
    return groupBy(pairs, ({ server }) => key(server));
  }, String);
  const servicesOf = (server: Patient): Service[] =>
    (servedIn(server.resource.namespace).get(key(server)) ?? []).map(({ service }) => service);

  function resolve(host: string, namespace: string | undefined): Service | null | undefined {
    if (isIp(host)) {
      const owner = byNamespace
        .get(namespace)
        ?.find(({ pods }) => pods.some(({ ip, spec }) => ip === host && !spec?.hostNetwork));
      return servicesIn(namespace)?.find(({ ip }) => ip === host) ?? (owner && servicesOf(owner)[0]);
    }
    const readings = readingsOf(host, namespace);
    const [found] = readings.flatMap((one) => servicesIn(one.namespace)?.find(({ name }) => name === one.name) ?? []);
    const [first] = readings;
    const isClusterName =
      first && (!host.includes('.') || /\.svc(?:\.|$)/.test(host) || byNamespace.has(first.namespace));
    return found ?? (isClusterName && servicesIn(first.namespace) ? null : undefined);
  }

  const dependencies = patients.flatMap((client) =>
    [
      ...addressesOf(client).map((address) => ({ host: address.host, address })),
      ...named(client).map((host) => ({ host })),
    ].flatMap(({ host, ...written }): Dependency[] => {
      const service = resolve(host, client.resource.namespace);
      const servers = service ? serversOf(service) : [];
      return service && !servers.includes(client) ? [{ client, service, servers, ...written }] : [];
    }),
  );
  const byClient = groupBy(dependencies, ({ client }) => key(client));
  const byServer = groupBy(
    dependencies.flatMap((dependency) =>
      [keyOf(dependency.service), ...dependency.servers.map(key)].map((to) => ({ to, dependency })),
    ),
    ({ to }) => to,
  );
  return {
    settingsOf: settings,
    addressesOf,
    resolve,
    serversOf,
    servicesOf,
    dependenciesOf: (client) => byClient.get(keyOf(client)) ?? [],
    dependentsOf: (server) => (byServer.get(keyOf(server)) ?? []).map(({ dependency }) => dependency),
  };
}

/** Some workloads, then all that they depend on, the nearest first. */
export function withDependencies(graph: Graph, patients: Patient[]): Patient[] {
  const reached = new Set(patients);
  for (const { resource } of reached)
    for (const { servers } of graph.dependenciesOf(resource)) for (const server of servers) reached.add(server);
  return [...reached];
}
