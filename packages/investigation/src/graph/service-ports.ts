import type { Container, Service } from '@dod/cluster';
import { findListeningPorts } from '@dod/logs';
import type { ClusterSnapshot, Endpoint, Workload, WorkloadDependency } from '../types/index.ts';
import { hasSettingChanged } from './failure-evidence.ts';
import { isIpv4Address } from './service-graph.ts';
import { getPodSpecWithSource } from './workload-settings.ts';

export type ContainerPort = NonNullable<Container['ports']>[number];

export const listServicePorts = ({ ports = [] }: Service): number[] => [...new Set(ports.map(({ port }) => port))];

/** A pod's own spec also has the sidecars that were injected into it. */
export const listContainersWithSidecars = (server: Workload): Container[] =>
  [getPodSpecWithSource(server)?.spec, ...server.pods.slice(0, 1).map(({ spec }) => spec)].flatMap(
    (spec) => spec?.containers ?? [],
  );

export const listDeclaredPorts = (server: Workload): ContainerPort[] =>
  listContainersWithSidecars(server).flatMap(({ ports = [] }) => ports);

/** The number of a port that may be given by its name. */
export const toPortNumber = (port: string, server: Workload): string =>
  String(listDeclaredPorts(server).find(({ name }) => name === port)?.port ?? port);

/** The ports on which a probe of a Ready pod passes. */
export function listPortsWithPassingProbe(server: Workload): string[] {
  if (server.pods.length === server.unhealthy.length) return [];
  return listContainersWithSidecars(server)
    .flatMap(({ probes }) => probes?.readiness?.port ?? probes?.liveness?.port ?? [])
    .map((port) => toPortNumber(port, server));
}

/** The ports that the pods certainly serve, because a probe passes there or their log says so. */
export const listConfirmedListeningPorts = (server: Workload, { workloadLogs }: ClusterSnapshot): string[] => [
  ...listPortsWithPassingProbe(server),
  ...workloadLogs(server)
    .flatMap(findListeningPorts)
    .map(({ port }) => String(port)),
];

export const isPortName = (port: string | undefined): boolean => port !== undefined && !/^\d+$/.test(port);

/** A source that shows the name of one port, or that it has none, shows them all. */
export function arePortNamesKnown(servers: Workload[]): boolean {
  const declared = servers.flatMap(listDeclaredPorts);
  return declared.length === 0 || declared.some(({ name }) => name !== undefined);
}

/** The port that a client dials, if the Service does not have it. A pod that is dialled directly has its own ports. */
export function findPortMissingFromService(
  { service, servers, address }: WorkloadDependency,
  endpoint: Endpoint | undefined = address,
): number | undefined {
  const { host = '', port } = endpoint ?? {};
  if (!port || !service.ports?.length || service.type === 'ExternalName' || listServicePorts(service).includes(port))
    return undefined;
  const isDirect = service.ip === 'None' || (isIpv4Address(host) && host !== service.ip);
  const targets = [
    ...servers.flatMap(listDeclaredPorts).map((one) => one.port),
    ...service.ports.map(({ target }) => Number(target)),
  ];
  return isDirect && targets.includes(port) ? undefined : port;
}

/** Whether the client and the pods agree on a port, and only the Service between them has another. */
export function isServicePortMismatched(dependency: WorkloadDependency, snapshot: ClusterSnapshot): boolean {
  const { client, service, servers, address } = dependency;
  const port = findPortMissingFromService(dependency);
  return (
    servers.flatMap(listDeclaredPorts).some((one) => one.port === port) &&
    !listServicePorts(service).some((one) => one === 80 || one === 443) &&
    !snapshot.graph.dependentsOf(service).some((one) => listServicePorts(service).includes(one.address?.port ?? 0)) &&
    !hasSettingChanged(client, snapshot, address?.setting, address?.portSetting)
  );
}
