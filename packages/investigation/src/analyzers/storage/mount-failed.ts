import type { Pod } from '@dod/cluster';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { getLastExit, isPodUnreadyTooLong, listFailingContainers } from '../../checks/pod-health.ts';
import { adviseWithKubectlDescribe } from '../../messages/format.ts';
import * as messages from '../../messages/storage.ts';
import type {
  Analyzer,
  CandidateWorkload,
  ClusterSnapshot,
  HypothesisWithoutResource,
  StatusMessage,
} from '../../types/index.ts';
import { analyzeEachExaminedPod } from '../analyze-each.ts';
import { blameWorkload, createChangedFieldFilter } from '../shared-fixes.ts';

const FAILURE = /^Failed(?:Mount|AttachVolume|MapVolume)$/;
const PAST_MOUNTING = /^(?:Pulling|Pulled|Created|FailedCreatePodSandBox)$/;
const MISSING_CONFIG = /(?:configmap|secret)s? "[^"]+" not found|non-existent (?:config|secret) key/;
/** These pass by themselves as a rule, as when a disk moves between nodes. */
const TRANSIENT = /timed out waiting|deadline exceeded|Multi-Attach|not registered/;
/** The kubelet's summary, which says less than the error before it. */
const SUMMARY = /^Unable to (?:attach or )?mount volumes/;

function fromEvents(pod: Pod, snapshot: ClusterSnapshot): StatusMessage | undefined {
  const events = snapshot.eventsOf(pod) ?? [];
  if (pod.phase !== 'Pending' || pod.statuses?.some(({ state }) => state && state.is !== 'waiting')) return undefined;
  if (events.some(({ reason, message }) => PAST_MOUNTING.test(reason) || MISSING_CONFIG.test(message)))
    return undefined;
  const failures = events.filter(
    ({ reason, message }) =>
      FAILURE.test(reason) && (!TRANSIENT.test(message) || isPodUnreadyTooLong(pod, snapshot.now)),
  );
  const event = failures.findLast(({ message }) => !SUMMARY.test(message)) ?? failures.at(-1);
  return event && { from: event, message: event.message };
}

/** The last step of a mount is the runtime's, which reports it as a container that cannot be created. */
function fromStatus(pod: Pod, now: Date): StatusMessage | undefined {
  const message = listFailingContainers(pod, now)
    .flatMap(({ status }) => [
      status.state?.is === 'waiting' ? status.state.message : undefined,
      getLastExit(status)?.message,
    ])
    .find((one) => one && /error mounting "|failed to (?:prepare|create) subPath/.test(one));
  return message ? { from: pod, message } : undefined;
}

function explain(
  pod: Pod,
  candidate: CandidateWorkload,
  snapshot: ClusterSnapshot,
): HypothesisWithoutResource | undefined {
  const statusMessage = fromEvents(pod, snapshot) ?? fromStatus(pod, snapshot.now);
  if (!statusMessage) return undefined;
  const { from, message } = statusMessage;
  const cause = message.includes('Multi-Attach') ? 'pv-occupied' : 'mount-failed';
  const explanation: HypothesisWithoutResource = {
    cause,
    certainty: 'confirmed',
    rootCause: messages.mountFailedMessage(/volume(?:Mount)? "([^"]+)"/.exec(message)?.[1], message),
    evidence: quoteEvidence(from, message),
    advice: [adviseWithKubectlDescribe(messages.CHECK_MOUNT_ADVICE, pod)],
  };
  return blameWorkload(explanation, candidate, snapshot, createChangedFieldFilter(/^volume/));
}

export const mountFailedAnalyzer: Analyzer = { analyze: analyzeEachExaminedPod(explain) };
