import type { Pod } from '@dod/cluster';
import { type Analyzer, quote, type Scene, type Suspect } from '../../analyzer.ts';
import { type Explanation, eachExaminedPod } from '../../containers.ts';
import { argumentsFor, blameWorkload, ofField } from '../../remedies.ts';
import type { Complaint } from '../../signs/complaint.ts';
import { failingContainers, isOverdue, lastExit } from '../../signs/health.ts';
import * as words from '../../words/storage.ts';

const FAILURE = /^Failed(?:Mount|AttachVolume|MapVolume)$/;
const PAST_MOUNTING = /^(?:Pulling|Pulled|Created|FailedCreatePodSandBox)$/;
const MISSING_CONFIG = /(?:configmap|secret)s? "[^"]+" not found|non-existent (?:config|secret) key/;
/** These pass by themselves as a rule, as when a disk moves between nodes. */
const PASSING = /timed out waiting|deadline exceeded|Multi-Attach|not registered/;
/** The kubelet's summary, which says less than the error before it. */
const SUMMARY = /^Unable to (?:attach or )?mount volumes/;

function fromEvents(pod: Pod, scene: Scene): Complaint | undefined {
  const events = scene.eventsOf(pod) ?? [];
  if (pod.phase !== 'Pending' || pod.statuses?.some(({ state }) => state && state.is !== 'waiting')) return undefined;
  if (events.some(({ reason, message }) => PAST_MOUNTING.test(reason) || MISSING_CONFIG.test(message)))
    return undefined;
  const failures = events.filter(
    ({ reason, message }) => FAILURE.test(reason) && (!PASSING.test(message) || isOverdue(pod, scene.now)),
  );
  const event = failures.findLast(({ message }) => !SUMMARY.test(message)) ?? failures.at(-1);
  return event && { from: event, message: event.message };
}

/** The last step of a mount is the runtime's, which reports it as a container that cannot be created. */
function fromStatus(pod: Pod, now: Date): Complaint | undefined {
  const message = failingContainers(pod, now)
    .flatMap(({ status }) => [
      status.state?.is === 'waiting' ? status.state.message : undefined,
      lastExit(status)?.message,
    ])
    .find((one) => one && /error mounting "|failed to (?:prepare|create) subPath/.test(one));
  return message ? { from: pod, message } : undefined;
}

function explain(pod: Pod, suspect: Suspect, scene: Scene): Explanation | undefined {
  const complaint = fromEvents(pod, scene) ?? fromStatus(pod, scene.now);
  if (!complaint) return undefined;
  const { from, message } = complaint;
  const cause = message.includes('Multi-Attach') ? 'pv-occupied' : 'mount-failed';
  const explanation = {
    cause,
    confidence: 0.95,
    rootCause: words.mountFailed(/volume(?:Mount)? "([^"]+)"/.exec(message)?.[1], message),
    evidence: quote(from, message),
    advice: [{ action: words.CHECK_MOUNT, kubectl: `describe ${argumentsFor(pod)}` }],
  };
  return blameWorkload(explanation, suspect, scene, ofField(/^volume/));
}

export const mountFailed: Analyzer = { analyze: eachExaminedPod(explain) };
