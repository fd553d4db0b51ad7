// The gateway allows ten requests a second, so only the objects that may explain a fault are described.
import type { Kind, ObjectsByKind } from '../model/kinds.ts';
import { type ClusterObject, findCondition, toObjectKey } from '../model/object.ts';
import type { Workload } from '../model/workload.ts';

/** Replicas fail alike, and only the last few revisions or runs are ever compared. */
const MAX_PER_OWNER = 3;
const MAX_DESCRIBED = 50;
/** Every object is described in a list of at most this length. */
const SHORT_LIST_LENGTH = 10;

const lacksReplicas = ({ desired, ready }: Workload): boolean => desired !== ready || desired === 0;

const UNHEALTHY_CHECKS: { [K in Kind]?: (object: ObjectsByKind[K]) => boolean } = {
  Pod: ({ ready, phase, statuses }) => phase !== 'Succeeded' && (!ready || Boolean(statuses?.[0]?.restarts)),
  Deployment: lacksReplicas,
  StatefulSet: lacksReplicas,
  DaemonSet: lacksReplicas,
  Job: (job) => !findCondition(job, 'Complete'),
  PersistentVolumeClaim: ({ phase }) => phase !== 'Bound',
  PersistentVolume: ({ phase }) => phase !== 'Bound',
  Endpoints: ({ ready }) => ready?.length === 0,
  Node: (node) => node.cordoned === true || findCondition(node, 'Ready')?.status !== 'True',
};

/** For these kinds, `kubectl describe` shows nothing that `kubectl get` does not. */
const LISTED_ONLY = new Set<Kind>([
  'Namespace',
  'ServiceAccount',
  'StorageClass',
  'IngressClass',
  'ControllerRevision',
]);
/** Objects of these kinds are described only if they or their owners look unhealthy. */
const NUMEROUS_KINDS = new Set<Kind>([
  'Pod',
  'ReplicaSet',
  'Job',
  'Endpoints',
  'PersistentVolume',
  'PersistentVolumeClaim',
]);
/** Their JSON holds what `describe` leaves out, such as affinity, hooks, and the size that a claim asks for. */
const HAS_MORE_IN_JSON = new Set<Kind>([
  'Pod',
  'Deployment',
  'StatefulSet',
  'DaemonSet',
  'Job',
  'ReplicaSet',
  'ControllerRevision',
  'PersistentVolumeClaim',
]);

export const looksUnhealthy = (object: ClusterObject): boolean =>
  UNHEALTHY_CHECKS[object.kind as Kind]?.(object as never) ?? false;

function keepNewestPerOwner(objects: ClusterObject[], limit: number): ClusterObject[] {
  const counts = new Map<string, number>();
  return objects
    .toSorted((one, other) => Number(other.createdAt ?? 0) - Number(one.createdAt ?? 0))
    .filter((object) => {
      const owner = toObjectKey(object.owner ?? object);
      counts.set(owner, (counts.get(owner) ?? 0) + 1);
      return (counts.get(owner) ?? 0) <= limit;
    });
}

/** Picks the objects to describe and those to read as JSON. `unhealthyOwners` holds the keys of workloads. */
export function selectObjectsToRead(
  kind: Kind,
  objects: ClusterObject[],
  unhealthyOwners: Set<string>,
): { describe: ClusterObject[]; json: ClusterObject[] } {
  const unhealthy = keepNewestPerOwner(
    objects.filter((one) => looksUnhealthy(one) || (one.owner && unhealthyOwners.has(toObjectKey(one.owner)))),
    MAX_PER_OWNER,
  );
  const others =
    objects.length <= SHORT_LIST_LENGTH || !NUMEROUS_KINDS.has(kind)
      ? objects
      : kind === 'Pod'
        ? keepNewestPerOwner(objects, 1).slice(0, 2 * SHORT_LIST_LENGTH)
        : [];
  return {
    describe: LISTED_ONLY.has(kind) ? [] : [...new Set([...unhealthy, ...others])].slice(0, MAX_DESCRIBED),
    json: HAS_MORE_IN_JSON.has(kind) ? unhealthy.slice(0, MAX_DESCRIBED) : [],
  };
}
