import type { Service } from '@dod/cluster';
import { listenersIn } from '@dod/logs';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import type { Explanation } from '../../containers.ts';
import { failuresToReach, quoteTroubles } from '../../graph/corroboration.ts';
import { containersOf, declaredPorts, hasMovedPort, portsOf } from '../../graph/ports.ts';
import { configuredPorts, loopbackListener, portNumber } from '../../signs/ports.ts';
import type { Trouble } from '../../signs/troubles.ts';
import type { Patient } from '../../stages/patients.ts';
import { LISTEN_EVERYWHERE } from '../../words/probes.ts';
import * as words from '../../words/routing.ts';
import { servicesIn } from './services.ts';

type ServicePort = NonNullable<Service['ports']>[number];
type Mismatch = Pick<Explanation, 'cause' | 'confidence' | 'rootCause' | 'detail'>;

interface Link {
  service: Service;
  ports: ServicePort[];
  servers: Patient[];
  failures: Trouble[];
  scene: Scene;
}

const ASIDE = /metric|prom|health|admin|manage|debug|jmx/;

const namesOf = ({ port, name }: { port: number; name?: string }): (string | undefined)[] => [String(port), name];

/** The ports that the pods are shown to serve: by a probe that they pass, or by their own word. */
function provenPorts({ servers, scene }: Link): string[] {
  const declared = servers.flatMap(declaredPorts);
  return servers.flatMap((server) => {
    const isReady = server.pods.length > server.ailing.length;
    const probed = isReady
      ? containersOf(server).flatMap(({ probes }) => probes?.readiness?.port ?? probes?.liveness?.port ?? [])
      : [];
    return [
      ...probed.map((port) => String(declared.find(({ name }) => name === port)?.port ?? port)),
      ...scene
        .heardFrom(server)
        .flatMap(listenersIn)
        .map(({ port }) => String(port)),
    ];
  });
}

function wrongProtocol({ name = '', port, target, protocol }: ServicePort, link: Link): Mismatch | undefined {
  const { service, ports, servers, failures } = link;
  const declared = servers.flatMap(declaredPorts).filter((one) => namesOf(one).includes(target ?? String(port)));
  const [first] = declared;
  const hasTwin = ports.some((one) => one.port === port && one.protocol !== protocol);
  if (!first || hasTwin || declared.some((one) => one.protocol === protocol)) return undefined;
  // A container port is TCP unless it says otherwise, so a UDP server that does not say is no fault.
  const isUsedOverTcp = servers
    .flatMap(containersOf)
    .some(({ probes = {} }) =>
      Object.values(probes).some((probe) => probe?.port && namesOf(first).includes(probe.port)),
    );
  const isSure = isUsedOverTcp || failures.length > 0 || protocol === 'TCP';
  if (!isSure && !/http(?!3)|grpc|tcp|web|sql|redis/.test(`${name} ${first.name} ${service.name}`)) return undefined;
  return {
    cause: 'service-protocol',
    detail: `${port}/${protocol}`,
    confidence: isSure ? 0.9 : 0.75,
    rootCause: words.wrongProtocol(service.name, port, protocol, first),
  };
}

/** Declaring a container's ports is optional, so an undeclared target is a fault only with a second sign. */
function wrongTarget({ port, target }: ServicePort, link: Link): Mismatch | undefined {
  const { service, ports, servers, failures, scene } = link;
  const declared = servers.flatMap(declaredPorts);
  if (
    !target ||
    servers.flatMap(containersOf).some((one) => !one.ports) ||
    declared.some((one) => namesOf(one).includes(target))
  )
    return undefined;
  const proven = provenPorts(link);
  const isNamed = !/^\d+$/.test(target);
  const settings = servers.flatMap(scene.graph.settingsOf);
  // The port of something that it calls is not one that it serves.
  const called = servers.flatMap((server) => scene.graph.dependenciesOf(server.resource)).map(({ address }) => address);
  const isConfigured = (one: string): boolean =>
    settings.some(
      (setting) =>
        setting.value.split(/\D+/).includes(one) &&
        !called.some((address) => setting.origin === 'env' && (address?.portSetting ?? address?.setting) === setting),
    );
  const isRefused =
    failures.some((one) => (one.port ?? port) === port && one.kind !== 'dns') &&
    servers.some(({ pods, ailing }) => pods.length > ailing.length);
  if (proven.includes(target) || (isConfigured(target) && !isRefused)) return undefined;

  const targeted = new Set(ports.map((one) => one.target));
  const configured = servers
    .flatMap(containersOf)
    .flatMap(configuredPorts)
    .map(String)
    .filter((one) => one !== target);
  const served = [...new Set([...declared.map((one) => String(one.port)), ...proven])];
  // A pod often declares only the port that is scraped or probed.
  const declaresOnlyAsides = declared.length > 0 && declared.every(({ name = '' }) => ASIDE.test(name));
  const isCutOff =
    (isNamed || !declaresOnlyAsides) &&
    !served.some((one) => targeted.has(one)) &&
    !declared.some(({ name }) => name && targeted.has(name));
  const isEvident =
    isCutOff &&
    (isNamed || (declared.length > 0 && (proven.length > 0 || scene.graph.dependentsOf(service).length > 0)));
  const isListedOnly = isCutOff && (declared.length > 0 || proven.some(isConfigured));
  if (!isRefused && !isEvident && !isListedOnly) return undefined;
  const withName = (one: string): string => {
    const name = isNamed && declared.find((its) => String(its.port) === one)?.name;
    return name ? `${one} (${name})` : one;
  };
  return {
    cause: 'service-port',
    detail: `${port}:${target}`,
    confidence: isRefused ? (served.length > 0 ? 0.95 : 0.6) : isEvident ? 0.85 : 0.6,
    rootCause: words.wrongTarget(
      service.name,
      port,
      target,
      served.length > 0 ? served.map(withName) : [...new Set(configured)],
    ),
  };
}

function movedPort({ service, scene }: Link): Mismatch | undefined {
  const port = scene.graph
    .dependentsOf(service)
    .find((one) => one.address?.setting.origin !== 'file' && hasMovedPort(one, scene))?.address?.port;
  return port
    ? {
        cause: 'service-port',
        detail: String(port),
        confidence: 0.8,
        rootCause: words.movedPort(service.name, portsOf(service), port),
      }
    : undefined;
}

/** The ports agree, and the program answers only its own pod. */
function onLoopback({ port, target }: ServicePort, { service, servers, failures, scene }: Link): Hypothesis[] {
  const refusals = failures.filter((one) => one.kind === 'refused' && (one.port ?? port) === port);
  if (refusals.length === 0) return [];
  return servers.flatMap((server) =>
    containersOf(server).flatMap((spec) => {
      const listener = loopbackListener(spec, scene.heardFrom(server), portNumber(target ?? String(port), spec));
      if (!listener) return [];
      return {
        cause: 'service-port',
        resource: server.resource,
        detail: listener.address,
        confidence: 0.9,
        rootCause: words.onLoopback(server.resource.name, listener.address, service.name),
        evidence: [...listener.evidence, ...quoteTroubles(refusals)],
        advice: [{ action: LISTEN_EVERYWHERE }],
        cutsOff: [service],
      };
    }),
  );
}

function explain(service: Service, scene: Scene): Hypothesis[] {
  const servers = scene.graph.serversOf(service).filter(({ pods }) => pods.length > 0);
  const { ports } = service;
  // The clients of a headless Service dial its pods, whatever ports it lists.
  if (!ports || service.ip === 'None' || servers.flatMap(containersOf).length === 0) return [];
  const link = { service, ports, servers, scene, failures: failuresToReach(service, scene) };
  const hidden = ports.flatMap((port) => onLoopback(port, link));
  if (hidden.length > 0) return hidden;
  return [...ports.flatMap((port) => [wrongProtocol(port, link), wrongTarget(port, link)]), movedPort(link)]
    .filter((mismatch) => mismatch !== undefined)
    .map((mismatch) => ({
      ...mismatch,
      resource: service,
      evidence: [...quote(service, mismatch.detail?.split(/[:/]/).at(-1)), ...quoteTroubles(link.failures)],
      advice: [words.correctPorts(service)],
      disturbs: servers.filter(({ ailing }) => ailing.length === 0).map(({ resource }) => resource),
      cutsOff: [service],
    }));
}

/** The Service has pods, and sends to a port or by a protocol that they do not serve. */
export const servicePort: Analyzer = {
  analyze: (scene) => servicesIn(scene).flatMap((service) => explain(service, scene)),
};
