import { type Autoscaler, findCondition, type StatusCondition } from '@dod/cluster';
import { MINUTE_MS } from '@dod/runtime';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { elapsedMs } from '../../checks/pod-health.ts';
import { adviseWithKubectlDescribe } from '../../messages/format.ts';
import * as messages from '../../messages/running-failures.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis } from '../../types/index.ts';

const KIND = 'HorizontalPodAutoscaler';
/** A new pod has no metrics until it has been scraped. */
const NOT_YET_SCRAPED = /no metrics returned|did not receive metrics/;
const SCRAPED_WITHIN_MS = 3 * MINUTE_MS;

function findBlockingCondition(
  autoscaler: Autoscaler,
  { now, findCandidate }: ClusterSnapshot,
): StatusCondition | undefined {
  const [able, active, limited] = ['AbleToScale', 'ScalingActive', 'ScalingLimited'].map((type) =>
    findCondition(autoscaler, type),
  );
  if (able?.status === 'False') return able;
  if (active?.status === 'False') {
    const { target } = autoscaler;
    const isTargetUnhealthy = target && findCandidate(target);
    const isEarly =
      NOT_YET_SCRAPED.test(active.message ?? '') && (elapsedMs(active.since, now) ?? 0) < SCRAPED_WITHIN_MS;
    return active.reason === 'ScalingDisabled' || isTargetUnhealthy || isEarly ? undefined : active;
  }
  const isPinned = autoscaler.minReplicas === autoscaler.maxReplicas;
  return limited?.status === 'True' && limited.reason === 'TooManyReplicas' && !isPinned ? limited : undefined;
}

function explain(autoscaler: Autoscaler, snapshot: ClusterSnapshot): Hypothesis | [] {
  const obstacle = findBlockingCondition(autoscaler, snapshot);
  if (!obstacle) return [];
  const { target } = autoscaler;
  const isAtMost = obstacle.type === 'ScalingLimited';
  // With no request, a percentage means nothing, whatever else is wrong with the metrics.
  const measured = /failed to get (cpu|memory) utilization/.exec(obstacle.message ?? '')?.[1];
  const template = target && snapshot.findWorkload(target)?.controller?.template;
  const bare = template?.containers.find(
    ({ role, requests, limits }) =>
      measured && role !== 'init' && requests && !requests[measured] && !limits?.[measured],
  );
  return {
    cause: 'autoscaler-blocked',
    resource: autoscaler,
    certainty: 'strong',
    rootCause: isAtMost
      ? messages.autoscalerAtMaxMessage(autoscaler)
      : messages.autoscalerCannotScaleMessage(
          autoscaler,
          obstacle,
          bare && { container: bare.name, resource: measured ?? '' },
        ),
    evidence: quoteEvidence(autoscaler, obstacle.reason, obstacle.message),
    advice: [
      adviseWithKubectlDescribe(
        isAtMost ? messages.RAISE_MAX_REPLICAS_ADVICE : messages.CHECK_AUTOSCALER_ADVICE,
        autoscaler,
      ),
    ],
  };
}

export const autoscalerAnalyzer: Analyzer = {
  scopeKinds: ({ scope }) => (scope.target ? [] : [KIND]),
  analyze: (snapshot) =>
    (snapshot.listed(KIND, snapshot.scope.namespace) ?? []).flatMap((one) => explain(one, snapshot)),
};
