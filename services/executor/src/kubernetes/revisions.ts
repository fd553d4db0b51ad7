import type { Api } from './api.ts';
import { collectionPath, controllerOf, type KubeObject, selectorOf, type Template, type Workload } from './objects.ts';

export interface Revision {
  number: number;
  template: Template;
  /** The ReplicaSet or ControllerRevision that records it. */
  metadata: KubeObject['metadata'];
}

interface ControllerRevision extends Pick<KubeObject, 'metadata'> {
  revision: number;
  data: { spec: { template: Template & { $patch?: string } } };
}

function ofReplicaSet({ metadata, spec }: Workload): Revision {
  const template = structuredClone(spec.template);
  delete template.metadata?.labels?.['pod-template-hash'];
  return { number: Number(metadata.annotations?.['deployment.kubernetes.io/revision'] ?? 0), template, metadata };
}

function ofControllerRevision({ metadata, revision, data }: ControllerRevision): Revision {
  const { $patch: _directive, ...template } = data.spec.template;
  return { number: revision, template, metadata };
}

/** A workload's revisions, the present one first. */
export async function revisionsOf(api: Api, kind: string, workload: Workload): Promise<Revision[]> {
  const { namespace, uid } = workload.metadata;
  const owned = async <T extends Pick<KubeObject, 'metadata'>>(record: string): Promise<T[]> =>
    (await api.list<T>(collectionPath(record, namespace), selectorOf(workload))).filter(
      (one) => controllerOf(one)?.uid === uid,
    );
  const revisions =
    kind === 'Deployment'
      ? (await owned<Workload>('ReplicaSet')).map(ofReplicaSet)
      : (await owned<ControllerRevision>('ControllerRevision')).map(ofControllerRevision);
  return revisions.sort((one, other) => other.number - one.number);
}
