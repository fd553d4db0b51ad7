import { type ObjectRef, toObjectKey } from '@dod/cluster';
import { addOutdatedPodAdvice } from '../analyzers/running/outdated-pod.ts';
import { getCauseTraits } from '../causes/catalog.ts';
import { isCertaintyAtLeast } from '../causes/certainty.ts';
import { isWorkloadDown } from '../checks/workload-health.ts';
import { getWorkloadRef } from '../checks/workloads.ts';
import { findAffectedResources } from '../ranking/affected-resources.ts';
import {
  explainsNothing,
  isGenericCause,
  isLikelyRootCause,
  selectHypothesesByResource,
} from '../ranking/hypothesis-precedence.ts';
import { rankConclusions } from '../ranking/rank-conclusions.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis, RankedCauses } from '../types/index.ts';

/** The faults of a workload's other containers that would outlast the fix of this one. Any crash or exit may follow from it. */
function findOtherContainerFaults(first: Hypothesis, all: Hypothesis[]): Hypothesis[] {
  if (!first.container) return [];
  const found = [first];
  for (const one of all) {
    if (!one.container || !isLikelyRootCause(one) || getCauseTraits(one.cause).mayFollowSibling) continue;
    const isNew = found.every(({ container, cause }) => container !== one.container && cause !== one.cause);
    if (isNew) found.push(one);
  }
  return found.slice(1);
}

/** A host or a database can have several faults at once, each with its own alert. */
function findOtherAlertFaults(first: Hypothesis, all: Hypothesis[]): Hypothesis[] {
  const found = [first];
  for (const one of all) {
    if (!one.ofAlert || toObjectKey(one.resource) !== toObjectKey(first.resource)) continue;
    // Beside a cause that was found another way, an alert is its symptom unless it has a measured cause of its own.
    const isDistinct = ({ ofAlert, cause }: Hypothesis): boolean =>
      ofAlert
        ? ofAlert.subject !== one.ofAlert?.subject
        : cause !== one.cause && isCertaintyAtLeast(one.certainty, 'strong');
    if (found.every(isDistinct)) found.push(one);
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
  custom,
}: ClusterSnapshot): (refs: ObjectRef[]) => boolean {
  if (!target) return (refs) => !namespace || refs.some((ref) => (ref.namespace ?? namespace) === namespace);
  const keys = new Set(
    [custom.target ?? { ...target, namespace }, ...targeted.map(getWorkloadRef), ...nodes].map(toObjectKey),
  );
  return (refs) => refs.some((ref) => keys.has(toObjectKey(ref)));
}

/** Stage 3: keep the best hypothesis for each resource, fold symptoms under their causes, and rank what is left. */
export function rankRootCauses(snapshot: ClusterSnapshot, analyzers: Analyzer[]): RankedCauses {
  const results = analyzers.map((analyzer) => ({ analyzer, hypotheses: analyzer.analyze(snapshot) }));
  const all = results.flatMap(({ hypotheses }) => hypotheses);
  const rivals = selectHypothesesByResource(all);
  const best = new Map([...rivals].flatMap(([key, [first]]) => (first ? [[key, first] as const] : [])));

  const affected = new Map(
    [...best].map(([key, hypothesis]) => [key, findAffectedResources(hypothesis, best, snapshot)]),
  );

  const down = new Set(snapshot.candidates.filter(isWorkloadDown).map(({ resource }) => toObjectKey(resource)));
  const concerns = createScopeFilter(snapshot);
  const folded = new Set<string>();
  // A cause affects more resources than its symptoms do, so it sorts first. In a cycle, one that says why does.
  const roots = [...best]
    .map(([key, hypothesis]) => ({ key, hypothesis, reach: collectAffected(hypothesis, affected) }))
    .filter(
      ({ hypothesis, reach: downstream }) =>
        hypothesis.metricRank !== undefined ||
        concerns([hypothesis.resource, ...downstream.values(), ...(hypothesis.concerns ?? [])]),
    )
    .sort(
      (one, other) =>
        other.reach.size - one.reach.size ||
        Number(isGenericCause(one.hypothesis)) - Number(isGenericCause(other.hypothesis)),
    )
    .flatMap(({ key, hypothesis, reach: downstream }) => {
      if (folded.has(key)) return [];
      for (const symptom of downstream.keys()) folded.add(symptom);
      const outage = [key, ...downstream.keys()].some((one) => down.has(one));
      const others = [
        ...findOtherContainerFaults(hypothesis, rivals.get(key) ?? []),
        ...findOtherAlertFaults(hypothesis, all),
      ].map((one) => ({
        ...one,
        affects: [],
        outage,
      }));
      return [{ ...addOutdatedPodAdvice(hypothesis, snapshot), affects: [...downstream.values()], outage }, ...others];
    });
  const conclusions = rankConclusions(roots, snapshot);

  const isExplained = conclusions[0] !== undefined && !explainsNothing(conclusions[0]);
  const ruledOut = results.flatMap(({ analyzer: { rulesOut }, hypotheses }) =>
    !isExplained && hypotheses.length === 0 && rulesOut?.when(snapshot) ? [rulesOut.what] : [],
  );
  return { conclusions, ruledOut: [...ruledOut, ...((!isExplained && snapshot.metrics?.ruledOut) || [])] };
}
