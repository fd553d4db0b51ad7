import { type Pod, toObjectKey } from '@dod/cluster';
import { groupBy, MINUTE_MS } from '@dod/runtime';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { elapsedMs, getLastExit } from '../../checks/pod-health.ts';
import { isOutdatedPod } from '../../checks/recent-rollouts.ts';
import { listJobsSinceLastSuccess } from '../../checks/workloads.ts';
import * as messages from '../../messages/running-failures.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis, Workload } from '../../types/index.ts';

const RECENT_MS = 15 * MINUTE_MS;
/** The kubelet measures a pod's disk use about once a minute. */
const MEASURED_WITHIN_MS = 2 * MINUTE_MS;
const OWN_LIMIT = /exceed(?:s|ed) (?:the|its) (?:total |local )?(?:ephemeral storage )?limit/;

function evictedAt({ conditions = [], statuses = [], createdAt }: Pod): Date | undefined {
  const times = [
    createdAt,
    ...conditions.map(({ since }) => since),
    ...statuses.map((one) => getLastExit(one)?.finishedAt),
  ];
  return times.filter((time) => time !== undefined).sort((one, other) => Number(other) - Number(one))[0];
}

/** Evicted pods stay listed for days. One shows a present fault only until its replacement has run for longer. */
function isStillRelevant(pod: Pod, workload: Workload, now: Date): boolean {
  const { resource, controller, pods, unhealthy } = workload;
  if (resource.kind === 'Pod') return true;
  if (pod.owner?.kind === 'Job') return listJobsSinceLastSuccess(workload).some(({ name }) => name === pod.owner?.name);
  const at = evictedAt(pod);
  const age = elapsedMs(at, now);
  if (age === undefined || age > RECENT_MS || controller?.desired === 0 || isOutdatedPod(pod, workload)) return false;
  // A replacement on another node escapes a node's shortage, but not the pod's own limit.
  if (!OWN_LIMIT.test(pod.message ?? '')) return unhealthy.length === pods.length;
  return age < 1.5 * (elapsedMs(pod.createdAt, at) ?? 0) + MEASURED_WITHIN_MS;
}

function explain(workload: Workload, evictedPods: Pod[], now: Date): Hypothesis | [] {
  const pod = evictedPods.find((one) => isStillRelevant(one, workload, now));
  if (!pod) return [];
  const isOwnLimit = OWN_LIMIT.test(pod.message ?? '');
  return {
    cause: 'evicted',
    resource: workload.resource,
    certainty: isOwnLimit ? 'confirmed' : workload.pods.includes(pod) ? 'strong' : 'possible',
    rootCause: messages.podEvictedMessage(pod, evictedPods.length),
    evidence: quoteEvidence(pod, pod.message?.trim(), pod.reason),
    advice: [{ action: isOwnLimit ? messages.REDUCE_DISK_USE_ADVICE : messages.RAISE_RESOURCE_REQUESTS_ADVICE }],
  };
}

function analyze({ workloads, listed, scope, now }: ClusterSnapshot): Hypothesis[] {
  const evictedPods = (listed('Pod', scope.namespace) ?? []).filter(
    ({ reason, deleting }) => reason === 'Evicted' && !deleting,
  );
  const byKey = groupBy(evictedPods, toObjectKey);
  const listOwned = ({ ownedKeys }: Workload): Pod[] => [...ownedKeys].flatMap((key) => byKey.get(key) ?? []);
  return workloads.flatMap((workload) => explain(workload, listOwned(workload), now));
}

export const evictionAnalyzer: Analyzer = { analyze };
