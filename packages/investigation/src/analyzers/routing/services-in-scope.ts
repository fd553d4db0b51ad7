import type { Kind, Service } from '@dod/cluster';
import type { ClusterInventory, ClusterSnapshot } from '../../types/index.ts';

/** Those of the scope's namespace, and those elsewhere that something in scope calls. */
export function listServicesInScope({ scope, listed, workloads, graph }: ClusterSnapshot): Service[] {
  const called = workloads.flatMap(({ resource }) => graph.dependenciesOf(resource).map(({ service }) => service));
  return [...new Set([...(listed('Service', scope.namespace) ?? []), ...called])];
}

/** Lists these kinds only if the scope has Services that they could affect. */
export const scopeKindsIfServicesExist =
  (...kinds: Kind[]) =>
  ({ workloads, graph, scope }: ClusterInventory): Kind[] =>
    !scope.target || workloads.some((one) => graph.servicesOf(one).length + graph.addressesOf(one).length > 0)
      ? kinds
      : [];
