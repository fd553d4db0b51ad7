// A table does not say who owns what, but controllers name what they make after themselves.
import { withObservation } from '../api/convert/common-fields.ts';
import type { Kind } from '../model/kinds.ts';
import { type ClusterObject, type ObjectRef, toObjectKey } from '../model/object.ts';

/** Generated suffixes have no vowels, and none of the digits 0, 1 and 3. */
const RANDOM = '[bcdfghjklmnpqrstvwxz24-9]';
const OF_DEPLOYMENT = new RegExp(`^(.+)-${RANDOM}{6,10}$`);
const GENERATED = new RegExp(`^(.+)-${RANDOM}{5}$`);

type Exists = (ref: ObjectRef) => boolean;

export function inferOwnerFromName(
  { kind, namespace, name, labels }: ClusterObject,
  exists: Exists,
): ObjectRef | undefined {
  const ref = (kind: Kind, name: string | undefined): ObjectRef | undefined =>
    name ? { kind, namespace, name } : undefined;
  const stem = name.slice(0, Math.max(0, name.lastIndexOf('-')));
  const known = (...kinds: Kind[]): ObjectRef | undefined =>
    kinds.map((one) => ref(one, stem)).find((one) => one && exists(one));
  if (kind === 'ReplicaSet') return known('Deployment', 'Rollout') ?? ref('Deployment', OF_DEPLOYMENT.exec(name)?.[1]);
  if (kind === 'Job') return /-\d{8,}$/.test(name) ? ref('CronJob', stem) : undefined;
  if (kind !== 'Pod') return undefined;
  if (/-\d{1,4}$/.test(name))
    return labels?.['statefulset.kubernetes.io/pod-name'] ? ref('StatefulSet', stem) : known('StatefulSet');
  const isOfDeployment =
    (GENERATED.test(name) && OF_DEPLOYMENT.test(stem)) ||
    exists({ kind: 'Deployment', namespace, name: stem.replace(/-\w+$/, '') });
  return known('ReplicaSet', 'DaemonSet', 'Job') ?? (isOfDeployment ? ref('ReplicaSet', stem) : undefined);
}

/** The ReplicaSets that pods name as their owners, which link those pods to their Deployments. */
export function inferReplicaSetsFromPods(pods: ClusterObject[], exists: Exists): ClusterObject[] {
  const implied = new Map<string, ClusterObject>();
  for (const { owner, labels } of pods) {
    if (owner?.kind !== 'ReplicaSet' || exists(owner)) continue;
    const suffix = `-${labels?.['pod-template-hash']}`;
    const labelled = owner.name.endsWith(suffix)
      ? { ...owner, kind: 'Deployment', name: owner.name.slice(0, -suffix.length) }
      : undefined;
    implied.set(
      toObjectKey(owner),
      withObservation({ ...owner, owner: labelled ?? inferOwnerFromName(withObservation(owner), exists) }),
    );
  }
  return [...implied.values()];
}
