import type { Service } from '@dod/cluster';
import { joinSentences } from '@dod/runtime';
import { isConnectError } from '../../checks/call-errors.ts';
import { quoteCallErrors, quoteEvidence, quoteLogLine } from '../../checks/evidence-quotes.ts';
import { findStuckInitContainer, type StuckInitContainer } from '../../checks/stuck-init-container.ts';
import { createSettingChangeFilter, isFailingOrAlerting, listRecentSpecChanges } from '../../graph/failure-evidence.ts';
import { findByNameStem, isSimilarName } from '../../graph/name-matching.ts';
import { parseServiceHost } from '../../graph/service-graph.ts';
import * as messages from '../../messages/dependency-failures.ts';
import { initWaitsForDependencyMessage } from '../../messages/start-up-failures.ts';
import type { Analyzer, ClusterSnapshot, ConfiguredEndpoint, Hypothesis, Workload } from '../../types/index.ts';
import {
  analyzeEachClient,
  blameClient,
  hostResolvesForOtherWorkloads,
  isEnvChange,
  isTelemetryAddress,
} from './blame-client.ts';

const cause = 'dependency-address';

const serves = ({ ports }: Service, port: number | undefined): boolean =>
  ports?.some((one) => one.port === port) ?? false;
const listLocalServices = ({ resource }: Workload, { listed }: ClusterSnapshot): Service[] =>
  listed('Service', resource.namespace) ?? [];

/** The Service that a variable is named after. */
export function findServiceByVariable({ setting }: ConfiguredEndpoint, services: Service[]): Service | undefined {
  return setting.origin === 'env' ? findByNameStem(services, setting.name) : undefined;
}

/** The Service whose name is closest to an address, among those that the client has no other address for. */
function guessIntendedService(
  address: ConfiguredEndpoint,
  client: Workload,
  snapshot: ClusterSnapshot,
): Service | undefined {
  const { host, port, isImplied } = address;
  const known = new Set(
    snapshot.graph.dependenciesOf(client.resource).flatMap((one) => (one.address ? [one.service] : [])),
  );
  const there = snapshot.listed('Service', parseServiceHost(host, client.resource.namespace)[0]?.namespace) ?? [];
  const near = listLocalServices(client, snapshot);
  const services = there === near ? near : [...there, ...near];
  const [label = ''] = host.split('.');
  const fits = (one: Service): boolean =>
    port && !isImplied ? serves(one, port) : Math.abs(one.name.length - label.length) <= 2;
  const named = findServiceByVariable(address, services);
  return [
    ...(named && (!port || isImplied || serves(named, port)) ? [named] : []),
    ...services
      .filter((one) => fits(one) && isSimilarName(one.name, label))
      .sort((one, other) => other.name.length - one.name.length),
  ].find((one) => !known.has(one));
}

/** The init container that waits for an address: its command holds it, or uses its variable, or its log names it. */
function findWaitingInit(
  { host, setting }: ConfiguredEndpoint,
  client: Workload,
  snapshot: ClusterSnapshot,
): StuckInitContainer | undefined {
  const wait = findStuckInitContainer(client, snapshot);
  const tokens = [wait?.command, wait?.line?.message]
    .join(' ')
    .split(/[^\w.-]+/)
    .map((word) => word.replace(/(?<!\.)\.+$/, ''));
  const isNamed = tokens.includes(host) || (setting.origin === 'env' && tokens.includes(setting.name));
  return wait?.isIdle && isNamed ? wait : undefined;
}

/** No Service has the name. Disabled features often leave such addresses, so more evidence is required. */
function explainUnknownHost(
  address: ConfiguredEndpoint,
  client: Workload,
  snapshot: ClusterSnapshot,
  isInCluster: boolean,
): Hypothesis[] {
  const { host, setting } = address;
  const changes = listRecentSpecChanges(client, snapshot, createSettingChangeFilter(setting));
  const isMoved = changes.some(({ before }) => !before?.includes(host));
  const failures = snapshot
    .callErrorsOf(client)
    .filter((one) => one.host === host && (isInCluster || isMoved ? isConnectError(one) : one.kind === 'dns'));
  if (isTelemetryAddress(`${setting.name} ${host}`) && !failures.some(({ isFatal }) => isFatal)) return [];

  if (!isInCluster && (failures.length === 0 || hostResolvesForOtherWorkloads(host, snapshot))) return [];

  const intended = isInCluster ? guessIntendedService(address, client, snapshot) : undefined;
  const isReplaced =
    isInCluster && changes.some(({ before, field }) => before && field !== 'command' && !before.includes(host));
  const looksWrong = setting.origin !== 'file' && (intended !== undefined || isReplaced);
  const waiter = isInCluster ? findWaitingInit(address, client, snapshot) : undefined;
  if (failures.length === 0 && !looksWrong && !waiter) return [];

  // If a workload has that name, the address is right, and the cause of its missing Service should rank higher.
  const lacksService = snapshot.allWorkloads.some(
    ({ resource }) => resource.name === host && resource.namespace === client.resource.namespace,
  );
  const signalCount = [failures.length > 0, intended, isMoved, isFailingOrAlerting(client, snapshot)].filter(
    Boolean,
  ).length;
  return blameClient(client, snapshot, createSettingChangeFilter(setting), {
    cause,
    detail: host,
    certainty: lacksService ? 'likely' : signalCount > 1 ? 'confirmed' : 'strong',
    rootCause: isInCluster
      ? joinSentences(
          messages.noSuchServiceMessage(address, intended?.name),
          waiter && initWaitsForDependencyMessage(waiter.container),
        )
      : messages.addressUnreachableMessage(address, failures[0]?.message ?? ''),
    evidence: [
      ...quoteEvidence(setting.from, host),
      ...quoteCallErrors(failures),
      ...quoteLogLine(waiter?.log, waiter?.line),
    ],
    advice: [messages.adviseCorrectAddress(address, client.resource, intended?.name)],
  });
}

/** The variable is named after one Service and holds another. */
function explainWrongService(
  address: ConfiguredEndpoint,
  service: Service,
  client: Workload,
  snapshot: ClusterSnapshot,
): Hypothesis[] {
  const { host, port, setting } = address;
  const intended = findServiceByVariable(address, listLocalServices(client, snapshot));
  if (!intended || intended === service) return [];
  const hasItsPort = serves(intended, port) && !serves(service, port);
  const wasRight = listRecentSpecChanges(client, snapshot, createSettingChangeFilter(setting)).some(({ before }) =>
    before?.includes(intended.name),
  );
  if (!hasItsPort && !(wasRight && (isFailingOrAlerting(client, snapshot) || snapshot.callErrorsOf(client).length > 0)))
    return [];
  return blameClient(client, snapshot, createSettingChangeFilter(setting), {
    cause,
    detail: host,
    certainty: 'confirmed',
    rootCause: messages.pointsAtOtherServiceMessage(address, intended.name),
    evidence: quoteEvidence(setting.from, host),
    advice: [messages.adviseCorrectAddress(address, client.resource, intended.name)],
  });
}

/** The address is in a Secret or in the image, so only the log gives it. A caller's log may merely pass the error on. */
function explainLoggedHost(client: Workload, snapshot: ClusterSnapshot): Hypothesis[] {
  const { graph, allWorkloads } = snapshot;
  return snapshot.callErrorsOf(client).flatMap((callError) => {
    const { host, kind, isFatal } = callError;
    if (kind !== 'dns' || !host || graph.resolveFor(client, host) !== null) return [];
    if (allWorkloads.some((one) => graph.hasAddress(one, host))) return [];
    const intended = listLocalServices(client, snapshot).find(({ name }) =>
      isSimilarName(name, host.split('.')[0] ?? ''),
    );
    const isAwaited = findStuckInitContainer(client, snapshot)?.log === callError.log;
    if (!isFatal && !isAwaited && (!intended || isTelemetryAddress(host))) return [];
    return blameClient(client, snapshot, isEnvChange, {
      cause,
      detail: host,
      certainty: 'likely',
      rootCause: messages.noSuchServiceMessage({ host }, intended?.name),
      evidence: quoteCallErrors([callError]),
      advice: [messages.adviseCorrectAddress({ host }, client.resource, intended?.name)],
    });
  });
}

export const wrongAddressAnalyzer: Analyzer = {
  analyze: analyzeEachClient((client, snapshot) => [
    ...snapshot.graph.addressesOf(client).flatMap((address) => {
      const service = snapshot.graph.resolveFor(client, address.host);
      return service
        ? explainWrongService(address, service, client, snapshot)
        : explainUnknownHost(address, client, snapshot, service === null);
    }),
    ...explainLoggedHost(client, snapshot),
  ]),
};
