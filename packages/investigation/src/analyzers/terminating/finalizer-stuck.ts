import {
  type ClusterObject,
  claimsOf,
  type Kind,
  keyOf,
  type Namespace,
  type Pod,
  type Ref,
  WORKLOAD_KINDS,
} from '@dod/cluster';
import { MINUTE, SECOND } from '@dod/runtime';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { argumentsFor } from '../../remedies.ts';
import { elapsed } from '../../signs/health.ts';
import * as words from '../../words/terminating.ts';

const HOLDABLE: Kind[] = ['Pod', 'PersistentVolumeClaim', 'Service', 'ConfigMap', ...WORKLOAD_KINDS];
/** A controller that is there acts within seconds. Those of Kubernetes itself first wait for other things to go. */
const PROMPT_MS = 5 * SECOND;
const PATIENT_MS = 2 * MINUTE;
const BUILT_IN = /^(?:foregroundDeletion|orphan)$|(?:^|\.)(?:kubernetes|k8s)\.io\//;
const CLAIM_IN_USE = 'kubernetes.io/pvc-protection';

/** The thing to change: a pod's workload, while there is one. */
export const ownerOf = (object: ClusterObject, { neighbours }: Scene): Ref =>
  neighbours.find(({ members, workload }) => workload && members.has(keyOf(object)))?.resource ?? object;

const userOf = (claim: ClusterObject, { listed }: Scene): Pod | undefined =>
  listed('Pod', claim.namespace)?.find((pod) => !pod.deleting && claimsOf(pod).includes(claim.name));

const hasEnded = ({ statuses }: ClusterObject & Pick<Pod, 'statuses'>): boolean =>
  statuses?.every(({ state }) => state?.is === 'terminated') ?? false;

function held(object: ClusterObject, scene: Scene): Hypothesis[] {
  const { finalizers = [], deleteBy } = object;
  const user = finalizers.includes(CLAIM_IN_USE) ? userOf(object, scene) : undefined;
  const isPrompt = user || finalizers.some((one) => !BUILT_IN.test(one));
  const late = elapsed(deleteBy, scene.now) ?? Number.POSITIVE_INFINITY;
  // `describe` does not show a pod's finalizers, but little else keeps a pod whose containers have all ended.
  const isHeld = finalizers.length > 0 || (!object.finalizers && hasEnded(object));
  if (!isHeld || late < (isPrompt ? PROMPT_MS : PATIENT_MS)) return [];
  return [
    {
      cause: 'finalizer-stuck',
      resource: ownerOf(object, scene),
      confidence: late < PATIENT_MS || !isPrompt ? 0.7 : 0.85,
      rootCause: words.held(object, finalizers, user?.name),
      evidence: quote(object, object.name, ...finalizers),
      advice: [
        user
          ? { action: words.releaseClaim(user.name), risk: words.DELETES_DATA }
          : { action: words.FREE_FINALIZER, kubectl: `edit ${argumentsFor(object)}`, risk: words.SKIPS_CLEANUP },
      ],
    },
  ];
}

/** What holds a namespace may be of a kind that is never read, but its conditions name it. */
function heldFromWithin(namespace: Namespace, scene: Scene): Hypothesis[] {
  const unmet = (namespace.conditions ?? []).filter(({ status }) => status === 'True');
  const condition = unmet.find(({ type }) => type !== 'NamespaceContentRemaining');
  const late = elapsed(namespace.deleteBy, scene.now) ?? Number.POSITIVE_INFINITY;
  const isOrderly = /(?:kubernetes|k8s)\.io\//.test(condition?.message ?? '');
  if (!condition?.message || late < (isOrderly ? PATIENT_MS : PROMPT_MS)) return [];
  const messages = unmet.flatMap(({ message }) => message ?? []);
  return [
    {
      cause: 'finalizer-stuck',
      resource: namespace,
      confidence: 0.7,
      rootCause: words.namespaceHeld(namespace.name, messages),
      evidence: quote(namespace, ...messages),
      advice: [
        { action: words.FREE_FINALIZER, kubectl: `describe ${argumentsFor(namespace)}`, risk: words.SKIPS_CLEANUP },
      ],
    },
  ];
}

function analyze(scene: Scene): Hypothesis[] {
  const { listed, scope } = scene;
  const namespaces = (listed('Namespace', undefined) ?? []).filter(
    ({ name, deleting }) => deleting && name === (scope.namespace ?? name),
  );
  const contents = HOLDABLE.flatMap((kind): ClusterObject[] => listed(kind, scope.namespace) ?? [])
    .filter(({ deleting }) => deleting)
    .flatMap((object) => held(object, scene))
    .map((one) => ({ ...one, affects: namespaces.filter(({ name }) => name === one.resource.namespace) }));
  return [...contents, ...namespaces.flatMap((one) => [...held(one, scene), ...heldFromWithin(one, scene)])];
}

/** It offers no fix: removing a finalizer skips the clean-up that it stands for. */
export const finalizerStuck: Analyzer = {
  surveys: ({ scope: { target } }) => {
    if (!target) return ['PersistentVolumeClaim', 'Namespace'];
    return target.kind === 'PersistentVolumeClaim' ? [target.kind] : [];
  },
  analyze,
};
