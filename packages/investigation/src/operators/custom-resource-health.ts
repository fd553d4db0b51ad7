import type { CustomResource } from '@dod/cluster';
import { MINUTE_MS } from '@dod/runtime';
import type { CustomResourceHealth, CustomResourceProblem } from '../types/index.ts';
import { getOperatorHealthRules } from './known-operators.ts';
import {
  assessCondition,
  hasFailureWording,
  hasHealthyPhase,
  isHealthyCondition,
  isPausedCondition,
  listCustomResourceConditions,
  listPhaseProblems,
} from './status-conventions.ts';

const STUCK_AFTER_MS = 10 * MINUTE_MS;

const scoreProblem = (problem: CustomResourceProblem): number =>
  4 * Number(!problem.isPending) +
  2 * Number(Boolean(problem.message)) +
  Number(hasFailureWording({ message: problem.message }));

export function assessCustomResourceHealth(resource: CustomResource, now: Date): CustomResourceHealth {
  const { good, bad, pendingReasons = [], findProblems } = getOperatorHealthRules(resource);
  const conditions = listCustomResourceConditions(resource);
  const current = conditions.filter(({ isStale }) => !isStale);
  const problems = [
    ...current.flatMap((condition) => assessCondition(condition, good, bad)),
    ...listPhaseProblems(resource),
    ...(findProblems?.(resource, now) ?? []),
  ]
    .map((one) =>
      one.field === 'Ready' && pendingReasons.includes(one.reason ?? '') ? { ...one, isPending: true } : one,
    )
    .sort((one, other) => scoreProblem(other) - scoreProblem(one));

  const [worst] = problems;
  if (resource.spec.suspend === true || resource.spec.paused === true || conditions.some(isPausedCondition))
    return { state: 'paused', problems };
  if (!worst)
    return { state: current.some(isHealthyCondition) || hasHealthyPhase(resource) ? 'healthy' : 'unknown', problems };
  if (!worst.isPending) return { state: 'failing', problems };
  const since = Math.max(Number(worst.since ?? 0), Number(resource.createdAt ?? 0));
  return { state: since > 0 && Number(now) - since > STUCK_AFTER_MS ? 'stuck' : 'pending', problems };
}

export const isFailingOrStuck = ({ state }: CustomResourceHealth): boolean => state === 'failing' || state === 'stuck';
