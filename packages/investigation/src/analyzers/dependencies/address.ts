import type { Service } from '@dod/cluster';
import { type Analyzer, type Hypothesis, quote, quoteLine, type Scene } from '../../analyzer.ts';
import type { Address } from '../../graph/addresses.ts';
import { changeOf, isUnwell, quoteTroubles, recentChanges } from '../../graph/corroboration.ts';
import { readingsOf } from '../../graph/graph.ts';
import { namesakeAmong, resembles } from '../../graph/names.ts';
import { type InitWait, initWaitOf } from '../../signs/init-wait.ts';
import { failsToReach } from '../../signs/troubles.ts';
import type { Patient } from '../../stages/patients.ts';
import * as words from '../../words/dependencies.ts';
import { waitsForIt } from '../../words/init-wait.ts';
import { sentences } from '../../words/text.ts';
import { blameClient, eachClient, isTelemetry, ofEnvironment, resolvesForOthers } from './client.ts';

const cause = 'dependency-address';

const serves = ({ ports }: Service, port: number | undefined): boolean =>
  ports?.some((one) => one.port === port) ?? false;
const servicesNear = ({ resource }: Patient, { listed }: Scene): Service[] =>
  listed('Service', resource.namespace) ?? [];

/** The Service that a variable is named after. */
export function namesake({ setting }: Address, services: Service[]): Service | undefined {
  return setting.origin === 'env' ? namesakeAmong(services, setting.name) : undefined;
}

/** The Service that an address all but names, and that the client has no other address for. */
function meant(address: Address, client: Patient, scene: Scene): Service | undefined {
  const { host, port, isImplied } = address;
  const known = new Set(
    scene.graph.dependenciesOf(client.resource).flatMap((one) => (one.address ? [one.service] : [])),
  );
  const there = scene.listed('Service', readingsOf(host, client.resource.namespace)[0]?.namespace) ?? [];
  const near = servicesNear(client, scene);
  const services = there === near ? near : [...there, ...near];
  const [label = ''] = host.split('.');
  const fits = (one: Service): boolean =>
    port && !isImplied ? serves(one, port) : Math.abs(one.name.length - label.length) <= 2;
  const named = namesake(address, services);
  return [
    ...(named && (!port || isImplied || serves(named, port)) ? [named] : []),
    ...services
      .filter((one) => fits(one) && resembles(one.name, label))
      .sort((one, other) => other.name.length - one.name.length),
  ].find((one) => !known.has(one));
}

/** The init container that waits for an address: its command holds it, or uses its variable, or its log names it. */
function waiterFor({ host, setting }: Address, client: Patient, scene: Scene): InitWait | undefined {
  const wait = initWaitOf(client, scene);
  const tokens = [wait?.command, wait?.line?.message]
    .join(' ')
    .split(/[^\w.-]+/)
    .map((word) => word.replace(/(?<!\.)\.+$/, ''));
  const isNamed = tokens.includes(host) || (setting.origin === 'env' && tokens.includes(setting.name));
  return wait?.isIdle && isNamed ? wait : undefined;
}

/** No Service has the name. Optional features leave such addresses lying about, so that alone is no fault. */
function leadsNowhere(address: Address, client: Patient, scene: Scene, isInCluster: boolean): Hypothesis[] {
  const { host, setting } = address;
  const changes = recentChanges(client, scene, changeOf(setting));
  const isMoved = changes.some(({ before }) => !before?.includes(host));
  const failures = scene
    .troublesOf(client)
    .filter((one) => one.host === host && (isInCluster || isMoved ? failsToReach(one) : one.kind === 'dns'));
  if (isTelemetry(`${setting.name} ${host}`) && !failures.some(({ isFatal }) => isFatal)) return [];

  if (!isInCluster && (failures.length === 0 || resolvesForOthers(host, scene))) return [];

  const intended = isInCluster ? meant(address, client, scene) : undefined;
  const isReplaced =
    isInCluster && changes.some(({ before, field }) => before && field !== 'command' && !before.includes(host));
  const looksWrong = setting.origin !== 'file' && (intended !== undefined || isReplaced);
  const waiter = isInCluster ? waiterFor(address, client, scene) : undefined;
  if (failures.length === 0 && !looksWrong && !waiter) return [];

  // The address is right, and whatever kept the Service from being created is the better answer.
  const lacksService = scene.neighbours.some(
    ({ resource }) => resource.name === host && resource.namespace === client.resource.namespace,
  );
  const signs = [failures.length > 0, intended, isMoved, isUnwell(client, scene)].filter(Boolean).length;
  return blameClient(client, scene, changeOf(setting), {
    cause,
    detail: host,
    confidence: lacksService ? 0.7 : signs > 1 ? 0.9 : 0.8,
    rootCause: isInCluster
      ? sentences(words.noSuchService(address, intended?.name), waiter && waitsForIt(waiter.container))
      : words.outOfReach(address, failures[0]?.message ?? ''),
    evidence: [...quote(setting.from, host), ...quoteTroubles(failures), ...quoteLine(waiter?.log, waiter?.line)],
    advice: [words.correctAddress(address, client.resource, intended?.name)],
  });
}

/** The variable is named after one Service and holds another. */
function leadsAstray(address: Address, service: Service, client: Patient, scene: Scene): Hypothesis[] {
  const { host, port, setting } = address;
  const intended = namesake(address, servicesNear(client, scene));
  if (!intended || intended === service) return [];
  const hasItsPort = serves(intended, port) && !serves(service, port);
  const wasRight = recentChanges(client, scene, changeOf(setting)).some(({ before }) =>
    before?.includes(intended.name),
  );
  if (!hasItsPort && !(wasRight && (isUnwell(client, scene) || scene.troublesOf(client).length > 0))) return [];
  return blameClient(client, scene, changeOf(setting), {
    cause,
    detail: host,
    confidence: 0.9,
    rootCause: words.otherService(address, intended.name),
    evidence: quote(setting.from, host),
    advice: [words.correctAddress(address, client.resource, intended.name)],
  });
}

/** The address is in a Secret or in the image, so only the log gives it. A caller's log may merely pass the error on. */
function unwritten(client: Patient, scene: Scene): Hypothesis[] {
  const { graph, neighbours } = scene;
  return scene.troublesOf(client).flatMap((trouble) => {
    const { host, kind, isFatal } = trouble;
    if (kind !== 'dns' || !host || graph.resolve(host, client.resource.namespace) !== null) return [];
    if (neighbours.some((one) => graph.addressesOf(one).some((address) => address.host === host))) return [];
    const intended = servicesNear(client, scene).find(({ name }) => resembles(name, host.split('.')[0] ?? ''));
    const isAwaited = initWaitOf(client, scene)?.log === trouble.log;
    if (!isFatal && !isAwaited && (!intended || isTelemetry(host))) return [];
    return blameClient(client, scene, ofEnvironment, {
      cause,
      detail: host,
      confidence: 0.7,
      rootCause: words.noSuchService({ host }, intended?.name),
      evidence: quoteTroubles([trouble]),
      advice: [words.correctAddress({ host }, client.resource, intended?.name)],
    });
  });
}

export const dependencyAddress: Analyzer = {
  analyze: eachClient((client, scene) => [
    ...scene.graph.addressesOf(client).flatMap((address) => {
      const service = scene.graph.resolve(address.host, client.resource.namespace);
      return service
        ? leadsAstray(address, service, client, scene)
        : leadsNowhere(address, client, scene, service === null);
    }),
    ...unwritten(client, scene),
  ]),
};
