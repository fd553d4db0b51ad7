import { type ContainerStatus, findContainer, type Pod } from '@dod/cluster';
import { raiseCertaintyTo } from '../../causes/certainty.ts';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { getFailureStage, getLastExit, getUptimeMs, isBeingCreated } from '../../checks/pod-health.ts';
import { findProbeKill, listProbeFailureEvents, type ProbeKind } from '../../checks/probe-failures.ts';
import type { FailingProbe } from '../../checks/probe-misconfiguration.ts';
import type { Analyzer, ClusterSnapshot, Hypothesis, HypothesisWithoutResource, Workload } from '../../types/index.ts';
import { listContainerEvents } from '../analyze-each.ts';
import { addRollbackAdvice, listBlamedRolloutChanges } from '../shared-fixes.ts';
import {
  explainProbeKill,
  explainUnreadyContainer,
  isProbeStillKilling,
  RECENT_START_WINDOW_MS,
} from './explain-probe-failures.ts';

/** On a busy node, the events of a start and its probes are ahead of the pod's status. */
function inferStatuses(snapshot: ClusterSnapshot, pod: Pod): ContainerStatus[] {
  return (pod.spec?.containers ?? []).flatMap(({ name }): ContainerStatus | [] => {
    const status = pod.statuses?.find((one) => one.name === name);
    if (!pod.statuses || (status && !isBeingCreated(status))) return status ?? [];
    const events = listContainerEvents(snapshot, pod, name);
    const since = events.findLast(({ reason }) => reason === 'Started')?.lastSeen;
    if (!since || !events.some(({ reason }) => reason === 'Unhealthy')) return status ?? [];
    return { name, ready: false, restarts: 0, ...status, state: { is: 'running', since } };
  });
}

function explainContainer(
  snapshot: ClusterSnapshot,
  workload: Workload,
  pod: Pod,
  status: ContainerStatus,
): Hypothesis[] {
  const spec = findContainer(pod.spec, status.name);
  if (!spec?.probes) return [];
  const probed = {
    status,
    spec,
    events: listContainerEvents(snapshot, pod, spec.name),
    logs: snapshot.containerLogs(pod, spec.name),
  };
  const caseOf = (kind: ProbeKind): FailingProbe | undefined => {
    const probe = spec.probes?.[kind];
    return probe && { ...probed, snapshot, workload, pod, kind, probe, failures: listProbeFailureEvents(kind, probed) };
  };
  const stage = getFailureStage(pod, status, snapshot.now);
  const kill = findProbeKill(probed, pod.spec?.gracePeriodSeconds);
  const killer = kill && caseOf(kill.kind);
  if (killer && (stage === 'exit' || (!stage && isProbeStillKilling(killer, kill)))) {
    return [toHypothesis(killer, explainProbeKill(killer, kill), quoteEvidence(kill.event, kill.event?.message))];
  }
  if (stage || status.state?.is !== 'running' || status.ready !== false) return [];
  // Until its startup probe passes, no other is run.
  const isStarting = spec.probes.startup && listProbeFailureEvents('readiness', probed).length === 0;
  const waiter = caseOf(isStarting ? 'startup' : 'readiness');
  const explanation = waiter && explainUnreadyContainer(waiter);
  return explanation ? [toHypothesis(waiter, explanation, [])] : [];
}

function toHypothesis(
  failing: FailingProbe,
  explanation: HypothesisWithoutResource,
  more: HypothesisWithoutResource['evidence'],
): Hypothesis {
  const { snapshot, workload, pod, spec, status, kind, probe, failures } = failing;
  const failure = failures.at(-1);
  const evidence = [
    ...quoteEvidence(failure, failure?.message.trim()),
    ...more,
    ...explanation.evidence,
    ...quoteEvidence(pod, probe.port ?? probe.target, getLastExit(status)?.reason),
  ];
  const candidate = snapshot.findCandidate(workload.resource);
  const extended = { ...explanation, evidence };
  if (!candidate) return { ...extended, resource: workload.resource };
  const changes = listBlamedRolloutChanges(candidate, (change) => change.container === spec.name);
  const ofProbe = changes.filter(({ field }) => field === `${kind}Probe`);
  // A fault that began with a change to this container is more certain.
  const certainty = changes.length > 0 ? raiseCertaintyTo(extended.certainty, 'strong') : extended.certainty;
  const blamed = addRollbackAdvice(
    { ...extended, certainty },
    candidate,
    ofProbe.length > 0 ? ofProbe : changes,
    snapshot.now,
  );
  return { ...blamed, resource: workload.resource };
}

/** Pods that look well, and that a liveness probe may be about to kill for the first time, or once more. */
function mayBeKilled({ spec, statuses = [] }: Pod, now: Date): boolean {
  return statuses.some(
    (status) =>
      (getUptimeMs(status, now) ?? RECENT_START_WINDOW_MS) < RECENT_START_WINDOW_MS &&
      spec?.containers.some(({ name, probes }) => name === status.name && probes?.liveness),
  );
}

export const probeAnalyzer: Analyzer = {
  candidateKinds: ({ unhealthy }) =>
    unhealthy.some(
      ({ phase, spec }) =>
        phase === 'Running' && spec?.containers.some((one) => one.probes?.readiness ?? one.probes?.liveness),
    )
      ? ['Service']
      : [],
  eventSources: ({ workloads, now }) => workloads.flatMap(({ pods }) => pods.filter((pod) => mayBeKilled(pod, now))),
  analyze: (snapshot) =>
    snapshot.workloads.flatMap((workload) =>
      workload.pods.flatMap((pod) =>
        inferStatuses(snapshot, pod).flatMap((status) => explainContainer(snapshot, workload, pod, status)),
      ),
    ),
};
