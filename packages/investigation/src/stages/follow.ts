// Reads what it takes to draw the dependency graph, into other namespaces where an address leads there.

import { type Kind, WORKLOAD_KINDS } from '@dod/cluster';
import { buildGraph, type Graph, readingsOf, withDependencies } from '../graph/graph.ts';
import { specOf } from '../graph/settings.ts';
import type { Reader } from '../reader.ts';
import { usesConfigMaps } from '../signs/references.ts';
import { groupPatients, type Patient } from './patients.ts';
import { NEIGHBOURHOOD } from './scope.ts';

const MOST_OTHER_NAMESPACES = 5;

/** The workloads of a namespace whose lists have arrived, after reading what only some namespaces need. */
export async function patientsOf(
  { listed }: Reader,
  read: (kind: Kind) => Promise<unknown>,
  namespace: string | undefined,
  now: Date,
): Promise<Patient[]> {
  const workloads = WORKLOAD_KINDS.flatMap((kind) => listed(kind, namespace) ?? []);
  if (workloads.some(({ kind }) => kind === 'StatefulSet' || kind === 'DaemonSet')) await read('ControllerRevision');
  const revisions = [...(listed('ReplicaSet', namespace) ?? []), ...(listed('ControllerRevision', namespace) ?? [])];
  const patients = groupPatients(workloads, revisions, listed('Pod', namespace) ?? [], now);
  if (patients.some((one) => usesConfigMaps(specOf(one)?.spec))) await read('ConfigMap');
  return patients;
}

/** `db.data` may be a Service of the namespace `data`, where `example.com` is not. */
async function namespacesNamed(reader: Reader, graph: Graph, clients: Patient[]): Promise<string[]> {
  const named = clients.flatMap((client) =>
    graph.addressesOf(client).flatMap(({ host }) => {
      const home = client.resource.namespace;
      const namespace = readingsOf(host, home)[0]?.namespace;
      return namespace && !graph.resolve(host, home) && !reader.listed('Service', namespace)
        ? [{ host, namespace }]
        : [];
    }),
  );
  if (named.length > 0) await reader.glance('Namespace', undefined);
  const existing = reader.listed('Namespace', undefined);
  const real = named.filter(
    ({ host, namespace }) => /\.svc\b/.test(host) || existing?.some(({ name }) => name === namespace),
  );
  return [...new Set(real.map(({ namespace }) => namespace))];
}

export async function follow(
  reader: Reader,
  home: Patient[],
  asked: Patient[],
  now: Date,
): Promise<{ graph: Graph; neighbours: Patient[] }> {
  const neighbours = [...home];
  const visited = new Set<string>();
  for (;;) {
    const graph = buildGraph(neighbours, reader.listed);
    const next = (await namespacesNamed(reader, graph, withDependencies(graph, asked)))
      .filter((namespace) => !visited.has(namespace))
      .slice(0, MOST_OTHER_NAMESPACES - visited.size);
    if (next.length === 0) return { graph, neighbours };
    const found = next.map(async (namespace) => {
      visited.add(namespace);
      const read = (kind: Kind): Promise<unknown> => reader.glance(kind, namespace);
      await Promise.all(NEIGHBOURHOOD.map(read));
      const patients = await patientsOf(reader, read, namespace, now);
      return patients.filter(({ resource }) => resource.namespace === namespace);
    });
    neighbours.push(...(await Promise.all(found)).flat());
  }
}
