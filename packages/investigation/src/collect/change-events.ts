// Reads the events that the timeline is made from. They are context, so a report is complete without them.
import type { ClusterEvent, ObjectRef } from '@dod/cluster';
import type { ClusterInventory } from '../types/index.ts';
import type { ClusterReader } from './cluster-reader.ts';

export async function readChangeEvents(reader: ClusterReader, inventory: ClusterInventory): Promise<ClusterEvent[]> {
  const { scope, workloads, nodes } = inventory;
  const { namespace } = scope;
  const nodeNames = new Set([
    ...nodes.map(({ name }) => name),
    ...workloads.flatMap(({ pods }) => pods.flatMap(({ node }) => node ?? [])),
  ]);
  async function readScaling(): Promise<ClusterEvent[] | undefined> {
    if (!namespace) return undefined;
    await reader.listOptional('HorizontalPodAutoscaler', namespace);
    const deployments = workloads.flatMap(({ resource }): ObjectRef[] =>
      resource.kind === 'Deployment' && resource.namespace === namespace ? [resource] : [],
    );
    return reader.eventsOptional(namespace, [
      ...deployments,
      ...(reader.listed('HorizontalPodAutoscaler', namespace) ?? []),
    ]);
  }
  if (reader.isSlow) return [];
  const about = [...nodeNames].map((name) => ({ kind: 'Node', name }));
  const answers = await Promise.all([readScaling(), about.length > 0 ? reader.eventsOptional(undefined, about) : []]);
  return answers.flatMap((events) => events ?? []);
}
