import { clientErrors } from '@dod/logs';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { changeOf, isFailing, isUnwell, quoteTroubles, recentChanges } from '../../graph/corroboration.ts';
import { closedPortOf, hasMovedPort, portsOf } from '../../graph/ports.ts';
import { engineNamedIn, engineOf } from '../../graph/roles.ts';
import { failsToReach, type Trouble } from '../../signs/troubles.ts';
import type { Patient } from '../../stages/patients.ts';
import * as words from '../../words/dependencies.ts';
import { blameClient, eachClient, isOfDatabase, isTelemetry, ofEnvironment } from './client.ts';
import { databaseOf } from './which-database.ts';

const cause = 'dependency-port';

const failuresOf = (client: Patient, scene: Scene): Trouble[] =>
  scene.troublesOf(client).filter((one) => failsToReach(one) && one.kind !== 'dns');

/** Even one of these bears out a wrong port. A bare refusal does not: a Service refuses while its pods start. */
const rareFailuresOf = (client: Patient, scene: Scene): Trouble[] =>
  scene.heardFrom(client).flatMap((log) =>
    clientErrors(log)
      .filter(
        ({ kind, host, port, recent }) => recent && host && (kind === 'unreachable' || (kind === 'refused' && port)),
      )
      .map((error) => ({ ...error, log, isFatal: false })),
  );

/** A setting names a Service, and a port that it does not have. */
function written(client: Patient, scene: Scene): Hypothesis[] {
  return scene.graph.dependenciesOf(client.resource).flatMap((dependency) => {
    const { address, service } = dependency;
    const port = closedPortOf(dependency);
    if (!address || port === undefined || hasMovedPort(dependency, scene)) return [];
    const setting = address.portSetting ?? address.setting;
    const usual = failuresOf(client, scene);
    const failures = (usual.length > 0 || address.isImplied ? usual : rareFailuresOf(client, scene)).filter(
      (one) =>
        (one.port ?? port) === port &&
        (!one.host || scene.graph.resolve(one.host, client.resource.namespace) === service),
    );
    const isLoose =
      address.isImplied || setting.origin === 'file' || service.ip === 'None' || isTelemetry(service.name);
    if (isLoose && !failures.some((one) => one.host)) return [];
    const isSure =
      failures.length > 0 || isFailing(client, scene) || recentChanges(client, scene, changeOf(setting)).length > 0;
    return blameClient(client, scene, changeOf(setting), {
      cause,
      detail: `${service.name}:${port}`,
      confidence: isSure ? 0.9 : 0.7,
      rootCause: words.closedPort(setting, service.name, port, portsOf(service)),
      evidence: [...quote(setting.from, String(port)), ...quoteTroubles(failures)],
      advice: [words.correctPort(setting, client.resource, portsOf(service))],
    });
  });
}

/** Only the log gives the port. */
function logged(client: Patient, scene: Scene): Hypothesis[] {
  const { graph, neighbours } = scene;
  return failuresOf(client, scene).flatMap((trouble) => {
    const { host, port } = trouble;
    const service = host && graph.resolve(host, client.resource.namespace);
    if (!host || !port || !service || isTelemetry(service.name)) return [];
    const dependency = { client, service, servers: graph.serversOf(service) };
    const isWritten = neighbours.some(({ resource }) =>
      graph.dependenciesOf(resource).some((one) => one.service === service && one.address?.port === port),
    );
    if (isWritten || dependency.servers.includes(client) || closedPortOf(dependency, { host, port }) === undefined)
      return [];
    return blameClient(client, scene, ofEnvironment, {
      cause,
      detail: `${service.name}:${port}`,
      confidence: 0.85,
      rootCause: words.closedPort(undefined, service.name, port, portsOf(service)),
      evidence: quoteTroubles([trouble]),
      advice: [words.correctPort(undefined, client.resource, portsOf(service))],
    });
  });
}

/** A database's port is written, while its host is in a Secret. No database of that kind here has the port. */
function hostless(client: Patient, scene: Scene): Hypothesis[] {
  const { graph, neighbours } = scene;
  return graph.settingsOf(client).flatMap((setting) => {
    const port = Number(setting.value);
    if (setting.origin !== 'env' || !/PORT$/i.test(setting.name) || !port || !isOfDatabase(setting.name)) return [];
    if (engineOf(client) || graph.addressesOf(client).some(({ portSetting }) => portSetting === setting)) return [];
    const engine = engineNamedIn(setting.name);
    const databases = neighbours.filter((one) => engineOf(one) && engineOf(one) === (engine ?? engineOf(one)));
    const database = databaseOf(client, setting.name, scene);
    const [service] = database ? graph.servicesOf(database) : [];
    if (!service?.ports || databases.flatMap(graph.servicesOf).some((one) => portsOf(one).includes(port))) return [];
    const failures = failuresOf(client, scene);
    const isNew = recentChanges(client, scene, changeOf(setting)).length > 0;
    if (failures.length === 0 && client.ailing.length === 0 && !isNew && !isUnwell(client, scene)) return [];
    return blameClient(client, scene, changeOf(setting), {
      cause,
      detail: `${service.name}:${port}`,
      confidence: 0.85,
      rootCause: words.closedPort(setting, service.name, port, portsOf(service)),
      evidence: [...quote(setting.from, setting.name, setting.value), ...quoteTroubles(failures)],
      advice: [words.correctPort(setting, client.resource, portsOf(service))],
    });
  });
}

/** Nothing shows the address. But the name resolves, the database is up, and no other client of it fails to connect. */
function alone(client: Patient, scene: Scene): Hypothesis[] {
  const cannotConnect = (one: Patient): Trouble | undefined =>
    failuresOf(one, scene).find(
      ({ host, log }) =>
        !host && log.lines.some((line) => /communications link failure|can't connect to \w+ server/i.test(line)),
    );
  const trouble = cannotConnect(client);
  const database = trouble?.isFatal ? databaseOf(client, 'mysql', scene) : undefined;
  if (!trouble || !database || database.pods.length === 0 || database.ailing.length > 0) return [];
  if (scene.graph.dependenciesOf(client.resource).some(({ servers }) => servers.includes(database))) return [];
  if (scene.troublesOf(client).some(({ kind }) => kind === 'dns') || scene.neighbours.filter(cannotConnect).length > 1)
    return [];
  return blameClient(client, scene, ofEnvironment, {
    cause,
    detail: database.resource.name,
    confidence: 0.7,
    rootCause: words.aloneShutOut(database.resource.name, trouble.message),
    evidence: quoteTroubles([trouble]),
    advice: [
      words.correctPort(undefined, client.resource, scene.graph.servicesOf(database).slice(0, 1).flatMap(portsOf)),
    ],
  });
}

export const dependencyPort: Analyzer = {
  analyze: eachClient((client, scene) => [written, logged, hostless, alone].flatMap((rule) => rule(client, scene))),
};
