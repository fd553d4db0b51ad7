import type { Container, Service } from '@dod/cluster';
import type { Scene } from '../analyzer.ts';
import type { Patient } from '../stages/patients.ts';
import type { Endpoint } from './addresses.ts';
import { changeOf, recentChanges } from './corroboration.ts';
import { type Dependency, isIp } from './graph.ts';
import { specOf } from './settings.ts';

export type ContainerPort = NonNullable<Container['ports']>[number];

export const portsOf = ({ ports = [] }: Service): number[] => [...new Set(ports.map(({ port }) => port))];

/** A pod's own spec also has the sidecars that were injected into it. */
export const containersOf = (server: Patient): Container[] =>
  [specOf(server)?.spec, ...server.pods.slice(0, 1).map(({ spec }) => spec)].flatMap((spec) => spec?.containers ?? []);

export const declaredPorts = (server: Patient): ContainerPort[] =>
  containersOf(server).flatMap(({ ports = [] }) => ports);

/** The port that a client dials, if the Service does not have it. A pod that is dialled directly has its own ports. */
export function closedPortOf(
  { service, servers, address }: Dependency,
  endpoint: Endpoint | undefined = address,
): number | undefined {
  const { host = '', port } = endpoint ?? {};
  if (!port || !service.ports?.length || service.type === 'ExternalName' || portsOf(service).includes(port))
    return undefined;
  const isDirect = service.ip === 'None' || (isIp(host) && host !== service.ip);
  const targets = [
    ...servers.flatMap(declaredPorts).map((one) => one.port),
    ...service.ports.map(({ target }) => Number(target)),
  ];
  return isDirect && targets.includes(port) ? undefined : port;
}

/** The client and the pods agree on a port, and it is the Service between them that differs, for no usual reason. */
export function hasMovedPort(dependency: Dependency, scene: Scene): boolean {
  const { client, service, servers, address } = dependency;
  const port = closedPortOf(dependency);
  return (
    servers.flatMap(declaredPorts).some((one) => one.port === port) &&
    !portsOf(service).some((one) => one === 80 || one === 443) &&
    !scene.graph.dependentsOf(service).some((one) => portsOf(service).includes(one.address?.port ?? 0)) &&
    recentChanges(client, scene, changeOf(address?.setting, address?.portSetting)).length === 0
  );
}
