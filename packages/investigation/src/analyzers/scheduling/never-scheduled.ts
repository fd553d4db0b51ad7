import type { Pod } from '@dod/cluster';
import { SECOND } from '@dod/runtime';
import { type Analyzer, type Hypothesis, quote, type Scene, type Suspect } from '../../analyzer.ts';
import { eachSuspect } from '../../containers.ts';
import { argumentsFor, blameWorkload, ofField } from '../../remedies.ts';
import { elapsed } from '../../signs/health.ts';
import * as words from '../../words/scheduling.ts';
import { isGated, isUnplaced, wasRefused } from './refusal.ts';

const DEFAULT_SCHEDULER = 'default-scheduler';
/** The default scheduler may have a long queue, or be electing a leader. */
const DEFAULT_ALLOWANCE_MS = 30 * SECOND;
const OTHER_ALLOWANCE_MS = 5 * SECOND;

/** Whether, as far as is known, nothing but the default scheduler has a say in placing the pod. */
export const awaitsDefaultScheduler = (pod: Pod): boolean =>
  !isGated(pod) && (pod.spec?.scheduler ?? DEFAULT_SCHEDULER) === DEFAULT_SCHEDULER;

/** No scheduler has placed the pod or refused it, although there has been time to. */
export function isIgnored(pod: Pod, scene: Scene): boolean {
  const allowance = awaitsDefaultScheduler(pod) ? DEFAULT_ALLOWANCE_MS : OTHER_ALLOWANCE_MS;
  const isKnown = pod.conditions !== undefined || scene.eventsOf(pod) !== undefined;
  const age = elapsed(pod.createdAt, scene.now) ?? Number.POSITIVE_INFINITY;
  return isUnplaced(pod) && isKnown && !wasRefused(pod, scene) && age >= allowance;
}

function explain(suspect: Suspect, scene: Scene): Hypothesis[] {
  const pod = suspect.ailing.find((one) => isIgnored(one, scene));
  if (!pod) return [];
  const { scheduler, schedulingGates = [] } = pod.spec ?? {};
  const explanation = {
    cause: 'never-scheduled',
    confidence: awaitsDefaultScheduler(pod) ? 0.7 : 0.95,
    rootCause: isGated(pod) ? words.gated(pod.name, schedulingGates) : words.ignored(pod.name, scheduler),
    evidence: quote(pod, pod.phase, schedulingGates[0] ?? scheduler),
    advice: [
      { action: isGated(pod) ? words.LIFT_GATE : words.CHECK_SCHEDULER, kubectl: `get ${argumentsFor(pod)} -o yaml` },
    ],
  };
  return [blameWorkload(explanation, suspect, scene, ofField(/^schedul(?:erName|ingGates)/))];
}

/** A pod is held by a scheduling gate, or waits for a scheduler that does not answer. */
export const neverScheduled: Analyzer = {
  analyze: eachSuspect(explain),
};
