import { type Claim, claimsOf, type Pod } from '@dod/cluster';
import { parseQuantity } from '@dod/procedures';
import { type Analyzer, type Hypothesis, quote, type Scene, type Suspect } from '../../analyzer.ts';
import type { Explanation } from '../../containers.ts';
import { blameWorkload, ofField } from '../../remedies.ts';
import { claimBlocked, limitOf } from '../../words/admission.ts';
import * as words from '../../words/storage.ts';
import { type Block, blameQuotas, causeOf, quoteLimit, roomIn } from '../admission/quota.ts';
import { isUnplaced, reasonsIn, refusalOf, wasRefused } from '../scheduling/refusal.ts';
import { whyUnbound } from './binding.ts';

const mayAwaitClaim = (pod: Pod): boolean => pod.phase === 'Pending' && claimsOf(pod).length > 0;

/** A refused claim leaves no event. The quota shows it: it is full, or smaller than the volume that waits for the claim. */
function quotaBlock(claim: string, { resource }: Suspect, scene: Scene): Block | undefined {
  const free = scene.listed('PersistentVolume', undefined)?.filter(({ phase, size }) => phase === 'Available' && size);
  const [smallest] = (free ?? [])
    .map(({ size = '' }) => size)
    .sort((one, other) => parseQuantity(one) - parseQuantity(other));
  for (const quota of scene.listed('ResourceQuota', resource.namespace) ?? []) {
    for (const key of Object.keys(quota.hard ?? {})) {
      if (causeOf(key) !== 'quota-storage' || key.includes('ephemeral')) continue;
      const size = key.endsWith('storage') ? smallest : undefined;
      if (roomIn(quota, key) >= parseQuantity(size ?? '1')) continue;
      const rootCause = claimBlocked(limitOf(quota, key), claim, size);
      return { quota, key, confidence: 0.85, rootCause, evidence: quoteLimit(quota, key), affects: [resource] };
    }
  }
  return undefined;
}

function missingClaim(pod: Pod, scene: Scene): string | undefined {
  const claims = scene.listed('PersistentVolumeClaim', pod.namespace);
  const said = /persistentvolumeclaim "([^"]+)" (?:not found|is being deleted)/.exec(
    refusalOf(pod, scene)?.message ?? '',
  )?.[1];
  if (!claims) return said;
  return [...claimsOf(pod), ...(said ? [said] : [])].find(
    (name) => !claims.some((one) => one.name === name && !one.deleting),
  );
}

/** A claim that waits for its first consumer is Pending because the pod is, unless the scheduler says otherwise. */
function holdsUp(claim: Claim, pod: Pod, scene: Scene): boolean {
  if (claim.phase !== 'Pending') return false;
  const [obstacle] = reasonsIn(refusalOf(pod, scene)?.message ?? '');
  if (obstacle) return obstacle.filter === 'claim';
  const storageClass = scene.listed('StorageClass', undefined)?.find(({ name }) => name === claim.storageClass);
  const events = scene.eventsOf(claim) ?? [];
  const awaitsPod = storageClass?.waitsForConsumer || events.some(({ reason }) => reason === 'WaitForFirstConsumer');
  return !awaitsPod || wasRefused(pod, scene) || events.some(({ reason }) => reason.includes('Provisioning'));
}

const claimsUsedBy = (pod: Pod, listed: Scene['listed']): Claim[] =>
  listed('PersistentVolumeClaim', pod.namespace)?.filter(({ name }) => claimsOf(pod).includes(name)) ?? [];

function explain(pod: Pod, scene: Scene): Explanation | undefined {
  const refusal = refusalOf(pod, scene);
  const said = quote(refusal?.from, refusal?.message);
  const plainly = (cause: keyof typeof words.ADVICE, rootCause: Explanation['rootCause']): Explanation => ({
    cause,
    confidence: 0.95,
    rootCause,
    evidence: refusal ? said : quote(pod, ...claimsOf(pod)),
    advice: [{ action: words.ADVICE[cause], kubectl: `describe pvc -n ${pod.namespace}` }],
  });

  const missing = missingClaim(pod, scene);
  const claims = claimsUsedBy(pod, scene.listed);
  if (missing)
    return plainly(
      'pvc-missing',
      words.claimMissing(
        missing,
        claims.some(({ name }) => name === missing),
      ),
    );
  if (refusal?.message.includes('ReadWriteOncePod')) return plainly('pv-occupied', words.claimInUse(claimsOf(pod)));
  const lost = claims.find(({ phase }) => phase === 'Lost');
  if (lost) return plainly('pvc-missing', words.unbound(lost.name, words.volumeMissing(lost.volume ?? '')));
  const [unbound] = claims.flatMap(
    (claim) => (holdsUp(claim, pod, scene) && whyUnbound(claim, refusal?.message, scene)) || [],
  );
  return unbound && { ...unbound, evidence: [...unbound.evidence, ...said] };
}

function analyze(scene: Scene): Hypothesis[] {
  const blocks: Block[] = [];
  const hypotheses = scene.suspects.flatMap((suspect) => {
    const pod = suspect.ailing.find((one) => isUnplaced(one) || mayAwaitClaim(one));
    const explanation = pod && explain(pod, scene);
    if (!explanation) return [];
    const missing = missingClaim(pod, scene);
    const block = missing && quotaBlock(missing, suspect, scene);
    if (block) blocks.push({ ...block, evidence: [...block.evidence, ...explanation.evidence] });
    return [blameWorkload(explanation, suspect, scene, ofField(/^volumes/))];
  });
  return [...blameQuotas(blocks), ...hypotheses];
}

/** A pod waits for a claim that is missing, or has no volume. A Pending claim that no pod waits for is no fault. */
export const claims: Analyzer = {
  reads: ({ ailing }) =>
    ailing.some((pod) => mayAwaitClaim(pod) && isUnplaced(pod))
      ? ['PersistentVolumeClaim', 'PersistentVolume', 'StorageClass', 'ResourceQuota']
      : [],
  watches: ({ suspects }, listed) =>
    suspects.flatMap(({ ailing }) => ailing.filter(mayAwaitClaim)).flatMap((pod) => claimsUsedBy(pod, listed)),
  analyze,
};
