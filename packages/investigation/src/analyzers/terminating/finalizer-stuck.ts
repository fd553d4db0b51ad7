import {
  type ClusterObject,
  type Kind,
  listClaimNames,
  type Namespace,
  type ObjectRef,
  type Pod,
  toObjectKey,
  WORKLOAD_KINDS,
} from '@dod/cluster';
import { MINUTE_MS, SECOND_MS } from '@dod/runtime';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { getAgeMs } from '../../checks/pod-health.ts';
import { formatKubectlRef } from '../../messages/format.ts';
import * as messages from '../../messages/stuck-terminating.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis } from '../../types/index.ts';

const FINALIZED_KINDS: Kind[] = ['Pod', 'PersistentVolumeClaim', 'Service', 'ConfigMap', ...WORKLOAD_KINDS];
/** A running controller removes its finalizer within seconds. Built-in finalizers first wait for other deletions. */
const CUSTOM_FINALIZER_MS = 5 * SECOND_MS;
const BUILT_IN_FINALIZER_MS = 2 * MINUTE_MS;
const BUILT_IN = /^(?:foregroundDeletion|orphan)$|(?:^|\.)(?:kubernetes|k8s)\.io\//;
const CLAIM_IN_USE = 'kubernetes.io/pvc-protection';

/** The resource to blame: a pod's workload if it has one, or else the object itself. */
export const findOwningWorkload = (object: ClusterObject, { allWorkloads }: ClusterSnapshot): ObjectRef =>
  allWorkloads.find(({ ownedKeys, controller }) => controller && ownedKeys.has(toObjectKey(object)))?.resource ??
  object;

const findPodUsingClaim = (claim: ClusterObject, { listed }: ClusterSnapshot): Pod | undefined =>
  listed('Pod', claim.namespace)?.find((pod) => !pod.deleting && listClaimNames(pod).includes(claim.name));

const hasEnded = ({ statuses }: ClusterObject & Pick<Pod, 'statuses'>): boolean =>
  statuses?.every(({ state }) => state?.is === 'terminated') ?? false;

function explainFinalizers(object: ClusterObject, snapshot: ClusterSnapshot): Hypothesis[] {
  const { finalizers = [], deleteBy } = object;
  const user = finalizers.includes(CLAIM_IN_USE) ? findPodUsingClaim(object, snapshot) : undefined;
  const isPrompt = user || finalizers.some((one) => !BUILT_IN.test(one));
  const late = getAgeMs(deleteBy, snapshot.now);
  // `describe` does not show a pod's finalizers, but little else keeps a pod whose containers have all ended.
  const isHeld = finalizers.length > 0 || (!object.finalizers && hasEnded(object));
  if (!isHeld || late < (isPrompt ? CUSTOM_FINALIZER_MS : BUILT_IN_FINALIZER_MS)) return [];
  return [
    {
      cause: 'finalizer-stuck',
      resource: findOwningWorkload(object, snapshot),
      certainty: late < BUILT_IN_FINALIZER_MS || !isPrompt ? 'likely' : 'strong',
      rootCause: messages.heldByFinalizerMessage(object, finalizers, user?.name),
      evidence: quoteEvidence(object, object.name, ...finalizers),
      advice: [
        user
          ? { action: messages.adviseReleaseClaim(user.name), risk: messages.DELETES_DATA_RISK }
          : {
              action: messages.FIX_FINALIZER_ADVICE,
              kubectl: `edit ${formatKubectlRef(object)}`,
              risk: messages.SKIPS_CLEANUP_RISK,
            },
      ],
    },
  ];
}

/** What holds a namespace may be of a kind that is never read, but its conditions name it. */
function explainNamespaceContent(namespace: Namespace, snapshot: ClusterSnapshot): Hypothesis[] {
  const unmet = (namespace.conditions ?? []).filter(({ status }) => status === 'True');
  const condition = unmet.find(({ type }) => type !== 'NamespaceContentRemaining');
  const late = getAgeMs(namespace.deleteBy, snapshot.now);
  const isOrderly = /(?:kubernetes|k8s)\.io\//.test(condition?.message ?? '');
  if (!condition?.message || late < (isOrderly ? BUILT_IN_FINALIZER_MS : CUSTOM_FINALIZER_MS)) return [];
  const reasons = unmet.flatMap(({ message }) => message ?? []);
  return [
    {
      cause: 'finalizer-stuck',
      resource: namespace,
      certainty: 'likely',
      rootCause: messages.namespaceTerminatingMessage(namespace.name, reasons),
      evidence: quoteEvidence(namespace, ...reasons),
      advice: [
        {
          action: messages.FIX_FINALIZER_ADVICE,
          kubectl: `describe ${formatKubectlRef(namespace)}`,
          risk: messages.SKIPS_CLEANUP_RISK,
        },
      ],
    },
  ];
}

function analyze(snapshot: ClusterSnapshot): Hypothesis[] {
  const { listed, scope } = snapshot;
  const namespaces = (listed('Namespace', undefined) ?? []).filter(
    ({ name, deleting }) => deleting && name === (scope.namespace ?? name),
  );
  const contents = FINALIZED_KINDS.flatMap((kind): ClusterObject[] => listed(kind, scope.namespace) ?? [])
    .filter(({ deleting }) => deleting)
    .flatMap((object) => explainFinalizers(object, snapshot))
    .map((one) => ({ ...one, affects: namespaces.filter(({ name }) => name === one.resource.namespace) }));
  return [
    ...contents,
    ...namespaces.flatMap((one) => [...explainFinalizers(one, snapshot), ...explainNamespaceContent(one, snapshot)]),
  ];
}

/** It offers no fix: removing a finalizer skips the clean-up that it stands for. */
export const finalizerStuckAnalyzer: Analyzer = {
  scopeKinds: ({ scope: { target } }) => {
    if (!target) return ['PersistentVolumeClaim', 'Namespace'];
    return target.kind === 'PersistentVolumeClaim' ? [target.kind] : [];
  },
  analyze,
};
