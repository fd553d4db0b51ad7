import type { KubernetesClient } from './client.ts';
import {
  collectionPath,
  findController,
  formatLabelSelector,
  type KubeObject,
  type PodTemplate,
  type Workload,
} from './objects.ts';

export interface Revision {
  number: number;
  template: PodTemplate;
  /** The ReplicaSet or ControllerRevision that records it. */
  metadata: KubeObject['metadata'];
}

interface ControllerRevision extends Pick<KubeObject, 'metadata'> {
  revision: number;
  data: { spec: { template: PodTemplate & { $patch?: string } } };
}

function fromReplicaSet({ metadata, spec }: Workload): Revision {
  const template = structuredClone(spec.template);
  delete template.metadata?.labels?.['pod-template-hash'];
  return { number: Number(metadata.annotations?.['deployment.kubernetes.io/revision'] ?? 0), template, metadata };
}

function fromControllerRevision({ metadata, revision, data }: ControllerRevision): Revision {
  const { $patch: _directive, ...template } = data.spec.template;
  return { number: revision, template, metadata };
}

/** A workload's revisions, the present one first. */
export async function listRevisions(api: KubernetesClient, kind: string, workload: Workload): Promise<Revision[]> {
  const { namespace, uid } = workload.metadata;
  const owned = async <T extends Pick<KubeObject, 'metadata'>>(record: string): Promise<T[]> =>
    (await api.list<T>(collectionPath(record, namespace), formatLabelSelector(workload))).filter(
      (one) => findController(one)?.uid === uid,
    );
  const revisions =
    kind === 'Deployment'
      ? (await owned<Workload>('ReplicaSet')).map(fromReplicaSet)
      : (await owned<ControllerRevision>('ControllerRevision')).map(fromControllerRevision);
  return revisions.sort((one, other) => other.number - one.number);
}
