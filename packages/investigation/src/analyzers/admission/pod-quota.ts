import { type ObjectRef, type ResourceQuota, toObjectKey } from '@dod/cluster';
import type { UnverifiedQuote } from '@dod/observations';
import { parseQuantity } from '@dod/procedures';
import type { Text } from '@dod/runtime';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { getEffectivePodResource } from '../../checks/resource-requests.ts';
import * as messages from '../../messages/admission.ts';
import { adviseWithKubectlDescribe } from '../../messages/format.ts';
import type { Analyzer, Cause, Certainty, ClusterSnapshot, Hypothesis, Workload } from '../../types/index.ts';
import { blameWorkload, createChangedFieldFilter } from '../shared-fixes.ts';
import { findPodCreateFailure, listPodCreators, listWorkloadsMissingPods } from './pod-create-failures.ts';

export const QUOTA_REJECTION_PATTERN = /(?:exceeded|failed) quota: ([^\s,:]+)[,:] (requested:|must specify) ([^\s=,]+)/;
/** Quantities are added as floats. */
const ROUNDING = 1e-6;

const CAUSES: [RegExp, Cause][] = [
  [/(?:^|\.)cpu$/, 'quota-cpu'],
  [/(?:^|\.)memory$/, 'quota-memory'],
  [/(?:^|\/)pods$/, 'quota-pods'],
  [/(?:^|\/)services/, 'quota-services'],
  [/storage$|persistentvolumeclaims$/, 'quota-storage'],
];
export const getQuotaCause = (key: string): Cause =>
  CAUSES.find(([pattern]) => pattern.test(key))?.[1] ?? 'quota-exceeded';

/** How much of one of its limits a quota has left. Unlimited where that is not known. */
export function getQuotaRemaining({ hard, used }: ResourceQuota, key: string): number {
  const [limit, use] = [hard?.[key], used?.[key]];
  return limit && use ? parseQuantity(limit) - parseQuantity(use) : Infinity;
}

/** One limit of a quota, and what it keeps from being created. */
export interface BlockingQuotaLimit {
  quota: ObjectRef;
  key: string;
  certainty: Certainty;
  rootCause: Text;
  evidence: UnverifiedQuote[];
  affects: ObjectRef[];
}

export const quoteQuotaLimit = (quota: ResourceQuota, key: string): UnverifiedQuote[] =>
  quoteEvidence(quota, key, quota.hard?.[key]);

/** One hypothesis for each quota, which affects all that it blocks. */
export function blameQuotas(blocks: BlockingQuotaLimit[]): Hypothesis[] {
  const byQuota = new Map<string, Hypothesis>();
  for (const { quota, key, affects, ...rest } of blocks) {
    const known = byQuota.get(toObjectKey(quota));
    const advice = [adviseWithKubectlDescribe(messages.adviseRaiseQuota(quota.name, key), quota)];
    if (known) known.affects?.push(...affects);
    else
      byQuota.set(toObjectKey(quota), {
        ...rest,
        cause: getQuotaCause(key),
        resource: quota,
        advice,
        affects: [...affects],
      });
  }
  return [...byQuota.values()];
}

function findBlockInEvents(
  workload: Workload,
  quotas: ResourceQuota[] | undefined,
  snapshot: ClusterSnapshot,
): BlockingQuotaLimit | undefined {
  const { resource } = workload;
  const rejection = findPodCreateFailure(workload, snapshot);
  const [, name, verb, key] = QUOTA_REJECTION_PATTERN.exec(rejection?.message ?? '') ?? [];
  if (!rejection || !name || !key) return undefined;
  const amountAfter = (label: string): string | undefined =>
    rejection.message.split(`${label}: ${key}=`)[1]?.split(/[\s,]/)[0];
  const [requested, used, hard] = ['requested', 'used', 'limited'].map(amountAfter);
  const quota = quotas?.find((one) => one.name === name);
  // The quota has since been removed, or has room, and the controller has yet to try again.
  if (quotas && !quota) return undefined;
  if (quota?.used && requested && getQuotaRemaining(quota, key) + ROUNDING >= parseQuantity(requested))
    return undefined;
  return {
    quota: { kind: 'ResourceQuota', namespace: resource.namespace, name },
    key,
    certainty: 'confirmed',
    rootCause:
      verb === 'must specify'
        ? messages.quotaRequiresFieldMessage(name, key, resource, / for: ([\w,-]+)/.exec(rejection.message)?.[1])
        : messages.quotaBlocksPodsMessage({ name, key, used, hard }, resource, requested),
    evidence: quoteEvidence(rejection.from, rejection.message),
    affects: [resource],
  };
}

/** Used when the event has expired: compares what one more pod needs with what the quota has left. */
function inferBlockFromUsage(
  { resource, controller }: Workload,
  quotas: ResourceQuota[],
): BlockingQuotaLimit | undefined {
  const need = (key: string): number => {
    if (getQuotaCause(key) === 'quota-pods') return 1;
    const bound = key.startsWith('limits.') ? 'limits' : 'requests';
    return controller?.template ? getEffectivePodResource(controller.template, bound, key.replace(`${bound}.`, '')) : 0;
  };
  for (const quota of quotas) {
    const key = Object.keys(quota.hard ?? {}).find(
      (one) => need(one) > Math.max(0, getQuotaRemaining(quota, one)) + ROUNDING,
    );
    if (!key) continue;
    const rootCause = messages.quotaBlocksPodsMessage(messages.getQuotaUsage(quota, key), resource, undefined);
    return { quota, key, certainty: 'strong', rootCause, evidence: quoteQuotaLimit(quota, key), affects: [resource] };
  }
  return undefined;
}

function findPodBlocks(workload: Workload, snapshot: ClusterSnapshot): BlockingQuotaLimit[] {
  const quotas = snapshot.listed('ResourceQuota', workload.resource.namespace);
  // Unless its pods were read, a workload that is short of ready ones may have them all.
  const canCount = quotas && snapshot.listed('Pod', workload.resource.namespace);
  const block = findBlockInEvents(workload, quotas, snapshot) ?? (canCount && inferBlockFromUsage(workload, quotas));
  return block ? [block] : [];
}

const CHANGED_FIELDS: Partial<Record<Cause, RegExp>> = { 'quota-cpu': /\.cpu$/, 'quota-memory': /\.memory$/ };

/** Offers a rollback when a single workload's rollout is what exceeded the quota. */
function addRollbackIfSoleCause(hypothesis: Hypothesis, snapshot: ClusterSnapshot): Hypothesis {
  const [only, ...others] = hypothesis.affects ?? [];
  const workload = snapshot.workloads.find(({ resource }) => resource === only);
  const fields = CHANGED_FIELDS[hypothesis.cause];
  if (!workload || !fields || others.length > 0) return hypothesis;
  return {
    ...blameWorkload(hypothesis, workload, snapshot, createChangedFieldFilter(fields)),
    resource: hypothesis.resource,
  };
}

/** A quota refuses a workload's pods. One that is full and refuses nothing is no fault. */
export const podQuotaAnalyzer: Analyzer = {
  scopeKinds: (inventory) => (listWorkloadsMissingPods(inventory).length > 0 ? ['ResourceQuota'] : []),
  eventSources: (inventory) => listWorkloadsMissingPods(inventory).flatMap(listPodCreators),
  analyze: (snapshot) =>
    blameQuotas(listWorkloadsMissingPods(snapshot).flatMap((workload) => findPodBlocks(workload, snapshot))).map(
      (one) => addRollbackIfSoleCause(one, snapshot),
    ),
};
