import { KUBECTL } from '@dod/cluster';
import { SECOND } from '@dod/runtime';
import { type Analyzer, type Hypothesis, quote, quoteLine, type Scene, type Suspect } from '../../analyzer.ts';
import { eachSuspect } from '../../containers.ts';
import { blameWorkload } from '../../remedies.ts';
import { isOverdue } from '../../signs/health.ts';
import { initWaitOf } from '../../signs/init-wait.ts';
import * as words from '../../words/init-wait.ts';

const IDLE_ALLOWANCE_MS = 30 * SECOND;

function explain(suspect: Suspect, scene: Scene): Hypothesis[] {
  const wait = initWaitOf(suspect, scene);
  if (!wait) return [];
  const { pod, container, log, line, isIdle, ms } = wait;
  const { resource } = suspect;
  // A server that is not ready is either starting, or has a finding of its own.
  const hasReason = scene.graph
    .dependenciesOf(resource)
    .some(({ servers }) => servers.some(({ ailing }) => ailing.length > 0));
  if (!isOverdue(pod, scene.now) && (!isIdle || hasReason || ms < IDLE_ALLOWANCE_MS)) return [];
  const explanation = {
    cause: 'rollout-stuck',
    confidence: isIdle ? 0.85 : 0.7,
    rootCause: words.unfinished(wait),
    evidence: [...quoteLine(log, line), ...quote(pod, container)],
    advice: [{ action: words.SUPPLY, kubectl: KUBECTL.log({ pod, container, previous: false }) }],
  };
  return [{ ...blameWorkload(explanation, suspect, scene), fallback: true }];
}

/** An init container that runs on and on, for no reason that another analyzer can name. */
export const initStuck: Analyzer = {
  analyze: eachSuspect(explain),
};
