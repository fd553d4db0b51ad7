// Why a claim stays Pending: the claim against the volumes and classes that exist.

import {
  matchesSelector,
  type PersistentVolume,
  type PersistentVolumeClaim,
  type StorageClass,
  toObjectKey,
} from '@dod/cluster';
import { parseQuantity } from '@dod/procedures';
import { MINUTE_MS, SECOND_MS, type Text } from '@dod/runtime';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { getAgeMs } from '../../checks/pod-health.ts';
import { formatKubectlRef } from '../../messages/format.ts';
import * as messages from '../../messages/storage.ts';
import type { Certainty, ClusterSnapshot, HypothesisWithoutResource } from '../../types/index.ts';

const NO_PROVISIONER = 'kubernetes.io/no-provisioner';
const PROVISIONING_MS = 2 * MINUTE_MS;
/** Twice the time between the volume controller's rounds. */
const BINDING_MS = 30 * SECOND_MS;

interface Mismatch {
  cause: keyof typeof messages.CLAIM_ADVICE_BY_CAUSE;
  why: Text;
  certainty?: Certainty;
  volume?: PersistentVolume;
}

/** A class or a selector says which volumes were meant, so a volume that fails those is further off than a small one. */
const DISTANCE: Record<string, number> = { 'pv-occupied': 1.2, 'pvc-selector': 1.5, 'pvc-storage-class': 4 };
const distanceOf = (all: Mismatch[]): number => all.reduce((sum, { cause }) => sum + (DISTANCE[cause] ?? 1), 0);

function listMismatches(claim: PersistentVolumeClaim, volume: PersistentVolume): Mismatch[] {
  const { selector, size, accessModes, storageClass } = claim;
  const isTaken = volume.claim && (toObjectKey(volume.claim) !== toObjectKey(claim) || volume.phase === 'Released');
  const checks: [unknown, Mismatch['cause'], (claim: PersistentVolumeClaim, volume: PersistentVolume) => Text][] = [
    [
      storageClass !== undefined &&
        volume.storageClass !== undefined &&
        (storageClass ?? '') !== (volume.storageClass ?? ''),
      'pvc-storage-class',
      messages.noVolumeOfClassMessage,
    ],
    [
      selector && volume.labels && !matchesSelector(selector, volume.labels),
      'pvc-selector',
      messages.volumeNotSelectedMessage,
    ],
    [isTaken, 'pv-occupied', messages.volumeBoundToOtherClaimMessage],
    [
      size && volume.size && parseQuantity(size) > parseQuantity(volume.size),
      'pvc-capacity',
      messages.volumeTooSmallMessage,
    ],
    [
      accessModes?.some((mode) => volume.accessModes?.includes(mode) === false),
      'pvc-access-mode',
      messages.wrongAccessModeMessage,
    ],
  ];
  return checks.flatMap(([fails, cause, why]) => (fails ? [{ cause, why: why(claim, volume), volume }] : []));
}

/** `describe` leaves out what a Pending claim asks for. A free volume that it passes over still hints at what that is. */
function guessMismatch(claim: PersistentVolumeClaim, volume: PersistentVolume): Mismatch | undefined {
  if (!claim.accessModes?.length && volume.accessModes?.every((mode) => mode === 'ReadOnlyMany')) {
    return {
      cause: 'pvc-access-mode',
      why: messages.wrongAccessModeMessage(claim, volume),
      certainty: 'likely',
      volume,
    };
  }
  if (claim.selector === undefined && Object.keys(volume.labels ?? {}).length > 0) {
    return {
      cause: 'pvc-selector',
      why: messages.volumeLikelyNotSelectedMessage(volume),
      certainty: 'possible',
      volume,
    };
  }
  return claim.size
    ? undefined
    : { cause: 'pvc-capacity', why: messages.volumeLikelyTooSmallMessage(volume), certainty: 'possible', volume };
}

function fromProvisioner(storageClass: StorageClass, failure: string | undefined, age: number): Mismatch | undefined {
  if (!failure) {
    const why = messages.noProvisionerMessage(storageClass);
    return age > PROVISIONING_MS ? { cause: 'pvc-storage-class', why, certainty: 'strong' } : undefined;
  }
  const why = messages.volumeNotProvisionedMessage(failure);
  if (/access ?mode|volume capabilit/i.test(failure)) return { cause: 'pvc-access-mode', why };
  if (/selector/i.test(failure)) return { cause: 'pvc-selector', why };
  return { cause: /capacity|insufficient|not enough/i.test(failure) ? 'pvc-capacity' : 'pvc-storage-class', why };
}

function findMismatch(
  claim: PersistentVolumeClaim,
  reported: string | undefined,
  failure: string | undefined,
  snapshot: ClusterSnapshot,
): Mismatch | undefined {
  const age = getAgeMs(claim.createdAt, snapshot.now);
  const classes = snapshot.listed('StorageClass', undefined);
  const storageClass = classes?.find(({ name }) => name === claim.storageClass);
  if (!claim.volume && storageClass?.provisioner && storageClass.provisioner !== NO_PROVISIONER) {
    return fromProvisioner(storageClass, failure, age);
  }

  const volumes = snapshot.listed('PersistentVolume', undefined)?.filter(({ name }) => name === (claim.volume || name));
  const [closest] = (volumes ?? [])
    .map((volume) => ({ volume, wrong: listMismatches(claim, volume) }))
    .sort((one, other) => distanceOf(one.wrong) - distanceOf(other.wrong));
  if (closest?.wrong.length === 0)
    return reported || age > BINDING_MS ? guessMismatch(claim, closest.volume) : undefined;
  // Hand-made volumes may name a StorageClass that does not exist, so they are compared before the class is blamed.
  const [nearMiss] = closest?.wrong ?? [];
  const areClassesKnown =
    claim.volume || (claim.storageClass !== undefined && closest?.volume.storageClass !== undefined);
  if (nearMiss && (claim.volume || nearMiss.cause !== 'pvc-storage-class'))
    return { ...nearMiss, certainty: areClassesKnown ? 'confirmed' : 'likely' };
  if (claim.volume && volumes) return { cause: 'pvc-missing', why: messages.volumeMissingMessage(claim.volume) };

  const isClassMissing = classes ? !storageClass : /storageclass\S* "[^"]+" not found/.test(failure ?? '');
  const cause = 'pvc-storage-class';
  if (claim.storageClass && isClassMissing) {
    return {
      cause,
      why: messages.storageClassMissingMessage(claim.storageClass, classes),
      certainty: volumes ? 'confirmed' : 'likely',
    };
  }
  if (volumes) return { cause, why: messages.noVolumeOfClassMessage(claim), certainty: 'strong' };
  const isLate = reported && (failure || age > PROVISIONING_MS || /no persistent volumes|didn't find/.test(reported));
  return isLate ? { cause, why: messages.volumeNotProvisionedMessage(reported), certainty: 'possible' } : undefined;
}

export function explainUnboundClaim(
  claim: PersistentVolumeClaim,
  rejection: string | undefined,
  snapshot: ClusterSnapshot,
): HypothesisWithoutResource | undefined {
  const event = snapshot.eventsOf(claim)?.findLast(({ reason }) => /Failed|Mismatch/.test(reason));
  const failure = event?.reason === 'ProvisioningFailed' ? event.message : undefined;
  const mismatch = findMismatch(claim, event?.message ?? rejection, failure, snapshot);
  if (!mismatch) return undefined;
  const { cause, why, volume, certainty = 'confirmed' } = mismatch;
  return {
    cause,
    certainty,
    rootCause: messages.claimUnboundMessage(claim.name, why),
    evidence: [
      ...quoteEvidence(event, event?.message),
      ...quoteEvidence(claim, claim.phase),
      ...quoteEvidence(volume, volume?.phase, volume?.size),
    ],
    advice: [{ action: messages.CLAIM_ADVICE_BY_CAUSE[cause], kubectl: `get ${formatKubectlRef(claim)} -o yaml` }],
  };
}
