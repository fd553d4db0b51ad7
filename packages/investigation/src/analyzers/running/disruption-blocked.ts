import { type DisruptionBudget, matchesSelector } from '@dod/cluster';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { listPodLabelSets } from '../../checks/workloads.ts';
import * as messages from '../../messages/running-failures.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis } from '../../types/index.ts';

const KIND = 'PodDisruptionBudget';

/** Kubernetes rounds a percentage up. */
const toPodCount = (amount: string, total: number): number =>
  amount.endsWith('%') ? Math.ceil((Number.parseFloat(amount) * total) / 100) : Number(amount);

/** A budget that allows nothing only while a pod is down is doing its job. */
function explain(budget: DisruptionBudget, { allWorkloads }: ClusterSnapshot): Hypothesis | [] {
  const { selector, minAvailable, maxUnavailable, disruptionsAllowed } = budget;
  if (!selector || disruptionsAllowed) return [];
  const covered = allWorkloads.filter(
    (workload) =>
      workload.resource.namespace === budget.namespace &&
      workload.controller?.desired &&
      // An operator keeps such a budget on purpose, and moves the pod itself when a node is drained.
      !budget.owner &&
      listPodLabelSets(workload).some((labels) => matchesSelector(selector, labels)),
  );
  const total = covered.reduce((sum, { controller }) => sum + (controller?.desired ?? 0), 0);
  const allowed = maxUnavailable ? toPodCount(maxUnavailable, total) : total - toPodCount(minAvailable ?? '0', total);
  if (!covered[0] || !(allowed <= 0)) return [];
  const setting = maxUnavailable ? `maxUnavailable ${maxUnavailable}` : `minAvailable ${minAvailable}`;
  return {
    cause: 'disruption-blocked',
    resource: budget,
    certainty: 'strong',
    rootCause: messages.pdbWouldBlockDrainMessage(budget.name, setting, covered[0].resource, total),
    evidence: quoteEvidence(budget, budget.name, maxUnavailable ?? minAvailable),
    advice: [{ action: messages.RELAX_DISRUPTION_BUDGET_ADVICE }],
  };
}

/** Whatever its settings, a budget that allows no eviction holds up the drain of a node that its pods are on. */
function explainDrain(budget: DisruptionBudget, { listed }: ClusterSnapshot): Hypothesis | undefined {
  const { selector, minAvailable, maxUnavailable, disruptionsAllowed } = budget;
  const cordoned = listed('Node', undefined)?.filter((node) => node.cordoned) ?? [];
  if (!selector || disruptionsAllowed !== 0 || cordoned.length === 0) return undefined;
  const covered = (listed('Pod', budget.namespace) ?? []).filter(
    ({ labels, deleting, phase }) => labels && !deleting && phase !== 'Succeeded' && matchesSelector(selector, labels),
  );
  const node = cordoned.find(({ name }) => covered.some((pod) => pod.node === name && pod.phase === 'Running'));
  const held = covered.find((pod) => pod.node === node?.name && pod.phase === 'Running');
  if (!node || !held) return undefined;
  const setting = maxUnavailable ? `maxUnavailable ${maxUnavailable}` : `minAvailable ${minAvailable}`;
  const unready = covered.find(({ ready }) => ready === false);
  return {
    cause: 'disruption-blocked',
    resource: budget,
    certainty: 'confirmed',
    rootCause: messages.pdbBlocksDrainNowMessage(budget.name, setting, held.name, node.name, unready?.name),
    evidence: [
      ...quoteEvidence(budget, budget.name, maxUnavailable ?? minAvailable),
      ...quoteEvidence(held, node.name),
    ],
    advice: [
      { action: unready ? messages.adviseMakePdbPodReady(unready.name) : messages.RELAX_DISRUPTION_BUDGET_ADVICE },
    ],
    mayAffect: [node],
  };
}

export const disruptionBudgetAnalyzer: Analyzer = {
  scopeKinds: ({ scope, nodes }) => {
    if (!scope.target) return [KIND];
    return nodes.some(({ cordoned }) => cordoned) ? [KIND, 'Pod'] : [];
  },
  analyze: (snapshot) =>
    (snapshot.listed(KIND, snapshot.scope.namespace) ?? []).flatMap(
      (one) => explainDrain(one, snapshot) ?? explain(one, snapshot),
    ),
};
