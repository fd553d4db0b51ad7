import type { Pod } from '@dod/cluster';
import { type Analyzer, quote, type Scene, type Suspect } from '../../analyzer.ts';
import { type Explanation, eachExaminedPod } from '../../containers.ts';
import { argumentsFor, blameWorkload } from '../../remedies.ts';
import { isOverdue } from '../../signs/health.ts';
import { sandboxFailures } from '../../signs/sandbox.ts';
import * as words from '../../words/sandbox-failed.ts';

/** What the pod itself asks for and cannot have. Other failures often pass at the second try. */
const OF_THE_SPEC = /no runtime for|RuntimeHandler|runtime handler|sysctl|\/proc\/sys\/|seccomp|apparmor|hostname/i;
/** The runtime did not answer at all, which is a fault of the node. */
const NO_RUNTIME = /code = Unavailable|(?:containerd|crio|dockerd?)\.sock/;

function explain(pod: Pod, suspect: Suspect, scene: Scene): Explanation | undefined {
  const failures = sandboxFailures(pod, scene);
  const latest = failures.at(-1);
  if (!latest) return undefined;
  const isOfSpec = OF_THE_SPEC.test(latest.message);
  if (!isOfSpec && failures.length === 1 && (latest.count ?? 1) === 1 && !isOverdue(pod, scene.now)) return undefined;
  const explanation = {
    cause: 'sandbox-failed',
    confidence: isOfSpec ? 0.9 : NO_RUNTIME.test(latest.message) ? 0.5 : 0.8,
    rootCause: words.rootCause(pod, latest.message),
    evidence: quote(latest, latest.message),
    advice: [{ action: isOfSpec ? words.CORRECT_SPEC : words.CHECK_NODE, kubectl: `describe ${argumentsFor(pod)}` }],
  };
  return blameWorkload(explanation, suspect, scene, ({ container }) => isOfSpec && !container);
}

export const sandboxFailed: Analyzer = { analyze: eachExaminedPod(explain) };
