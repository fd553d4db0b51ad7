import { type DisruptionBudget, selects } from '@dod/cluster';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { labelsOf } from '../../stages/scope.ts';
import * as words from '../../words/disruption-blocked.ts';

const KIND = 'PodDisruptionBudget';

/** Kubernetes rounds a percentage up. */
const podsIn = (amount: string, total: number): number =>
  amount.endsWith('%') ? Math.ceil((Number.parseFloat(amount) * total) / 100) : Number(amount);

/** A budget that allows nothing only while a pod is down is doing its job. */
function explain(budget: DisruptionBudget, { neighbours }: Scene): Hypothesis[] {
  const { selector, minAvailable, maxUnavailable, disruptionsAllowed } = budget;
  if (!selector || disruptionsAllowed) return [];
  const covered = neighbours.filter(
    (patient) =>
      patient.resource.namespace === budget.namespace &&
      patient.workload?.desired &&
      // An operator keeps such a budget on purpose, and moves the pod itself when a node is drained.
      !budget.owner &&
      labelsOf(patient).some((labels) => selects(selector, labels)),
  );
  const total = covered.reduce((sum, { workload }) => sum + (workload?.desired ?? 0), 0);
  const allowed = maxUnavailable ? podsIn(maxUnavailable, total) : total - podsIn(minAvailable ?? '0', total);
  if (!covered[0] || !(allowed <= 0)) return [];
  const setting = maxUnavailable ? `maxUnavailable ${maxUnavailable}` : `minAvailable ${minAvailable}`;
  return [
    {
      cause: 'disruption-blocked',
      resource: budget,
      // It is certain, but it seldom explains an outage.
      confidence: 0.6,
      rootCause: words.rootCause(budget.name, setting, covered[0].resource, total),
      evidence: quote(budget, budget.name, maxUnavailable ?? minAvailable),
      advice: [{ action: words.ADVICE }],
    },
  ];
}

export const disruptionBlocked: Analyzer = {
  surveys: ({ scope }) => (scope.target ? [] : [KIND]),
  analyze: (scene) => (scene.listed(KIND, scene.scope.namespace) ?? []).flatMap((one) => explain(one, scene)),
};
