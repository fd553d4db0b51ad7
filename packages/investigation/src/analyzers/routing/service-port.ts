import type { Service } from '@dod/cluster';
import { quoteCallErrors, quoteEvidence } from '../../checks/evidence-quotes.ts';
import { findLoopbackListener, listConfiguredListenPorts, resolveContainerPort } from '../../checks/listening-ports.ts';
import { getWorkloadRef, hasNoUnhealthyPods } from '../../checks/workloads.ts';
import { listFailedCallsTo } from '../../graph/failure-evidence.ts';
import {
  arePortNamesKnown,
  isPortName,
  isServicePortMismatched,
  listConfirmedListeningPorts,
  listContainersWithSidecars,
  listDeclaredPorts,
  listServicePorts,
} from '../../graph/service-ports.ts';
import { LISTEN_ON_ALL_ADDRESSES_ADVICE } from '../../messages/probes.ts';
import * as messages from '../../messages/routing.ts';
import type {
  Analyzer,
  CallError,
  ClusterSnapshot,
  Hypothesis,
  HypothesisWithoutResource,
  Workload,
} from '../../types/index.ts';
import { listServicesInScope } from './services-in-scope.ts';

type ServicePort = NonNullable<Service['ports']>[number];
type Mismatch = Pick<HypothesisWithoutResource, 'cause' | 'certainty' | 'rootCause' | 'detail'>;

interface ServiceContext {
  service: Service;
  ports: ServicePort[];
  servers: Workload[];
  failures: CallError[];
  snapshot: ClusterSnapshot;
}

const AUXILIARY_PORT = /metric|prom|health|admin|manage|debug|jmx/;

const namesOf = ({ port, name }: { port: number; name?: string | null }): (string | null | undefined)[] => [
  String(port),
  name,
];

function findWrongProtocol(
  { name = '', port, target, protocol }: ServicePort,
  link: ServiceContext,
): Mismatch | undefined {
  const { service, ports, servers, failures } = link;
  const declared = servers.flatMap(listDeclaredPorts).filter((one) => namesOf(one).includes(target ?? String(port)));
  const [first] = declared;
  const hasTwin = ports.some((one) => one.port === port && one.protocol !== protocol);
  if (!first || hasTwin || declared.some((one) => one.protocol === protocol)) return undefined;
  // A container port is TCP unless it says otherwise, so a UDP server that does not say is no fault.
  const isUsedOverTcp = servers
    .flatMap(listContainersWithSidecars)
    .some(({ probes = {} }) =>
      Object.values(probes).some((probe) => probe?.port && namesOf(first).includes(probe.port)),
    );
  const isSure = isUsedOverTcp || failures.length > 0 || protocol === 'TCP';
  if (!isSure && !/http(?!3)|grpc|tcp|web|sql|redis/.test(`${name} ${first.name} ${service.name}`)) return undefined;
  return {
    cause: 'service-protocol',
    detail: `${port}/${protocol}`,
    certainty: isSure ? 'confirmed' : 'likely',
    rootCause: messages.wrongProtocolMessage(service.name, port, protocol, first),
  };
}

/** Whether a name that no port is seen to have is really undeclared. A pod that lacks it is left out of the Endpoints. */
function isNameUnresolved({ service, servers, snapshot }: ServiceContext): boolean {
  if (arePortNamesKnown(servers)) return true;
  const endpoints = snapshot.listed('Endpoints', service.namespace)?.find(({ name }) => name === service.name);
  return endpoints?.ready?.length === 0 && servers.every(hasNoUnhealthyPods);
}

/** Declaring a container's ports is optional, so an undeclared target is a fault only with a second sign. */
function findWrongTarget({ port, target }: ServicePort, link: ServiceContext): Mismatch | undefined {
  const { service, ports, servers, failures, snapshot } = link;
  const declared = servers.flatMap(listDeclaredPorts);
  if (
    !target ||
    servers.flatMap(listContainersWithSidecars).some((one) => !one.ports) ||
    declared.some((one) => namesOf(one).includes(target))
  )
    return undefined;
  const proven = servers.flatMap((server) => listConfirmedListeningPorts(server, snapshot));
  const isNamed = isPortName(target);
  if (isNamed && !isNameUnresolved(link)) return undefined;
  const settings = servers.flatMap(snapshot.graph.settingsOf);
  // The port of something that it calls is not one that it serves.
  const called = servers
    .flatMap((server) => snapshot.graph.dependenciesOf(server.resource))
    .map(({ address }) => address);
  const isConfigured = (one: string): boolean =>
    settings.some(
      (setting) =>
        setting.value.split(/\D+/).includes(one) &&
        !called.some((address) => setting.origin === 'env' && (address?.portSetting ?? address?.setting) === setting),
    );
  const isRefused =
    failures.some((one) => (one.port ?? port) === port && one.kind !== 'dns') &&
    servers.some(({ pods, unhealthy }) => pods.length > unhealthy.length);
  if (proven.includes(target) || (isConfigured(target) && !isRefused)) return undefined;

  const targeted = new Set(ports.map((one) => one.target));
  const configured = servers
    .flatMap(listContainersWithSidecars)
    .flatMap(listConfiguredListenPorts)
    .map(String)
    .filter((one) => one !== target);
  const served = [...new Set([...declared.map((one) => String(one.port)), ...proven])];
  // A pod often declares only the port that is scraped or probed.
  const declaresOnlyAuxiliary = declared.length > 0 && declared.every(({ name }) => AUXILIARY_PORT.test(name ?? ''));
  const isCutOff =
    (isNamed || !declaresOnlyAuxiliary) &&
    !served.some((one) => targeted.has(one)) &&
    !declared.some(({ name }) => name && targeted.has(name));
  const isEvident =
    isCutOff &&
    (isNamed || (declared.length > 0 && (proven.length > 0 || snapshot.graph.dependentsOf(service).length > 0)));
  const isListedOnly = isCutOff && (declared.length > 0 || proven.some(isConfigured));
  if (!isRefused && !isEvident && !isListedOnly) return undefined;
  const withName = (one: string): string => {
    const name = isNamed && declared.find((its) => String(its.port) === one)?.name;
    return name ? `${one} (${name})` : one;
  };
  return {
    cause: 'service-port',
    detail: `${port}:${target}`,
    certainty: isRefused ? (served.length > 0 ? 'confirmed' : 'possible') : isEvident ? 'strong' : 'possible',
    rootCause: messages.wrongTargetPortMessage(
      service.name,
      port,
      target,
      served.length > 0 ? served.map(withName) : [...new Set(configured)],
    ),
  };
}

function findChangedPort({ service, snapshot }: ServiceContext): Mismatch | undefined {
  const port = snapshot.graph
    .dependentsOf(service)
    .find((one) => one.address?.setting.origin !== 'file' && isServicePortMismatched(one, snapshot))?.address?.port;
  return port
    ? {
        cause: 'service-port',
        detail: String(port),
        certainty: 'strong',
        rootCause: messages.servicePortMismatchMessage(service.name, listServicePorts(service), port),
      }
    : undefined;
}

/** The ports agree, and the program answers only its own pod. */
function explainLoopback(
  { port, target }: ServicePort,
  { service, servers, failures, snapshot }: ServiceContext,
): Hypothesis[] {
  const refusals = failures.filter((one) => one.kind === 'refused' && (one.port ?? port) === port);
  if (refusals.length === 0) return [];
  return servers.flatMap((server) =>
    listContainersWithSidecars(server).flatMap((spec) => {
      const listener = findLoopbackListener(
        spec,
        snapshot.workloadLogs(server),
        resolveContainerPort(target ?? String(port), spec),
      );
      if (!listener) return [];
      return {
        cause: 'service-port',
        resource: server.resource,
        detail: listener.address,
        certainty: 'confirmed',
        rootCause: messages.listensOnLoopbackMessage(server.resource.name, listener.address, service.name),
        evidence: [...listener.evidence, ...quoteCallErrors(refusals)],
        advice: [{ action: LISTEN_ON_ALL_ADDRESSES_ADVICE }],
        makesUnreachable: [service],
      };
    }),
  );
}

function explain(service: Service, snapshot: ClusterSnapshot): Hypothesis[] {
  const servers = snapshot.graph.serversOf(service).filter(({ pods }) => pods.length > 0);
  const { ports } = service;
  // The clients of a headless Service dial its pods, whatever ports it lists.
  if (!ports || service.ip === 'None' || servers.flatMap(listContainersWithSidecars).length === 0) return [];
  const link = { service, ports, servers, snapshot, failures: listFailedCallsTo(service, snapshot) };
  const hidden = ports.flatMap((port) => explainLoopback(port, link));
  if (hidden.length > 0) return hidden;
  return [
    ...ports.flatMap((port) => [findWrongProtocol(port, link), findWrongTarget(port, link)]),
    findChangedPort(link),
  ]
    .filter((mismatch) => mismatch !== undefined)
    .map((mismatch) => ({
      ...mismatch,
      resource: service,
      evidence: [...quoteEvidence(service, mismatch.detail?.split(/[:/]/).at(-1)), ...quoteCallErrors(link.failures)],
      advice: [messages.adviseCorrectServicePorts(service)],
      mayAffect: servers.filter(hasNoUnhealthyPods).map(getWorkloadRef),
      makesUnreachable: [service],
    }));
}

/** The Service has pods, and sends to a port or by a protocol that they do not serve. */
export const servicePortAnalyzer: Analyzer = {
  scopeKinds: ({ workloads, graph }) =>
    workloads.some(
      (one) =>
        !arePortNamesKnown([one]) &&
        graph.servicesOf(one).some(({ ports }) => ports?.some(({ target }) => isPortName(target))),
    )
      ? ['Endpoints']
      : [],
  analyze: (snapshot) => listServicesInScope(snapshot).flatMap((service) => explain(service, snapshot)),
};
