// What is known of the programs that make a machine a node: from systemd, or from their pods in kube-system.
import type { Ref } from '@dod/cluster';
import type { Scene } from '../../analyzer.ts';
import type { Complaint } from '../../signs/complaint.ts';
import { complaintAbout } from '../../signs/complaint.ts';

export type Daemon = 'kubelet' | 'runtime' | 'kube-proxy' | 'kube-scheduler';

export interface DaemonState extends Complaint {
  node: string;
  /** Its own name, such as containerd. */
  unit: string;
  isRunning: boolean;
  /** The workload that runs it, when it is a pod. */
  workload?: Ref;
}

const RUNTIMES = new Set(['containerd', 'crio', 'docker', 'cri-docker']);

function fromSystemd({ nodeOutputs }: Scene, daemon: Daemon): DaemonState[] {
  return nodeOutputs.flatMap((output) => {
    const unit = /^(?:sudo )?systemctl (?:status|is-active) ([\w-]+)/.exec(output.command)?.[1];
    if (!unit || (RUNTIMES.has(unit) ? 'runtime' : unit) !== daemon) return [];
    // systemd calls a unit that was never installed inactive too.
    if (output.lines.some((line) => line.includes('Loaded: not-found'))) return [];
    const lines = output.lines.map((line) => line.trim());
    const message = lines.find((line) => /^(?:Active: |(?:active|failed)$)/.test(line));
    if (!message) return [];
    return [
      {
        node: output.node,
        unit,
        from: output,
        message,
        isRunning: /^(?:Active: )?(?:active|reloading)\b/.test(message),
      },
    ];
  });
}

function fromPods(scene: Scene, daemon: Daemon): DaemonState[] {
  return scene.neighbours.flatMap(({ resource, pods, ailing }) => {
    // What fails on every node is the workload's fault.
    if (resource.namespace !== 'kube-system' || (pods.length > 1 && ailing.length === pods.length)) return [];
    const suspect = scene.suspectOf(resource);
    return pods.flatMap((pod) => {
      if (!pod.node || ![pod.labels?.['k8s-app'], pod.labels?.component].includes(daemon)) return [];
      const complaint =
        suspect && ailing.includes(pod) ? complaintAbout({ ...suspect, examined: [pod] }, scene) : undefined;
      const state = { node: pod.node, unit: daemon, workload: resource, isRunning: !complaint };
      return [{ ...state, ...(complaint ?? { from: pod, message: pod.name }) }];
    });
  });
}

export const statesOf = (scene: Scene, daemon: Daemon): DaemonState[] => [
  ...fromSystemd(scene, daemon),
  ...fromPods(scene, daemon),
];

/** Where it has stopped, and nothing stands in for it, as containerd does for a disused Docker. */
export function stopped(scene: Scene, daemon: Daemon): DaemonState[] {
  const states = statesOf(scene, daemon);
  const served = new Set(states.filter(({ isRunning }) => isRunning).map(({ node }) => node));
  return states.filter(({ node }) => !served.has(node));
}
