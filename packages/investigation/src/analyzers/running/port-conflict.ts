import { type Container, type ContainerStatus, findContainer, type Pod } from '@dod/cluster';
import { findClientErrors, findFatalLine } from '@dod/logs';
import { MINUTE_MS } from '@dod/runtime';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { listConfiguredListenPorts } from '../../checks/listening-ports.ts';
import { elapsedMs, getFailureStage, getLastExit } from '../../checks/pod-health.ts';
import { findRecentSpecRollout } from '../../checks/recent-rollouts.ts';
import { formatContainerName } from '../../messages/format.ts';
import * as messages from '../../messages/running-failures.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis, HypothesisWithoutResource, Workload } from '../../types/index.ts';
import { blameWorkload } from '../shared-fixes.ts';

/** A slow starter runs for minutes before it tries its port again. */
const RECENT_MS = 5 * MINUTE_MS;
const STARTING_MS = 3 * MINUTE_MS;

const listTcpPorts = (spec: Container): number[] => [
  ...(spec.ports ?? []).filter(({ protocol }) => protocol === 'TCP').map(({ port }) => port),
  ...listConfiguredListenPorts(spec),
];

/** The containers of a pod share one network, so only one of them can have a port. */
function findPortClash(
  pod: Pod,
  spec: Container,
  bound: number | undefined,
): { port: number; rival: string } | undefined {
  const wanted = bound ? [bound] : listTcpPorts(spec);
  return pod.spec?.containers
    .filter((other) => other !== spec && other.role !== 'init')
    .flatMap((other) =>
      listTcpPorts(other).flatMap((port) => (wanted.includes(port) ? { port, rival: other.name } : [])),
    )[0];
}

/** A slow starter has yet to try the port, and the container that has just joined it answers its probes meanwhile. */
function isAboutToClash(
  workload: Workload,
  pod: Pod,
  { name, state }: ContainerStatus,
  { now }: ClusterSnapshot,
): boolean {
  if (state?.is !== 'running' || (elapsedMs(state.since, now) ?? STARTING_MS) >= STARTING_MS) return false;
  const [main] = pod.spec?.containers.filter(({ role }) => role === 'main') ?? [];
  const clash = main?.name === name ? findPortClash(pod, main, undefined) : undefined;
  const rival = findContainer(pod.spec, clash?.rival);
  if (!clash || !rival) return false;
  const isNew = findRecentSpecRollout(workload, now)?.changes.some(
    (change) => change.container === rival.name && change.field === 'image' && change.before === null,
  );
  return Boolean(isNew) || listConfiguredListenPorts({ ...rival, env: [] }).includes(clash.port);
}

function explain(
  workload: Workload,
  pod: Pod,
  status: ContainerStatus,
  snapshot: ClusterSnapshot,
): HypothesisWithoutResource | undefined {
  const spec = findContainer(pod.spec, status.name);
  const exit = getLastExit(status);
  const stage = getFailureStage(pod, status, snapshot.now);
  const hasJustFailed = Boolean(exit?.code) && (elapsedMs(exit?.finishedAt, snapshot.now) ?? RECENT_MS) < RECENT_MS;
  const isStuck = status.state?.is === 'running' && status.ready === false;
  const isSuspicious = stage === 'exit' || hasJustFailed || isStuck || isAboutToClash(workload, pod, status, snapshot);
  if (exit?.reason === 'OOMKilled' || !isSuspicious) return undefined;

  const logs = snapshot.containerLogs(pod, status.name);
  const [inUse] = logs.flatMap((log) =>
    findClientErrors(log).flatMap((error) =>
      error.kind === 'address-in-use' && error.recent ? { ...error, log } : [],
    ),
  );
  const clash = spec && findPortClash(pod, spec, inUse?.port);
  if (!inUse && !clash) return undefined;

  const port = inUse?.port ?? clash?.port ?? (spec && listTcpPorts(spec)[0]);
  const diedOfSomethingElse = status.state?.is !== 'running' && logs.some(findFatalLine);
  return {
    cause: 'port-conflict',
    certainty: inUse ? 'confirmed' : diedOfSomethingElse ? 'possible' : exit ? 'strong' : 'likely',
    rootCause: messages.portInUseMessage(formatContainerName(status.name, spec?.role), port, clash?.rival, pod),
    evidence: [
      ...quoteEvidence(inUse?.log, inUse?.line),
      ...quoteEvidence(pod, clash?.rival, clash && String(clash.port)),
    ],
    advice: [{ action: messages.CHANGE_LISTEN_PORT_ADVICE }],
  };
}

function examine(workload: Workload, snapshot: ClusterSnapshot): Hypothesis[] {
  return workload.pods
    .flatMap((pod) => (pod.statuses ?? []).flatMap((status) => explain(workload, pod, status, snapshot) ?? []))
    .map((one) => blameWorkload(one, workload, snapshot));
}

/** The container that won the port may answer the other's probes, so the pod can look well between crashes. */
export const portConflictAnalyzer: Analyzer = {
  analyze: (snapshot) => snapshot.workloads.flatMap((workload) => examine(workload, snapshot)),
};
