import { MINUTE } from '@dod/runtime';
import { type Analyzer, type Hypothesis, quote, type Scene, type Suspect } from '../../analyzer.ts';
import { eachSuspect } from '../../containers.ts';
import { argumentsFor, blamedChanges, blameWorkload } from '../../remedies.ts';
import { missedDeadline } from '../../signs/abnormal.ts';
import { complaintAbout } from '../../signs/complaint.ts';
import { failingContainers, unreadyFor } from '../../signs/health.ts';
import * as words from '../../words/unexplained.ts';

/** A Deployment's default deadline, which StatefulSets and DaemonSets do not have. */
const DEADLINE_MS = 10 * MINUTE;

function explain(suspect: Suspect, scene: Scene): Hypothesis[] {
  const { now } = scene;
  const { resource, workload, examined } = suspect;
  const deadline = missedDeadline(suspect);
  const changes = blamedChanges(suspect);
  // Past its deadline, a rollout's pods have had their time, whatever their probes allow.
  const complaint = complaintAbout(suspect, scene, deadline !== undefined);
  if (!deadline && !(complaint && changes.length > 0)) return [];

  // Until then, a pod that is only unready may still be a slow starter.
  const isSure =
    deadline ||
    examined.some((pod) => failingContainers(pod, now).length > 0 || (unreadyFor(pod, now) ?? 0) > DEADLINE_MS);
  const explanation = {
    cause: 'rollout-stuck',
    confidence: isSure ? 0.85 : 0.7,
    rootCause: words.stuck(complaint?.message ?? deadline?.message ?? deadline?.reason ?? ''),
    evidence: [...quote(complaint?.from, complaint?.message), ...quote(workload, deadline?.reason)],
    advice: [{ action: words.LOOK_CLOSER, kubectl: `describe ${argumentsFor(examined[0] ?? resource)}` }],
  };
  return [{ ...blameWorkload(explanation, suspect, scene), fallback: true }];
}

/** A new revision that does not become ready, for no reason that another analyzer can name. */
export const rolloutStuck: Analyzer = {
  analyze: eachSuspect(explain),
};
