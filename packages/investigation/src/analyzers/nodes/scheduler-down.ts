import type { Pod } from '@dod/cluster';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { isControlPlane } from '../../signs/node-fit.ts';
import * as words from '../../words/nodes.ts';
import { awaitsDefaultScheduler, isIgnored } from '../scheduling/never-scheduled.ts';
import { isUnplaced, wasRefused } from '../scheduling/refusal.ts';
import { statesOf } from './daemons.ts';

/** With nothing known of the scheduler itself: pods that are its to place wait, and it has handled none since. */
function silenceOf(scene: Scene): Pod | undefined {
  const ignored = scene.suspects.flatMap(
    ({ ailing }) => ailing.findLast((pod) => awaitsDefaultScheduler(pod) && isIgnored(pod, scene)) ?? [],
  );
  const [pod] = ignored;
  // One workload alone may name another scheduler, which `describe` does not show.
  if (!pod || (ignored.length === 1 && pod.spec?.scheduler === undefined)) return undefined;
  const hasWorkedSince = scene
    .listed('Pod', scene.scope.namespace)
    ?.some(
      (other) =>
        Number(other.createdAt) > Number(pod.createdAt) &&
        other.owner?.kind !== 'Node' &&
        (other.node || wasRefused(other, scene)),
    );
  return hasWorkedSince ? undefined : pod;
}

function analyze(scene: Scene): Hypothesis[] {
  const states = statesOf(scene, 'kube-scheduler');
  // One is enough: the others stand by.
  if (states.some(({ isRunning }) => isRunning)) return [];
  const [state] = states;
  const pod = silenceOf(scene);
  const nodes = scene.listed('Node', undefined) ?? [];
  const node = state?.node ?? (pod && (nodes.length === 1 ? nodes[0] : nodes.find(isControlPlane))?.name);
  if (!node) return [];
  const waiting = scene.suspects.filter(({ ailing }) =>
    ailing.some((one) => isUnplaced(one) && awaitsDefaultScheduler(one)),
  );
  return [
    {
      cause: 'scheduler-down',
      resource: { kind: 'Node', name: node },
      confidence: state ? 0.95 : 0.85,
      rootCause: words.schedulerDown(node, state?.message),
      evidence: [...quote(state?.from, state?.message), ...quote(pod, pod?.phase)],
      advice: [{ action: words.startScheduler(node), kubectl: 'get lease kube-scheduler -n kube-system -o yaml' }],
      affects: [...waiting.map(({ resource }) => resource), ...states.flatMap(({ workload }) => workload ?? [])],
    },
  ];
}

/** Where no control-plane node can be seen, the waiting workloads are reported as `never-scheduled` instead. */
export const schedulerDown: Analyzer = { analyze };
