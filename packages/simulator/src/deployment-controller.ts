// The simulator's Deployment controller. A rollout ends at once, unless its pods fail: then it sticks, as a real one does.
import { createHash, randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { applyMergePatch, type KubeObjectStore } from './kube-object-store.ts';
import type { Container, DeploymentOrReplicaSet, KubeObject, KubeObjectMetadata, Pod } from './kube-object-types.ts';
import { buildBackOffEvent, buildPodStatus, type SimulatedImageBehaviour, simulateContainer } from './kubelet.ts';

const REVISION = 'deployment.kubernetes.io/revision';
const HASH = 'pod-template-hash';
export const SIMULATED_NODE_NAME = 'worker-1';

/** Names that Kubernetes generates have no vowels. */
const suffix = (bytes: Buffer): string => [...bytes].map((byte) => 'bcdfghjklmnpqrstvwxz2456789'[byte % 27]).join('');
const getRevision = (set: DeploymentOrReplicaSet): number => Number(set.metadata.annotations?.[REVISION]);
const countReady = (set: DeploymentOrReplicaSet): number => set.status?.readyReplicas ?? 0;
const isReady = (pod: Pod): boolean => pod.status?.containerStatuses.every((one) => one.ready) ?? false;

/** Returns a function that reconciles the Deployments of one namespace, or of all. */
export function createDeploymentController(
  objects: KubeObjectStore,
  behaviours: Map<string, SimulatedImageBehaviour>,
  logs: Map<string, string>,
): (namespace?: string) => void {
  const run = (container: Container, at: string): ReturnType<typeof simulateContainer> =>
    simulateContainer(container, behaviours.get(container.image) ?? {}, at);
  const listOwned = <T extends KubeObject>({ metadata }: DeploymentOrReplicaSet, plural: string): T[] =>
    objects
      .list<T>(plural, metadata.namespace)
      .filter((one) => one.metadata.ownerReferences?.[0]?.uid === metadata.uid);
  const buildChildMetadata = (
    { apiVersion, kind, metadata: { name, namespace, uid } }: DeploymentOrReplicaSet,
    ending: string,
  ): KubeObjectMetadata => ({
    name: `${name}-${ending}`,
    namespace,
    ownerReferences: [{ apiVersion, kind, name, uid, controller: true }],
  });

  function runPod(pod: Pod): Pod {
    const { name, namespace, creationTimestamp = '' } = pod.metadata;
    const statuses = pod.spec.containers.map((container) => {
      const { status, log } = run(container, creationTimestamp);
      logs.set(`${namespace}/${name}`, log);
      if ('waiting' in status.state) objects.save(buildBackOffEvent(pod, status));
      return status;
    });
    return objects.save({ ...pod, status: buildPodStatus(statuses, creationTimestamp) });
  }

  function scale(set: DeploymentOrReplicaSet, replicas: number): DeploymentOrReplicaSet {
    const pods = listOwned<Pod>(set, 'pods');
    for (const pod of pods.splice(replicas)) objects.remove(pod);
    while (pods.length < replicas) {
      const { metadata, spec } = set.spec.template;
      const identity = { ...metadata, ...buildChildMetadata(set, suffix(randomBytes(5))) };
      pods.push(
        objects.save({
          apiVersion: 'v1',
          kind: 'Pod',
          metadata: identity,
          spec: { ...spec, nodeName: SIMULATED_NODE_NAME },
        }),
      );
    }
    const ready = pods.map(runPod).filter(isReady).length;
    const status = { replicas, readyReplicas: ready, availableReplicas: ready };
    return objects.save(applyMergePatch(set, { spec: { replicas }, status }));
  }

  function currentSet(deployment: DeploymentOrReplicaSet, sets: DeploymentOrReplicaSet[]): DeploymentOrReplicaSet {
    const { template, selector } = deployment.spec;
    const unhashed = (set: DeploymentOrReplicaSet): object =>
      applyMergePatch(set.spec.template, { metadata: { labels: { [HASH]: null } } });
    const known = sets.find((set) => isDeepStrictEqual(unhashed(set), template));
    const latest = Math.max(0, ...sets.map(getRevision));
    if (known && getRevision(known) === latest) return known;
    const annotations = { [REVISION]: String(latest + 1) };
    if (known) return objects.save(applyMergePatch(known, { metadata: { annotations } }));
    const hash = suffix(createHash('sha256').update(JSON.stringify(template)).digest().subarray(0, 10));
    const labels = { ...template.metadata.labels, [HASH]: hash };
    return objects.save({
      apiVersion: 'apps/v1',
      kind: 'ReplicaSet',
      metadata: { ...buildChildMetadata(deployment, hash), labels, annotations },
      spec: {
        selector: applyMergePatch(selector, { matchLabels: { [HASH]: hash } }),
        template: applyMergePatch(template, { metadata: { labels } }),
      },
    });
  }

  function reconcile(deployment: DeploymentOrReplicaSet): void {
    const { replicas = 1, strategy, template } = deployment.spec;
    const sets = listOwned<DeploymentOrReplicaSet>(deployment, 'replicasets');
    const current = currentSet(deployment, sets);
    const old = sets.filter((set) => set.metadata.uid !== current.metadata.uid);
    const works = template.spec.containers.every((container) => run(container, '').status.ready);
    const stuck = !works && strategy?.type !== 'Recreate' && old.some((set) => countReady(set) > 0);
    const updatedReplicas = stuck ? Math.min(replicas, 1) : replicas;
    const scaled = [scale(current, updatedReplicas), ...old.map((set) => scale(set, stuck ? countReady(set) : 0))];
    const sum = (field: 'replicas' | 'readyReplicas'): number =>
      scaled.reduce((total, set) => total + (set.status?.[field] ?? 0), 0);
    const ready = sum('readyReplicas');
    const status = {
      observedGeneration: deployment.metadata.generation,
      replicas: sum('replicas'),
      updatedReplicas,
      readyReplicas: ready,
      availableReplicas: ready,
      conditions: [
        ready >= replicas
          ? { type: 'Available', status: 'True', reason: 'MinimumReplicasAvailable' }
          : { type: 'Available', status: 'False', reason: 'MinimumReplicasUnavailable' },
        { type: 'Progressing', status: 'True', reason: works ? 'NewReplicaSetAvailable' : 'ReplicaSetUpdated' },
      ],
    };
    objects.save(applyMergePatch(deployment, { metadata: { annotations: current.metadata.annotations }, status }));
  }

  return (namespace) => {
    for (const deployment of objects.list<DeploymentOrReplicaSet>('deployments', namespace))
      if (!deployment.spec.paused) reconcile(deployment);
  };
}
