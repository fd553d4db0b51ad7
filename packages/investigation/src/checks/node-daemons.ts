// The state of the kubelet, runtime, kube-proxy and scheduler, from systemd or from their pods in kube-system.

import type { ObjectRef } from '@dod/cluster';
import type { Snapshot, StatusMessage } from '../types/index.ts';
import { findStatusMessage } from './status-message.ts';

export type NodeDaemon = 'kubelet' | 'runtime' | 'kube-proxy' | 'kube-scheduler';

export interface DaemonState extends StatusMessage {
  node: string;
  /** Its own name, such as containerd. */
  unit: string;
  isRunning: boolean;
  /** The workload that runs it, when it is a pod. */
  workload?: ObjectRef;
}

const RUNTIMES = new Set(['containerd', 'crio', 'docker', 'cri-docker']);

function fromSystemd({ nodeOutputs }: Snapshot, daemon: NodeDaemon): DaemonState[] {
  return nodeOutputs.flatMap((output) => {
    const unit = /^(?:sudo )?systemctl (?:status|is-active) ([\w-]+)/.exec(output.command)?.[1];
    if (!unit || (RUNTIMES.has(unit) ? 'runtime' : unit) !== daemon) return [];
    // systemd calls a unit that was never installed inactive too.
    if (output.lines.some((line) => line.includes('Loaded: not-found'))) return [];
    const lines = output.lines.map((line) => line.trim());
    const message = lines.find((line) => /^(?:Active: |(?:active|failed)$)/.test(line));
    if (!message) return [];
    return {
      node: output.node,
      unit,
      from: output,
      message,
      isRunning: /^(?:Active: )?(?:active|reloading)\b/.test(message),
    };
  });
}

function fromPods(snapshot: Snapshot, daemon: NodeDaemon): DaemonState[] {
  return snapshot.allWorkloads.flatMap(({ resource, pods, unhealthy }) => {
    // What fails on every node is the workload's fault.
    if (resource.namespace !== 'kube-system' || (pods.length > 1 && unhealthy.length === pods.length)) return [];
    const candidate = snapshot.findCandidate(resource);
    return pods.flatMap((pod) => {
      if (!pod.node || ![pod.labels?.['k8s-app'], pod.labels?.component].includes(daemon)) return [];
      const statusMessage =
        candidate && unhealthy.includes(pod)
          ? findStatusMessage({ ...candidate, examined: [pod] }, snapshot)
          : undefined;
      const state = { node: pod.node, unit: daemon, workload: resource, isRunning: !statusMessage };
      return [{ ...state, ...(statusMessage ?? { from: pod, message: pod.name }) }];
    });
  });
}

export const listDaemonStates = (snapshot: Snapshot, daemon: NodeDaemon): DaemonState[] => [
  ...fromSystemd(snapshot, daemon),
  ...fromPods(snapshot, daemon),
];

/** The nodes where a daemon has stopped and no equivalent runs, as containerd may in place of Docker. */
export function listStoppedDaemons(snapshot: Snapshot, daemon: NodeDaemon): DaemonState[] {
  const states = listDaemonStates(snapshot, daemon);
  const served = new Set(states.filter(({ isRunning }) => isRunning).map(({ node }) => node));
  return states.filter(({ node }) => !served.has(node));
}
