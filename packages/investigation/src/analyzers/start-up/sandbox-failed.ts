import type { Pod } from '@dod/cluster';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { isPodUnreadyTooLong } from '../../checks/pod-health.ts';
import { listSandboxFailureEvents } from '../../checks/pod-sandbox.ts';
import { adviseWithKubectlDescribe } from '../../messages/format.ts';
import * as messages from '../../messages/start-up-failures.ts';
import type { Analyzer, CandidateWorkload, ClusterSnapshot, HypothesisWithoutResource } from '../../types/index.ts';
import { analyzeEachExaminedPod } from '../analyze-each.ts';
import { blameWorkload } from '../shared-fixes.ts';

/** Failures caused by the pod's own spec. Other failures often pass at the second try. */
const CAUSED_BY_SPEC = /no runtime for|RuntimeHandler|runtime handler|sysctl|\/proc\/sys\/|seccomp|apparmor|hostname/i;
/** The runtime did not answer at all, which is a fault of the node. */
const NO_RUNTIME = /code = Unavailable|(?:containerd|crio|dockerd?)\.sock/;

function explain(
  pod: Pod,
  candidate: CandidateWorkload,
  snapshot: ClusterSnapshot,
): HypothesisWithoutResource | undefined {
  const failures = listSandboxFailureEvents(pod, snapshot);
  const latest = failures.at(-1);
  if (!latest) return undefined;
  const isOfSpec = CAUSED_BY_SPEC.test(latest.message);
  if (!isOfSpec && failures.length === 1 && (latest.count ?? 1) === 1 && !isPodUnreadyTooLong(pod, snapshot.now))
    return undefined;
  const explanation: HypothesisWithoutResource = {
    cause: 'sandbox-failed',
    certainty: isOfSpec ? 'confirmed' : NO_RUNTIME.test(latest.message) ? 'possible' : 'strong',
    rootCause: messages.sandboxFailedMessage(pod, latest.message),
    evidence: quoteEvidence(latest, latest.message),
    advice: [
      adviseWithKubectlDescribe(
        isOfSpec ? messages.CORRECT_RUNTIME_SETTINGS_ADVICE : messages.CHECK_NODE_RUNTIME_ADVICE,
        pod,
      ),
    ],
  };
  return blameWorkload(explanation, candidate, snapshot, ({ container }) => isOfSpec && !container);
}

export const sandboxFailedAnalyzer: Analyzer = { analyze: analyzeEachExaminedPod(explain) };
