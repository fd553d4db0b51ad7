import { keyOf, type Quota, type Ref } from '@dod/cluster';
import type { Quote } from '@dod/observations';
import { parseQuantity } from '@dod/procedures';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { argumentsFor, blameWorkload, ofField } from '../../remedies.ts';
import { podAmount } from '../../signs/requests.ts';
import type { Patient } from '../../stages/patients.ts';
import * as words from '../../words/admission.ts';
import type { Text } from '../../words/text.ts';
import { creatorsOf, refusalOf, starved } from './refusals.ts';

export const QUOTA_REFUSAL = /(?:exceeded|failed) quota: ([^\s,:]+)[,:] (requested:|must specify) ([^\s=,]+)/;
/** Quantities are added as floats. */
const ROUNDING = 1e-6;

const CAUSES: [RegExp, string][] = [
  [/(?:^|\.)cpu$/, 'quota-cpu'],
  [/(?:^|\.)memory$/, 'quota-memory'],
  [/(?:^|\/)pods$/, 'quota-pods'],
  [/(?:^|\/)services/, 'quota-services'],
  [/storage$|persistentvolumeclaims$/, 'quota-storage'],
];
export const causeOf = (key: string): string => CAUSES.find(([pattern]) => pattern.test(key))?.[1] ?? 'quota-exceeded';

/** How much of one of its limits a quota has left. Unlimited where that is not known. */
export function roomIn({ hard, used }: Quota, key: string): number {
  const [limit, use] = [hard?.[key], used?.[key]];
  return limit && use ? parseQuantity(limit) - parseQuantity(use) : Number.POSITIVE_INFINITY;
}

/** One limit of a quota, and what it keeps from being created. */
export interface Block {
  quota: Ref;
  key: string;
  confidence: number;
  rootCause: Text;
  evidence: Quote[];
  affects: Ref[];
}

export const quoteLimit = (quota: Quota, key: string): Quote[] => quote(quota, key, quota.hard?.[key]);

/** One hypothesis for each quota, which affects all that it blocks. */
export function blameQuotas(blocks: Block[]): Hypothesis[] {
  const byQuota = new Map<string, Hypothesis>();
  for (const { quota, key, affects, ...rest } of blocks) {
    const known = byQuota.get(keyOf(quota));
    const advice = [{ action: words.raiseQuota(quota.name, key), kubectl: `describe ${argumentsFor(quota)}` }];
    if (known) known.affects?.push(...affects);
    else byQuota.set(keyOf(quota), { ...rest, cause: causeOf(key), resource: quota, advice, affects: [...affects] });
  }
  return [...byQuota.values()];
}

function fromRefusal(patient: Patient, quotas: Quota[] | undefined, scene: Scene): Block | undefined {
  const { resource } = patient;
  const refusal = refusalOf(patient, scene);
  const [, name, verb, key] = QUOTA_REFUSAL.exec(refusal?.message ?? '') ?? [];
  if (!refusal || !name || !key) return undefined;
  const amountAfter = (label: string): string | undefined =>
    refusal.message.split(`${label}: ${key}=`)[1]?.split(/[\s,]/)[0];
  const [requested, used, hard] = ['requested', 'used', 'limited'].map(amountAfter);
  const quota = quotas?.find((one) => one.name === name);
  // The quota has since been removed, or has room, and the controller has yet to try again.
  if (quotas && !quota) return undefined;
  if (quota?.used && requested && roomIn(quota, key) + ROUNDING >= parseQuantity(requested)) return undefined;
  return {
    quota: { kind: 'ResourceQuota', namespace: resource.namespace, name },
    key,
    confidence: 0.95,
    rootCause:
      verb === 'must specify'
        ? words.mustSpecify(name, key, resource, / for: ([\w,-]+)/.exec(refusal.message)?.[1])
        : words.podsBlocked({ name, key, used, hard }, resource, requested),
    evidence: quote(refusal.from, refusal.message),
    affects: [resource],
  };
}

/** For when the refusal's event is gone: what one more pod needs, against what is left. */
function fromUse({ resource, workload }: Patient, quotas: Quota[]): Block | undefined {
  const need = (key: string): number => {
    if (causeOf(key) === 'quota-pods') return 1;
    const bound = key.startsWith('limits.') ? 'limits' : 'requests';
    return workload?.template ? podAmount(workload.template, bound, key.replace(`${bound}.`, '')) : 0;
  };
  for (const quota of quotas) {
    const key = Object.keys(quota.hard ?? {}).find((one) => need(one) > Math.max(0, roomIn(quota, one)) + ROUNDING);
    if (!key) continue;
    const rootCause = words.podsBlocked(words.limitOf(quota, key), resource, undefined);
    return { quota, key, confidence: 0.85, rootCause, evidence: quoteLimit(quota, key), affects: [resource] };
  }
  return undefined;
}

function blockOf(patient: Patient, scene: Scene): Block[] {
  const quotas = scene.listed('ResourceQuota', patient.resource.namespace);
  // Unless its pods were read, a workload that is short of ready ones may have them all.
  const canCount = quotas && scene.listed('Pod', patient.resource.namespace);
  const block = fromRefusal(patient, quotas, scene) ?? (canCount && fromUse(patient, quotas));
  return block ? [block] : [];
}

/** When it was one workload's rollout that outgrew the quota, going back is the way out. */
function withWayBack(hypothesis: Hypothesis, scene: Scene): Hypothesis {
  const [only, ...others] = hypothesis.affects ?? [];
  const patient = scene.patients.find(({ resource }) => resource === only);
  const fields = { 'quota-cpu': /\.cpu$/, 'quota-memory': /\.memory$/ }[hypothesis.cause];
  if (!patient || !fields || others.length > 0) return hypothesis;
  return { ...blameWorkload(hypothesis, patient, scene, ofField(fields)), resource: hypothesis.resource };
}

/** A quota refuses a workload's pods. One that is full and refuses nothing is no fault. */
export const quotaOnPods: Analyzer = {
  surveys: (located) => (starved(located).length > 0 ? ['ResourceQuota'] : []),
  watches: (located) => starved(located).flatMap(creatorsOf),
  analyze: (scene) =>
    blameQuotas(starved(scene).flatMap((patient) => blockOf(patient, scene))).map((one) => withWayBack(one, scene)),
};
