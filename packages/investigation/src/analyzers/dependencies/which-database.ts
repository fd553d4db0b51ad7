import type { Scene } from '../../analyzer.ts';
import { endpointsIn } from '../../graph/addresses.ts';
import { sharedStart } from '../../graph/names.ts';
import { engineNamedIn, engineOf } from '../../graph/roles.ts';
import { secretsReadBy } from '../../graph/settings.ts';
import type { Patient } from '../../stages/patients.ts';
import { isOfDatabase } from './client.ts';

/** A client's own name, and those of the Secrets that it reads, tend to begin as its database's does. */
function affinity(client: Patient, { resource }: Patient): number {
  const names = [client.resource.name, ...secretsReadBy(client)];
  return Math.max(...names.map((name) => sharedStart(name, resource.name)));
}

/**
 * The database that a client means by a message that names no host: one that its settings name, or its log, or else the
 * likeliest of the namespace. Undefined when it has the address of a database outside the cluster.
 */
export function databaseOf(
  client: Patient,
  message: string,
  { graph, neighbours, heardFrom }: Scene,
): Patient | undefined {
  const { namespace } = client.resource;
  const engine = engineNamedIn(message);
  const fits = (one: Patient): boolean =>
    one !== client && engineOf(one) !== undefined && engineOf(one) === (engine ?? engineOf(one));
  const configured = graph.dependenciesOf(client.resource).flatMap(({ servers }) => servers);
  const logged = heardFrom(client)
    .flatMap(({ lines }) => lines.findLast((line) => /jdbc:\w+:\/\//.test(line)) ?? [])
    .flatMap(endpointsIn)
    .flatMap(({ host }) => graph.resolve(host, namespace) ?? [])
    .flatMap(graph.serversOf);
  const named = [...configured, ...logged].find(fits) ?? configured.find(({ resource }) => isOfDatabase(resource.name));
  if (named) return named;
  if (
    graph
      .addressesOf(client)
      .some(({ host, setting }) => isOfDatabase(setting.name) && graph.resolve(host, namespace) === undefined)
  )
    return undefined;
  return neighbours
    .filter((one) => one.resource.namespace === namespace && fits(one))
    .sort((one, other) => affinity(client, other) - affinity(client, one))[0];
}
