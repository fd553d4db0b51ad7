import { type Autoscaler, type Condition, conditionOf } from '@dod/cluster';
import { MINUTE } from '@dod/runtime';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { argumentsFor } from '../../remedies.ts';
import { elapsed } from '../../signs/health.ts';
import * as words from '../../words/autoscaler-blocked.ts';

const KIND = 'HorizontalPodAutoscaler';
/** A new pod has no metrics until it has been scraped. */
const NOT_YET_SCRAPED = /no metrics returned|did not receive metrics/;
const SCRAPED_WITHIN_MS = 3 * MINUTE;

function obstacleOf(autoscaler: Autoscaler, { now, suspectOf }: Scene): Condition | undefined {
  const [able, active, limited] = ['AbleToScale', 'ScalingActive', 'ScalingLimited'].map((type) =>
    conditionOf(autoscaler, type),
  );
  if (able?.status === 'False') return able;
  if (active?.status === 'False') {
    const { target } = autoscaler;
    const isTargetSick = target && suspectOf(target);
    const isEarly = NOT_YET_SCRAPED.test(active.message ?? '') && (elapsed(active.since, now) ?? 0) < SCRAPED_WITHIN_MS;
    return active.reason === 'ScalingDisabled' || isTargetSick || isEarly ? undefined : active;
  }
  const isPinned = autoscaler.minReplicas === autoscaler.maxReplicas;
  return limited?.status === 'True' && limited.reason === 'TooManyReplicas' && !isPinned ? limited : undefined;
}

function explain(autoscaler: Autoscaler, scene: Scene): Hypothesis[] {
  const obstacle = obstacleOf(autoscaler, scene);
  if (!obstacle) return [];
  const { target } = autoscaler;
  const isAtMost = obstacle.type === 'ScalingLimited';
  // With no request, a percentage means nothing, whatever else is wrong with the metrics.
  const measured = /failed to get (cpu|memory) utilization/.exec(obstacle.message ?? '')?.[1];
  const template = target && scene.neighbourOf(target)?.workload?.template;
  const bare = template?.containers.find(
    ({ role, requests, limits }) =>
      measured && role !== 'init' && requests && !requests[measured] && !limits?.[measured],
  );
  return [
    {
      cause: 'autoscaler-blocked',
      resource: autoscaler,
      // It is certain, but it seldom explains an outage.
      confidence: 0.65,
      rootCause: isAtMost
        ? words.atMost(autoscaler)
        : words.cannotScale(autoscaler, obstacle, bare && { container: bare.name, resource: measured ?? '' }),
      evidence: quote(autoscaler, obstacle.reason, obstacle.message),
      advice: [{ action: isAtMost ? words.RAISE_MOST : words.REPAIR, kubectl: `describe ${argumentsFor(autoscaler)}` }],
    },
  ];
}

export const autoscalerBlocked: Analyzer = {
  surveys: ({ scope }) => (scope.target ? [] : [KIND]),
  analyze: (scene) => (scene.listed(KIND, scene.scope.namespace) ?? []).flatMap((one) => explain(one, scene)),
};
