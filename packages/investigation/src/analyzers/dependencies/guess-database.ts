import { parseHostsAndPorts } from '../../graph/addresses.ts';
import { commonPrefixLength } from '../../graph/name-matching.ts';
import { parseDatabaseEngine, runsDatabase } from '../../graph/workload-roles.ts';
import { listWorkloadEnvSecretNames } from '../../graph/workload-settings.ts';
import type { ClusterSnapshot, Workload } from '../../types/index.ts';
import { mentionsDatabase } from './blame-client.ts';

/** A client's own name, and those of the Secrets that it reads, tend to begin as its database's does. */
function scoreNameMatch(client: Workload, { resource }: Workload): number {
  const names = [client.resource.name, ...listWorkloadEnvSecretNames(client)];
  return Math.max(...names.map((name) => commonPrefixLength(name, resource.name)));
}

/**
 * The database that a client means by a message that names no host: one that its settings name, or its log, or else the
 * likeliest of the namespace. Undefined when it has the address of a database outside the cluster.
 */
export function guessDatabase(
  client: Workload,
  message: string,
  { graph, allWorkloads, workloadLogs }: ClusterSnapshot,
): Workload | undefined {
  const { namespace } = client.resource;
  const engine = parseDatabaseEngine(message);
  const fits = (one: Workload): boolean => one !== client && runsDatabase(one, engine);
  const configured = graph.dependenciesOf(client.resource).flatMap(({ servers }) => servers);
  const logged = workloadLogs(client)
    .flatMap(({ lines }) => lines.findLast((line) => /jdbc:\w+:\/\//.test(line)) ?? [])
    .flatMap(parseHostsAndPorts)
    .flatMap(({ host }) => graph.resolve(host, namespace) ?? [])
    .flatMap(graph.serversOf);
  const named =
    [...configured, ...logged].find(fits) ?? configured.find(({ resource }) => mentionsDatabase(resource.name));
  if (named) return named;
  if (
    graph
      .addressesOf(client)
      .some(({ host, setting }) => mentionsDatabase(setting.name) && graph.resolve(host, namespace) === undefined)
  )
    return undefined;
  return allWorkloads
    .filter((one) => one.resource.namespace === namespace && fits(one))
    .sort((one, other) => scoreNameMatch(client, other) - scoreNameMatch(client, one))[0];
}
