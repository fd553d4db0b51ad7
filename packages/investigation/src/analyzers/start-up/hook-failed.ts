import { type ContainerStatus, containerNamed, type Pod } from '@dod/cluster';
import { type Analyzer, quote, type Scene, type Suspect } from '../../analyzer.ts';
import { type Explanation, eachExaminedPod, eventsOfContainer } from '../../containers.ts';
import { blameWorkload } from '../../remedies.ts';
import { elapsed, isOverdue, startOfRun } from '../../signs/health.ts';
import { EVENT_LAG_MS } from '../../signs/probing.ts';
import * as words from '../../words/hook-failed.ts';
import { container } from '../../words/text.ts';

function explainContainer(pod: Pod, status: ContainerStatus, scene: Scene): Explanation | undefined {
  const spec = containerNamed(pod.spec, status.name);
  const hook = spec?.hooks?.postStart;
  if (status.ready || (spec?.hooks && !hook)) return undefined;
  const waiting = status.state?.is === 'waiting' ? status.state : undefined;
  const events = eventsOfContainer(scene, pod, status.name);
  const runStart = startOfRun(status);
  const event = events.findLast(
    ({ reason, lastSeen }) => reason === 'FailedPostStartHook' && (elapsed(lastSeen, runStart) ?? 0) < EVENT_LAG_MS,
  );
  const isSaid = waiting?.reason?.startsWith('PostStartHookError');
  const who = container(status.name, spec?.role);
  const common = { cause: 'hook-failed', advice: [{ action: words.ADVICE }] };
  if (event || isSaid) {
    const evidence = [...quote(event, event?.message), ...quote(pod, isSaid ? waiting?.reason : undefined, hook)];
    const rootCause = words.fails(who, hook, isSaid ? waiting?.message : event?.message);
    return { ...common, confidence: 0.93, rootCause, evidence };
  }
  // The kubelet reports a container as being created until its hook returns.
  const started = events.findLast(({ reason }) => reason === 'Started');
  if (!hook || !started || waiting?.reason !== 'ContainerCreating' || !isOverdue(pod, scene.now)) return undefined;
  return { ...common, confidence: 0.85, rootCause: words.hangs(who, hook), evidence: quote(pod, waiting.reason, hook) };
}

function explain(pod: Pod, suspect: Suspect, scene: Scene): Explanation | undefined {
  const explanation = pod.statuses?.map((status) => explainContainer(pod, status, scene)).find(Boolean);
  return explanation && blameWorkload(explanation, suspect, scene);
}

export const hookFailed: Analyzer = { analyze: eachExaminedPod(explain) };
