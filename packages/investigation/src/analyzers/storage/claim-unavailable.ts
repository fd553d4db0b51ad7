import { listClaimNames, type PersistentVolumeClaim, type Pod } from '@dod/cluster';
import { parseQuantity } from '@dod/procedures';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { getQuotaUsage, quotaBlocksClaimMessage } from '../../messages/admission.ts';
import * as messages from '../../messages/storage.ts';
import type {
  Analyzer,
  CandidateWorkload,
  ClusterSnapshot,
  Hypothesis,
  HypothesisWithoutResource,
  ListedObjectsLookup,
} from '../../types/index.ts';
import {
  type BlockingQuotaLimit,
  blameQuotas,
  getQuotaCause,
  getQuotaRemaining,
  quoteQuotaLimit,
} from '../admission/pod-quota.ts';
import {
  findSchedulerError,
  isUnscheduled,
  parseUnschedulableReasons,
  wasUnschedulable,
} from '../scheduling/scheduler-message.ts';
import { blameWorkload, createChangedFieldFilter } from '../shared-fixes.ts';
import { explainUnboundClaim } from './unbound-claim.ts';

const mayAwaitClaim = (pod: Pod): boolean => pod.phase === 'Pending' && listClaimNames(pod).length > 0;

/** A refused claim leaves no event. The quota shows it: it is full, or smaller than the volume that waits for the claim. */
function findQuotaBlock(
  claim: string,
  { resource }: CandidateWorkload,
  snapshot: ClusterSnapshot,
): BlockingQuotaLimit | undefined {
  const free = snapshot
    .listed('PersistentVolume', undefined)
    ?.filter(({ phase, size }) => phase === 'Available' && size);
  const [smallest] = (free ?? [])
    .map(({ size = '' }) => size)
    .sort((one, other) => parseQuantity(one) - parseQuantity(other));
  for (const quota of snapshot.listed('ResourceQuota', resource.namespace) ?? []) {
    for (const key of Object.keys(quota.hard ?? {})) {
      if (getQuotaCause(key) !== 'quota-storage' || key.includes('ephemeral')) continue;
      const size = key.endsWith('storage') ? smallest : undefined;
      if (getQuotaRemaining(quota, key) >= parseQuantity(size ?? '1')) continue;
      const rootCause = quotaBlocksClaimMessage(getQuotaUsage(quota, key), claim, size);
      return { quota, key, certainty: 'strong', rootCause, evidence: quoteQuotaLimit(quota, key), affects: [resource] };
    }
  }
  return undefined;
}

function findMissingClaim(pod: Pod, snapshot: ClusterSnapshot): string | undefined {
  const claims = snapshot.listed('PersistentVolumeClaim', pod.namespace);
  const reported = /persistentvolumeclaim "([^"]+)" (?:not found|is being deleted)/.exec(
    findSchedulerError(pod, snapshot)?.message ?? '',
  )?.[1];
  if (!claims) return reported;
  return [...listClaimNames(pod), ...(reported ? [reported] : [])].find(
    (name) => !claims.some((one) => one.name === name && !one.deleting),
  );
}

/** A claim that waits for its first consumer is Pending because the pod is, unless the scheduler says otherwise. */
function isBlockingPod(claim: PersistentVolumeClaim, pod: Pod, snapshot: ClusterSnapshot): boolean {
  if (claim.phase !== 'Pending') return false;
  const [obstacle] = parseUnschedulableReasons(findSchedulerError(pod, snapshot)?.message ?? '');
  if (obstacle && obstacle.filter !== 'other') return obstacle.filter === 'claim';
  const storageClass = snapshot.listed('StorageClass', undefined)?.find(({ name }) => name === claim.storageClass);
  const events = snapshot.eventsOf(claim) ?? [];
  const awaitsPod = storageClass?.waitsForConsumer || events.some(({ reason }) => reason === 'WaitForFirstConsumer');
  return !awaitsPod || wasUnschedulable(pod, snapshot) || events.some(({ reason }) => reason.includes('Provisioning'));
}

const listPodClaims = (pod: Pod, listed: ListedObjectsLookup): PersistentVolumeClaim[] =>
  listed('PersistentVolumeClaim', pod.namespace)?.filter(({ name }) => listClaimNames(pod).includes(name)) ?? [];

function explain(pod: Pod, snapshot: ClusterSnapshot): HypothesisWithoutResource | undefined {
  const rejection = findSchedulerError(pod, snapshot);
  const reported = quoteEvidence(rejection?.from, rejection?.message);
  const plainly = (
    cause: keyof typeof messages.CLAIM_ADVICE_BY_CAUSE,
    rootCause: HypothesisWithoutResource['rootCause'],
  ): HypothesisWithoutResource => ({
    cause,
    certainty: 'confirmed',
    rootCause,
    evidence: rejection ? reported : quoteEvidence(pod, ...listClaimNames(pod)),
    advice: [{ action: messages.CLAIM_ADVICE_BY_CAUSE[cause], kubectl: `describe pvc -n ${pod.namespace}` }],
  });

  const missing = findMissingClaim(pod, snapshot);
  const claims = listPodClaims(pod, snapshot.listed);
  const isDeleting = claims.some(({ name }) => name === missing);
  if (missing) return plainly('pvc-missing', messages.claimMissingMessage(missing, isDeleting));
  if (rejection?.message.includes('ReadWriteOncePod'))
    return plainly('pv-occupied', messages.claimInUseMessage(listClaimNames(pod)));
  const lost = claims.find(({ phase }) => phase === 'Lost');
  if (lost)
    return plainly(
      'pvc-missing',
      messages.claimUnboundMessage(lost.name, messages.volumeMissingMessage(lost.volume ?? '')),
    );
  const [unbound] = claims.flatMap(
    (claim) => (isBlockingPod(claim, pod, snapshot) && explainUnboundClaim(claim, rejection?.message, snapshot)) || [],
  );
  return unbound && { ...unbound, evidence: [...unbound.evidence, ...reported] };
}

function analyze(snapshot: ClusterSnapshot): Hypothesis[] {
  const blocks: BlockingQuotaLimit[] = [];
  const hypotheses = snapshot.candidates.flatMap((candidate) => {
    const pod = candidate.unhealthy.find((one) => isUnscheduled(one) || mayAwaitClaim(one));
    const explanation = pod && explain(pod, snapshot);
    if (!explanation) return [];
    const missing = findMissingClaim(pod, snapshot);
    const block = missing && findQuotaBlock(missing, candidate, snapshot);
    if (block) blocks.push({ ...block, evidence: [...block.evidence, ...explanation.evidence] });
    return [blameWorkload(explanation, candidate, snapshot, createChangedFieldFilter(/^volumes/))];
  });
  return [...blameQuotas(blocks), ...hypotheses];
}

/** A pod waits for a claim that is missing, or has no volume. A Pending claim that no pod waits for is no fault. */
export const claimUnavailableAnalyzer: Analyzer = {
  candidateKinds: ({ unhealthy }) =>
    unhealthy.some((pod) => mayAwaitClaim(pod) && isUnscheduled(pod))
      ? ['PersistentVolumeClaim', 'PersistentVolume', 'StorageClass', 'ResourceQuota']
      : [],
  eventSources: ({ candidates }, listed) =>
    candidates.flatMap(({ unhealthy }) => unhealthy.filter(mayAwaitClaim)).flatMap((pod) => listPodClaims(pod, listed)),
  analyze,
};
