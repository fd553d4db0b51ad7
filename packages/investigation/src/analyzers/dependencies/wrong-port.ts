import type { Service } from '@dod/cluster';
import { findClientErrors } from '@dod/logs';
import { isConnectError } from '../../checks/call-errors.ts';
import { quoteCallErrors, quoteEvidence } from '../../checks/evidence-quotes.ts';
import { hasNoUnhealthyPods } from '../../checks/workloads.ts';
import {
  createSettingChangeFilter,
  hasOverdueOrRestartedPods,
  hasSettingChanged,
  isFailingOrAlerting,
} from '../../graph/failure-evidence.ts';
import { findPortMissingFromService, isServicePortMismatched, listServicePorts } from '../../graph/service-ports.ts';
import { detectDatabaseEngine, parseDatabaseEngine, runsDatabase } from '../../graph/workload-roles.ts';
import * as messages from '../../messages/dependency-failures.ts';
import type { Analyzer, CallError, ClusterSnapshot, ConfigSetting, Hypothesis, Workload } from '../../types/index.ts';
import { analyzeEachClient, blameClient, isEnvChange, isTelemetryAddress, mentionsDatabase } from './blame-client.ts';
import { guessDatabase } from './guess-database.ts';

const cause = 'dependency-port';

const listConnectErrors = (client: Workload, snapshot: ClusterSnapshot): CallError[] =>
  snapshot.callErrorsOf(client).filter((one) => isConnectError(one) && one.kind !== 'dns');

/** Errors that confirm a wrong port even once. A plain refusal does not: a Service refuses while its pods start. */
const listOneOffFailures = (client: Workload, snapshot: ClusterSnapshot): CallError[] =>
  snapshot.workloadLogs(client).flatMap((log) =>
    findClientErrors(log)
      .filter(
        ({ kind, host, port, recent }) => recent && host && (kind === 'unreachable' || (kind === 'refused' && port)),
      )
      .map((error) => ({ ...error, log, isFatal: false })),
  );

type WrongPort = Pick<Hypothesis, 'certainty' | 'evidence'> & {
  service: Service;
  port: number;
  setting?: ConfigSetting;
};

function blameWrongPort(client: Workload, snapshot: ClusterSnapshot, wrong: WrongPort): Hypothesis[] {
  const { service, port, setting, ...rest } = wrong;
  return blameClient(client, snapshot, setting ? createSettingChangeFilter(setting) : isEnvChange, {
    ...rest,
    cause,
    detail: `${service.name}:${port}`,
    rootCause: messages.portNotExposedMessage(setting, service.name, port, listServicePorts(service)),
    advice: [messages.adviseCorrectClientPort(setting, client.resource, listServicePorts(service))],
  });
}

/** A setting names a Service, and a port that it does not have. */
function explainConfiguredPort(client: Workload, snapshot: ClusterSnapshot): Hypothesis[] {
  return snapshot.graph.dependenciesOf(client.resource).flatMap((dependency) => {
    const { address, service } = dependency;
    const port = findPortMissingFromService(dependency);
    if (!address || port === undefined || isServicePortMismatched(dependency, snapshot)) return [];
    const setting = address.portSetting ?? address.setting;
    const usual = listConnectErrors(client, snapshot);
    const failures = (usual.length > 0 || address.isImplied ? usual : listOneOffFailures(client, snapshot)).filter(
      (one) => (one.port ?? port) === port && (!one.host || snapshot.graph.resolveFor(client, one.host) === service),
    );
    const isLoose =
      address.isImplied || setting.origin === 'file' || service.ip === 'None' || isTelemetryAddress(service.name);
    if (isLoose && !failures.some((one) => one.host)) return [];
    const isSure =
      failures.length > 0 ||
      hasOverdueOrRestartedPods(client, snapshot) ||
      hasSettingChanged(client, snapshot, setting);
    const evidence = [...quoteEvidence(setting.from, String(port)), ...quoteCallErrors(failures)];
    return blameWrongPort(client, snapshot, {
      service,
      port,
      setting,
      evidence,
      certainty: isSure ? 'confirmed' : 'likely',
    });
  });
}

/** Only the log gives the port. */
function explainLoggedPort(client: Workload, snapshot: ClusterSnapshot): Hypothesis[] {
  const { graph, allWorkloads } = snapshot;
  return listConnectErrors(client, snapshot).flatMap((callError) => {
    const { host, port } = callError;
    const service = host && graph.resolveFor(client, host);
    if (!host || !port || !service || isTelemetryAddress(service.name)) return [];
    const dependency = { client, service, servers: graph.serversOf(service) };
    const isWritten = allWorkloads.some(({ resource }) =>
      graph.dependenciesOf(resource).some((one) => one.service === service && one.address?.port === port),
    );
    if (
      isWritten ||
      dependency.servers.includes(client) ||
      findPortMissingFromService(dependency, { host, port }) === undefined
    )
      return [];
    const evidence = quoteCallErrors([callError]);
    return blameWrongPort(client, snapshot, { service, port, evidence, certainty: 'strong' });
  });
}

/** A database's port is written, while its host is in a Secret. No database of that kind here has the port. */
function explainPortWithoutHost(client: Workload, snapshot: ClusterSnapshot): Hypothesis[] {
  const { graph, allWorkloads } = snapshot;
  return graph.settingsOf(client).flatMap((setting) => {
    const port = Number(setting.value);
    if (setting.origin !== 'env' || !/PORT$/i.test(setting.name) || !port || !mentionsDatabase(setting.name)) return [];
    if (detectDatabaseEngine(client) || graph.addressesOf(client).some(({ portSetting }) => portSetting === setting))
      return [];
    const engine = parseDatabaseEngine(setting.name);
    const databases = allWorkloads.filter((one) => runsDatabase(one, engine));
    const database = guessDatabase(client, setting.name, snapshot);
    const [service] = database ? graph.servicesOf(database) : [];
    if (!service?.ports || databases.flatMap(graph.servicesOf).some((one) => listServicePorts(one).includes(port)))
      return [];
    const failures = listConnectErrors(client, snapshot);
    const isNew = hasSettingChanged(client, snapshot, setting);
    if (failures.length === 0 && hasNoUnhealthyPods(client) && !isNew && !isFailingOrAlerting(client, snapshot))
      return [];
    const evidence = [...quoteEvidence(setting.from, setting.name, setting.value), ...quoteCallErrors(failures)];
    return blameWrongPort(client, snapshot, { service, port, setting, evidence, certainty: 'strong' });
  });
}

/** The address is unknown, but the name resolves, the database is up and its other clients connect. */
function explainOnlyFailingClient(client: Workload, snapshot: ClusterSnapshot): Hypothesis[] {
  const cannotConnect = (one: Workload): CallError | undefined =>
    listConnectErrors(one, snapshot).find(
      ({ host, log }) =>
        !host && log.lines.some((line) => /communications link failure|can't connect to \w+ server/i.test(line)),
    );
  const callError = cannotConnect(client);
  const database =
    callError && (callError.isFatal || hasOverdueOrRestartedPods(client, snapshot))
      ? guessDatabase(client, 'mysql', snapshot)
      : undefined;
  if (!callError || !database || database.pods.length === 0 || !hasNoUnhealthyPods(database)) return [];
  if (snapshot.graph.dependenciesOf(client.resource).some(({ servers }) => servers.includes(database))) return [];
  if (
    snapshot.callErrorsOf(client).some(({ kind }) => kind === 'dns') ||
    snapshot.allWorkloads.filter(cannotConnect).length > 1
  )
    return [];
  const ports = snapshot.graph.servicesOf(database).slice(0, 1).flatMap(listServicePorts);
  return blameClient(client, snapshot, isEnvChange, {
    cause,
    detail: database.resource.name,
    certainty: 'likely',
    rootCause: messages.onlyClientFailingMessage(database.resource.name, callError.message),
    evidence: quoteCallErrors([callError]),
    advice: [messages.adviseCorrectClientPort(undefined, client.resource, ports)],
  });
}

const RULES = [explainConfiguredPort, explainLoggedPort, explainPortWithoutHost, explainOnlyFailingClient];

export const wrongPortAnalyzer: Analyzer = {
  analyze: analyzeEachClient((client, snapshot) => RULES.flatMap((rule) => rule(client, snapshot))),
};
