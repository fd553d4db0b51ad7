import { type DisruptionBudget, matchesSelector } from '@dod/cluster';
import { quote } from '../../checks/quotes.ts';
import { listPodLabels } from '../../checks/workloads.ts';
import * as messages from '../../messages/running.ts';
import type { Analyzer, Hypothesis, Snapshot } from '../../types/index.ts';

const KIND = 'PodDisruptionBudget';

/** Kubernetes rounds a percentage up. */
const toPodCount = (amount: string, total: number): number =>
  amount.endsWith('%') ? Math.ceil((Number.parseFloat(amount) * total) / 100) : Number(amount);

/** A budget that allows nothing only while a pod is down is doing its job. */
function explain(budget: DisruptionBudget, { allWorkloads }: Snapshot): Hypothesis | [] {
  const { selector, minAvailable, maxUnavailable, disruptionsAllowed } = budget;
  if (!selector || disruptionsAllowed) return [];
  const covered = allWorkloads.filter(
    (workload) =>
      workload.resource.namespace === budget.namespace &&
      workload.controller?.desired &&
      // An operator keeps such a budget on purpose, and moves the pod itself when a node is drained.
      !budget.owner &&
      listPodLabels(workload).some((labels) => matchesSelector(selector, labels)),
  );
  const total = covered.reduce((sum, { controller }) => sum + (controller?.desired ?? 0), 0);
  const allowed = maxUnavailable ? toPodCount(maxUnavailable, total) : total - toPodCount(minAvailable ?? '0', total);
  if (!covered[0] || !(allowed <= 0)) return [];
  const setting = maxUnavailable ? `maxUnavailable ${maxUnavailable}` : `minAvailable ${minAvailable}`;
  return {
    cause: 'disruption-blocked',
    resource: budget,
    certainty: 'strong',
    rootCause: messages.budgetBlocksDrain(budget.name, setting, covered[0].resource, total),
    evidence: quote(budget, budget.name, maxUnavailable ?? minAvailable),
    advice: [{ action: messages.RELAX_DISRUPTION_BUDGET }],
  };
}

export const disruptionBudgetAnalyzer: Analyzer = {
  scopeKinds: ({ scope }) => (scope.target ? [] : [KIND]),
  analyze: (snapshot) =>
    (snapshot.listed(KIND, snapshot.scope.namespace) ?? []).flatMap((one) => explain(one, snapshot)),
};
