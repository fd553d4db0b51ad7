// Why a claim stays Pending: the claim against the volumes and classes that exist.
import { type Claim, keyOf, type PersistentVolume, type StorageClass, selects } from '@dod/cluster';
import { parseQuantity } from '@dod/procedures';
import { MINUTE, SECOND } from '@dod/runtime';
import { quote, type Scene } from '../../analyzer.ts';
import type { Explanation } from '../../containers.ts';
import { argumentsFor } from '../../remedies.ts';
import { elapsed } from '../../signs/health.ts';
import * as words from '../../words/storage.ts';
import type { Text } from '../../words/text.ts';

const NO_PROVISIONER = 'kubernetes.io/no-provisioner';
const PROVISIONING_MS = 2 * MINUTE;
/** Twice the time between the volume controller's rounds. */
const BINDING_MS = 30 * SECOND;

interface Mismatch {
  cause: keyof typeof words.ADVICE;
  why: Text;
  confidence?: number;
  volume?: PersistentVolume;
}

/** A class or a selector says which volumes were meant, so a volume that fails those is further off than a small one. */
const DISTANCE: Record<string, number> = { 'pv-occupied': 1.2, 'pvc-selector': 1.5, 'pvc-storage-class': 4 };
const distanceOf = (all: Mismatch[]): number => all.reduce((sum, { cause }) => sum + (DISTANCE[cause] ?? 1), 0);

function mismatches(claim: Claim, volume: PersistentVolume): Mismatch[] {
  const { selector, size, accessModes, storageClass } = claim;
  const isTaken = volume.claim && (keyOf(volume.claim) !== keyOf(claim) || volume.phase === 'Released');
  const checks: [unknown, Mismatch['cause'], (claim: Claim, volume: PersistentVolume) => Text][] = [
    [
      storageClass !== undefined &&
        volume.storageClass !== undefined &&
        (storageClass ?? '') !== (volume.storageClass ?? ''),
      'pvc-storage-class',
      words.noVolumeOfClass,
    ],
    [selector && volume.labels && !selects(selector, volume.labels), 'pvc-selector', words.unselected],
    [isTaken, 'pv-occupied', words.occupied],
    [size && volume.size && parseQuantity(size) > parseQuantity(volume.size), 'pvc-capacity', words.tooSmall],
    [accessModes?.some((mode) => volume.accessModes?.includes(mode) === false), 'pvc-access-mode', words.wrongMode],
  ];
  return checks.flatMap(([fails, cause, why]) => (fails ? [{ cause, why: why(claim, volume), volume }] : []));
}

/** `describe` leaves out what a Pending claim asks for. A free volume that it passes over still hints at what that is. */
function passedOver(claim: Claim, volume: PersistentVolume): Mismatch | undefined {
  if (!claim.accessModes?.length && volume.accessModes?.every((mode) => mode === 'ReadOnlyMany')) {
    return { cause: 'pvc-access-mode', why: words.wrongMode(claim, volume), confidence: 0.7, volume };
  }
  if (claim.selector === undefined && Object.keys(volume.labels ?? {}).length > 0) {
    return { cause: 'pvc-selector', why: words.likelyUnselected(volume), confidence: 0.5, volume };
  }
  return claim.size ? undefined : { cause: 'pvc-capacity', why: words.likelyTooSmall(volume), confidence: 0.5, volume };
}

function fromProvisioner(storageClass: StorageClass, failure: string | undefined, age: number): Mismatch | undefined {
  if (!failure) {
    const why = words.noProvisioner(storageClass);
    return age > PROVISIONING_MS ? { cause: 'pvc-storage-class', why, confidence: 0.85 } : undefined;
  }
  const why = words.notProvisioned(failure);
  if (/access ?mode|volume capabilit/i.test(failure)) return { cause: 'pvc-access-mode', why };
  if (/selector/i.test(failure)) return { cause: 'pvc-selector', why };
  return { cause: /capacity|insufficient|not enough/i.test(failure) ? 'pvc-capacity' : 'pvc-storage-class', why };
}

function mismatchOf(
  claim: Claim,
  said: string | undefined,
  failure: string | undefined,
  scene: Scene,
): Mismatch | undefined {
  const age = elapsed(claim.createdAt, scene.now) ?? Number.POSITIVE_INFINITY;
  const classes = scene.listed('StorageClass', undefined);
  const storageClass = classes?.find(({ name }) => name === claim.storageClass);
  if (!claim.volume && storageClass?.provisioner && storageClass.provisioner !== NO_PROVISIONER) {
    return fromProvisioner(storageClass, failure, age);
  }

  const volumes = scene.listed('PersistentVolume', undefined)?.filter(({ name }) => name === (claim.volume || name));
  const [closest] = (volumes ?? [])
    .map((volume) => ({ volume, wrong: mismatches(claim, volume) }))
    .sort((one, other) => distanceOf(one.wrong) - distanceOf(other.wrong));
  if (closest?.wrong.length === 0) return said || age > BINDING_MS ? passedOver(claim, closest.volume) : undefined;
  // Volumes made by hand may share a class that has no object, so they are compared before the class is missed.
  const [nearMiss] = closest?.wrong ?? [];
  if (nearMiss && (claim.volume || nearMiss.cause !== 'pvc-storage-class')) return nearMiss;
  if (claim.volume && volumes) return { cause: 'pvc-missing', why: words.volumeMissing(claim.volume) };

  const isClassMissing = classes ? !storageClass : /storageclass\S* "[^"]+" not found/.test(failure ?? '');
  const cause = 'pvc-storage-class';
  if (claim.storageClass && isClassMissing) {
    return { cause, why: words.classMissing(claim.storageClass, classes), confidence: volumes ? 0.95 : 0.85 };
  }
  if (volumes) return { cause, why: words.noVolumeOfClass(claim), confidence: 0.85 };
  const isLate = said && (failure || age > PROVISIONING_MS || /no persistent volumes|didn't find/.test(said));
  return isLate ? { cause, why: words.notProvisioned(said), confidence: 0.5 } : undefined;
}

export function whyUnbound(claim: Claim, refusal: string | undefined, scene: Scene): Explanation | undefined {
  const event = scene.eventsOf(claim)?.findLast(({ reason }) => /Failed|Mismatch/.test(reason));
  const failure = event?.reason === 'ProvisioningFailed' ? event.message : undefined;
  const mismatch = mismatchOf(claim, event?.message ?? refusal, failure, scene);
  if (!mismatch) return undefined;
  const { cause, why, volume, confidence = 0.95 } = mismatch;
  return {
    cause,
    confidence,
    rootCause: words.unbound(claim.name, why),
    evidence: [
      ...quote(event, event?.message),
      ...quote(claim, claim.phase),
      ...quote(volume, volume?.phase, volume?.size),
    ],
    advice: [{ action: words.ADVICE[cause], kubectl: `get ${argumentsFor(claim)} -o yaml` }],
  };
}
