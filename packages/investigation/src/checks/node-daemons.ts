// The state of the kubelet, runtime, kube-proxy and scheduler, from systemd or from their pods in kube-system.

import type { ObjectRef } from '@dod/cluster';
import { findCondition, type Pod } from '@dod/cluster';
import type { ClusterSnapshot, StatusMessage } from '../types/index.ts';
import { isConnectError } from './call-errors.ts';
import { isPodUnhealthy, isPodUnreadyTooLong, listFailingContainers } from './pod-health.ts';
import { findStatusMessage } from './status-message.ts';

export type NodeDaemon = 'kubelet' | 'runtime' | 'kube-proxy' | 'kube-scheduler';

export interface NodeDaemonState extends StatusMessage {
  node: string;
  /** Its own name, such as containerd. */
  unit: string;
  isRunning: boolean;
  /** The workload that runs it, when it is a pod. */
  workload?: ObjectRef;
}

export const KUBE_SYSTEM_NAMESPACE = 'kube-system';

const RUNTIMES = new Set(['containerd', 'crio', 'docker', 'cri-docker']);

function fromSystemd({ nodeOutputs }: ClusterSnapshot, daemon: NodeDaemon): NodeDaemonState[] {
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

const runsDaemon = ({ labels }: Pod, daemon: NodeDaemon): boolean =>
  [labels?.['k8s-app'], labels?.component].includes(daemon);

/** Outside the scope, a daemon's pod counts only where something in scope suffers as it would without that daemon. */
function fromPodsOutOfScope(snapshot: ClusterSnapshot, daemon: NodeDaemon): NodeDaemonState[] {
  const { listed, allWorkloads, workloads, callErrorsOf, now } = snapshot;
  if (allWorkloads.some(({ resource }) => resource.namespace === KUBE_SYSTEM_NAMESPACE)) return [];
  const daemonPods = listed('Pod', KUBE_SYSTEM_NAMESPACE)?.filter((pod) => runsDaemon(pod, daemon)) ?? [];
  const mattersOn = (node: string): boolean =>
    daemon === 'kube-scheduler'
      ? workloads.some(({ unhealthy }) => unhealthy.some(awaitsScheduler))
      : workloads.some((one) => one.pods.some((pod) => pod.node === node) && callErrorsOf(one).some(isConnectError));
  return daemonPods.flatMap((pod) => {
    const { node } = pod;
    const isRunning = !isPodUnhealthy(pod, now) || !isPodUnreadyTooLong(pod, now);
    if (!node || (!isRunning && !mattersOn(node))) return [];
    const [state] = listFailingContainers(pod, now).map(({ status }) => status.state);
    const message = (state?.is === 'waiting' && state.reason) || findCondition(pod, 'Ready')?.message || pod.name;
    return { node, unit: daemon, from: pod, message, isRunning };
  });
}

const awaitsScheduler = (pod: Pod): boolean => pod.node === null && !findCondition(pod, 'PodScheduled');

/** Whether the pods of kube-system are worth reading: a call cannot connect, or no scheduler has looked at a pod. */
export const shouldReadKubeSystemPods = ({ workloads, callErrorsOf }: ClusterSnapshot): boolean =>
  workloads.some((one) => one.unhealthy.some(awaitsScheduler) || callErrorsOf(one).some(isConnectError));

function fromPods(snapshot: ClusterSnapshot, daemon: NodeDaemon): NodeDaemonState[] {
  return snapshot.allWorkloads.flatMap(({ resource, pods, unhealthy }) => {
    // What fails on every node is the workload's fault.
    if (resource.namespace !== KUBE_SYSTEM_NAMESPACE || (pods.length > 1 && unhealthy.length === pods.length))
      return [];
    const candidate = snapshot.findCandidate(resource);
    return pods.flatMap((pod) => {
      if (!pod.node || !runsDaemon(pod, daemon)) return [];
      const statusMessage =
        candidate && unhealthy.includes(pod)
          ? findStatusMessage({ ...candidate, examined: [pod] }, snapshot)
          : undefined;
      const state = { node: pod.node, unit: daemon, workload: resource, isRunning: !statusMessage };
      return [{ ...state, ...(statusMessage ?? { from: pod, message: pod.name }) }];
    });
  });
}

export const listDaemonStates = (snapshot: ClusterSnapshot, daemon: NodeDaemon): NodeDaemonState[] => [
  ...fromSystemd(snapshot, daemon),
  ...fromPods(snapshot, daemon),
  ...fromPodsOutOfScope(snapshot, daemon),
];

/** The nodes where a daemon has stopped and no equivalent runs, as containerd may in place of Docker. */
export function listStoppedDaemons(snapshot: ClusterSnapshot, daemon: NodeDaemon): NodeDaemonState[] {
  const states = listDaemonStates(snapshot, daemon);
  const served = new Set(states.filter(({ isRunning }) => isRunning).map(({ node }) => node));
  return states.filter(({ node }) => !served.has(node));
}
