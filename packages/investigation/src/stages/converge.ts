import { type ObjectRef, toObjectKey } from '@dod/cluster';
import { isDown } from '../checks/workload-health.ts';
import { getResource } from '../checks/workloads.ts';
import { findAffectedResources, isGenericCause } from '../ranking/affected-resources.ts';
import { computeRankScore } from '../ranking/score.ts';
import type { Analyzer, Hypothesis, RankedCauses, Snapshot } from '../types/index.ts';

const LIKELY = 0.7;

/** A likely root cause outranks a description of symptoms, even one with a higher confidence. */
const getTier = (one: Hypothesis): number =>
  one.fallback ? 2 : isGenericCause(one) || one.confidence < LIKELY ? 1 : 0;
const byTierAndConfidence = (one: Hypothesis, other: Hypothesis): number =>
  getTier(one) - getTier(other) || other.confidence - one.confidence;

/** The faults of a workload's other containers that would outlast the fix of this one. Any crash or exit may follow from it. */
function findOtherContainerFaults(first: Hypothesis, all: Hypothesis[]): Hypothesis[] {
  if (!first.container) return [];
  const found = [first];
  for (const one of all) {
    if (!one.container || getTier(one) > 0 || one.cause === 'exits-immediately') continue;
    const isNew = found.every(({ container, cause }) => container !== one.container && cause !== one.cause);
    if (isNew && toObjectKey(one.resource) === toObjectKey(first.resource)) found.push(one);
  }
  return found.slice(1);
}

/** The resources that fail because of a hypothesis, directly or through others. */
function collectAffected(start: Hypothesis, affected: Map<string, ObjectRef[]>): Map<string, ObjectRef> {
  const reached = new Map([[toObjectKey(start.resource), start.resource]]);
  for (const key of reached.keys()) for (const ref of affected.get(key) ?? []) reached.set(toObjectKey(ref), ref);
  reached.delete(toObjectKey(start.resource));
  return reached;
}

/** A fault outside the scope is reported only if it reaches what was asked about. */
function createScopeFilter({
  scope: { namespace, target },
  targeted,
  nodes,
}: Snapshot): (refs: ObjectRef[]) => boolean {
  if (!target) return (refs) => !namespace || refs.some((ref) => (ref.namespace ?? namespace) === namespace);
  const keys = new Set([{ ...target, namespace }, ...targeted.map(getResource), ...nodes].map(toObjectKey));
  return (refs) => refs.some((ref) => keys.has(toObjectKey(ref)));
}

/** Stage 3: keep the best hypothesis for each resource, fold symptoms under their causes, and rank what is left. */
export function convergeOnCauses(snapshot: Snapshot, analyzers: Analyzer[]): RankedCauses {
  const results = analyzers.map((analyzer) => ({ analyzer, hypotheses: analyzer.analyze(snapshot) }));
  const best = new Map<string, Hypothesis>();
  const all = results.flatMap(({ hypotheses }) => hypotheses).sort(byTierAndConfidence);
  for (const hypothesis of all) {
    if (!best.has(toObjectKey(hypothesis.resource))) best.set(toObjectKey(hypothesis.resource), hypothesis);
  }

  const affected = new Map(
    [...best].map(([key, hypothesis]) => [key, findAffectedResources(hypothesis, best, snapshot)]),
  );

  const down = new Set(snapshot.candidates.filter(isDown).map(({ resource }) => toObjectKey(resource)));
  const concerns = createScopeFilter(snapshot);
  const folded = new Set<string>();
  // A cause affects more resources than its symptoms do, so it sorts first. In a cycle, the most confident does.
  const conclusions = [...best]
    .map(([key, hypothesis]) => ({ key, hypothesis, reach: collectAffected(hypothesis, affected) }))
    .filter(({ hypothesis, reach: downstream }) => concerns([hypothesis.resource, ...downstream.values()]))
    .sort((one, other) => other.reach.size - one.reach.size)
    .flatMap(({ key, hypothesis, reach: downstream }) => {
      if (folded.has(key)) return [];
      for (const symptom of downstream.keys()) folded.add(symptom);
      const outage = [key, ...downstream.keys()].some((one) => down.has(one));
      const others = findOtherContainerFaults(hypothesis, all).map((one) => ({ ...one, affects: [], outage }));
      return [{ ...hypothesis, affects: [...downstream.values()], outage }, ...others];
    })
    .map((conclusion) => ({ ...conclusion, rankScore: computeRankScore(conclusion, snapshot) }))
    .sort(
      (one, other) =>
        Number(one.fallback ?? false) - Number(other.fallback ?? false) || other.rankScore - one.rankScore,
    );

  const isExplained = conclusions[0] !== undefined && !conclusions[0].fallback;
  const ruledOut = results.flatMap(({ analyzer: { rulesOut }, hypotheses }) =>
    !isExplained && hypotheses.length === 0 && rulesOut?.when(snapshot) ? [rulesOut.what] : [],
  );
  return { conclusions, ruledOut };
}
