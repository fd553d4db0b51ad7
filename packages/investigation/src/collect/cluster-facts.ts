import type { ClusterFacts } from '@dod/metrics';
import type { Snapshot } from '../types/index.ts';

export const toClusterFacts = ({ allWorkloads, graph }: Snapshot): ClusterFacts => ({
  workloads: allWorkloads.map((workload) => ({
    resource: workload.resource,
    pods: workload.pods.map(({ name }) => name),
    services: graph.servicesOf(workload).map(({ name }) => name),
    calls: graph.dependenciesOf(workload.resource).flatMap(({ servers }) => servers.map(({ resource }) => resource)),
  })),
});
