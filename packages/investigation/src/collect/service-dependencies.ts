// Reads what it takes to draw the dependency graph, into other namespaces where an address leads there.

import { type Kind, toObjectKey, WORKLOAD_KINDS } from '@dod/cluster';
import { listConfigReferences, usesConfigMaps } from '../checks/config-references.ts';
import { groupByWorkload } from '../checks/workloads.ts';
import { buildServiceGraph, includeDependencies, parseServiceHost } from '../graph/service-graph.ts';
import { getPodSpecWithSource } from '../graph/workload-settings.ts';
import type { ServiceGraph, Workload } from '../types/index.ts';
import type { ClusterReader } from './cluster-reader.ts';
import { INVENTORY_KINDS } from './scope-targets.ts';

const MAX_OTHER_NAMESPACES = 5;

/** The workloads of a namespace whose lists have arrived, after reading what only some namespaces need. */
export async function readNamespaceWorkloads(
  { listed }: ClusterReader,
  read: (kind: Kind) => Promise<unknown>,
  namespace: string | undefined,
  now: Date,
): Promise<Workload[]> {
  const controllers = WORKLOAD_KINDS.flatMap((kind) => listed(kind, namespace) ?? []);
  if (controllers.some(({ kind }) => kind === 'StatefulSet' || kind === 'DaemonSet')) await read('ControllerRevision');
  const revisions = [...(listed('ReplicaSet', namespace) ?? []), ...(listed('ControllerRevision', namespace) ?? [])];
  const workloads = groupByWorkload(controllers, revisions, listed('Pod', namespace) ?? [], now);
  if (workloads.some((one) => usesConfigMaps(getPodSpecWithSource(one)?.spec))) await read('ConfigMap');
  const configMaps = new Map(listed('ConfigMap', namespace)?.map((one) => [toObjectKey(one), one]));
  for (const workload of workloads) {
    const keys = listConfigReferences(getPodSpecWithSource(workload)?.spec).map((one) =>
      toObjectKey({ ...workload.resource, ...one }),
    );
    workload.configMaps = [...new Set(keys)].flatMap((key) => configMaps.get(key) ?? []);
  }
  return workloads;
}

/** `db.data` may be a Service of the namespace `data`, where `example.com` is not. */
async function findCalledNamespaces(
  reader: ClusterReader,
  graph: ServiceGraph,
  clients: Workload[],
): Promise<string[]> {
  const named = clients.flatMap((client) =>
    graph.addressesOf(client).flatMap(({ host }) => {
      const home = client.resource.namespace;
      const namespace = parseServiceHost(host, home)[0]?.namespace;
      return namespace && !graph.resolve(host, home) && !reader.listed('Service', namespace)
        ? [{ host, namespace }]
        : [];
    }),
  );
  if (named.length > 0) await reader.listOptional('Namespace', undefined);
  const existing = reader.listed('Namespace', undefined);
  const real = named.filter(
    ({ host, namespace }) => /\.svc\b/.test(host) || existing?.some(({ name }) => name === namespace),
  );
  return [...new Set(real.map(({ namespace }) => namespace))];
}

export async function readServiceDependencies(
  reader: ClusterReader,
  home: Workload[],
  targeted: Workload[],
  now: Date,
): Promise<{ graph: ServiceGraph; neighbours: Workload[] }> {
  const allWorkloads = [...home];
  const visited = new Set<string>();
  for (;;) {
    const graph = buildServiceGraph(allWorkloads, reader.listed);
    const next = (await findCalledNamespaces(reader, graph, includeDependencies(graph, targeted)))
      .filter((namespace) => !visited.has(namespace))
      .slice(0, MAX_OTHER_NAMESPACES - visited.size);
    if (next.length === 0) return { graph, neighbours: allWorkloads };
    const found = next.map(async (namespace) => {
      visited.add(namespace);
      const read = (kind: Kind): Promise<unknown> => reader.listOptional(kind, namespace);
      await Promise.all(INVENTORY_KINDS.map(read));
      const workloads = await readNamespaceWorkloads(reader, read, namespace, now);
      return workloads.filter(({ resource }) => resource.namespace === namespace);
    });
    allWorkloads.push(...(await Promise.all(found)).flat());
  }
}
