import type { Pod } from '@dod/cluster';
import { SECOND_MS } from '@dod/runtime';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { getAgeMs } from '../../checks/pod-health.ts';
import { formatKubectlRef } from '../../messages/format.ts';
import * as messages from '../../messages/scheduling.ts';
import type {
  Analyzer,
  CandidateWorkload,
  ClusterSnapshot,
  Hypothesis,
  HypothesisWithoutResource,
} from '../../types/index.ts';
import { analyzeEachCandidate } from '../analyze-each.ts';
import { blameWorkload, createChangedFieldFilter } from '../shared-fixes.ts';
import { hasSchedulingGate, isUnscheduled, wasUnschedulable } from './scheduler-message.ts';

const DEFAULT_SCHEDULER = 'default-scheduler';
/** The default scheduler may have a long queue, or be electing a leader. */
const DEFAULT_ALLOWANCE_MS = 30 * SECOND_MS;
const OTHER_ALLOWANCE_MS = 5 * SECOND_MS;

/** Whether, as far as is known, nothing but the default scheduler has a say in placing the pod. */
export const usesDefaultScheduler = (pod: Pod): boolean =>
  !hasSchedulingGate(pod) && (pod.spec?.scheduler ?? DEFAULT_SCHEDULER) === DEFAULT_SCHEDULER;

/** No scheduler has placed the pod or refused it, although there has been time to. */
export function isIgnoredByScheduler(pod: Pod, snapshot: ClusterSnapshot): boolean {
  const allowance = usesDefaultScheduler(pod) ? DEFAULT_ALLOWANCE_MS : OTHER_ALLOWANCE_MS;
  const isKnown = pod.conditions !== undefined || snapshot.eventsOf(pod) !== undefined;
  const age = getAgeMs(pod.createdAt, snapshot.now);
  return isUnscheduled(pod) && isKnown && !wasUnschedulable(pod, snapshot) && age >= allowance;
}

function explain(candidate: CandidateWorkload, snapshot: ClusterSnapshot): Hypothesis[] {
  const pod = candidate.unhealthy.find((one) => isIgnoredByScheduler(one, snapshot));
  if (!pod) return [];
  const { scheduler, schedulingGates = [] } = pod.spec ?? {};
  const explanation: HypothesisWithoutResource = {
    cause: 'never-scheduled',
    certainty: usesDefaultScheduler(pod) ? 'likely' : 'confirmed',
    rootCause: hasSchedulingGate(pod)
      ? messages.schedulingGatedMessage(pod.name, schedulingGates)
      : messages.ignoredBySchedulerMessage(pod.name, scheduler),
    evidence: quoteEvidence(pod, pod.phase, schedulingGates[0] ?? scheduler),
    advice: [
      {
        action: hasSchedulingGate(pod) ? messages.REMOVE_SCHEDULING_GATE_ADVICE : messages.CHECK_SCHEDULER_ADVICE,
        kubectl: `get ${formatKubectlRef(pod)} -o yaml`,
      },
    ],
  };
  return [blameWorkload(explanation, candidate, snapshot, createChangedFieldFilter(/^schedul(?:erName|ingGates)/))];
}

/** A pod is held by a scheduling gate, or waits for a scheduler that does not answer. */
export const neverScheduledAnalyzer: Analyzer = { analyze: analyzeEachCandidate(explain) };
