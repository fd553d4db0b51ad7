import type { KubernetesClient } from './client.ts';
import {
  collectionApiPath,
  findControllerOwnerReference,
  formatLabelSelector,
  type KubeObject,
  type PodTemplate,
  type Workload,
} from './objects.ts';

export interface WorkloadRevision {
  number: number;
  template: PodTemplate;
  /** The ReplicaSet or ControllerRevision that records it. */
  metadata: KubeObject['metadata'];
}

interface ControllerRevision extends Pick<KubeObject, 'metadata'> {
  revision: number;
  data: { spec: { template: PodTemplate & { $patch?: string } } };
}

function fromReplicaSet({ metadata, spec }: Workload): WorkloadRevision {
  const template = structuredClone(spec.template);
  delete template.metadata?.labels?.['pod-template-hash'];
  return { number: Number(metadata.annotations?.['deployment.kubernetes.io/revision'] ?? 0), template, metadata };
}

function fromControllerRevision({ metadata, revision, data }: ControllerRevision): WorkloadRevision {
  const { $patch: _directive, ...template } = data.spec.template;
  return { number: revision, template, metadata };
}

/** A workload's revisions, the present one first. */
export async function listWorkloadRevisions(
  api: KubernetesClient,
  kind: string,
  workload: Workload,
): Promise<WorkloadRevision[]> {
  const { namespace, uid } = workload.metadata;
  const owned = async <T extends Pick<KubeObject, 'metadata'>>(record: string): Promise<T[]> =>
    (await api.list<T>(collectionApiPath(record, namespace), formatLabelSelector(workload))).filter(
      (one) => findControllerOwnerReference(one)?.uid === uid,
    );
  const revisions =
    kind === 'Deployment'
      ? (await owned<Workload>('ReplicaSet')).map(fromReplicaSet)
      : (await owned<ControllerRevision>('ControllerRevision')).map(fromControllerRevision);
  return revisions.sort((one, other) => other.number - one.number);
}
