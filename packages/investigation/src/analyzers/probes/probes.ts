import { type ContainerStatus, containerNamed, type Pod } from '@dod/cluster';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import { type Explanation, eventsOfContainer } from '../../containers.ts';
import { blamedChanges, withRollback } from '../../remedies.ts';
import { isBeingCreated, lastExit, symptomIn, uptimeOf } from '../../signs/health.ts';
import { failuresOf, type ProbeKind, probeKill } from '../../signs/probing.ts';
import type { Patient } from '../../stages/patients.ts';
import type { ProbeCase } from './defects.ts';

import { isStillKilling, killed, LATELY_MS, unready } from './verdicts.ts';

/** On a busy node, the events of a start and its probes are ahead of the pod's status. */
function statusesOf(scene: Scene, pod: Pod): ContainerStatus[] {
  return (pod.spec?.containers ?? []).flatMap(({ name }): ContainerStatus | [] => {
    const status = pod.statuses?.find((one) => one.name === name);
    if (!pod.statuses || (status && !isBeingCreated(status))) return status ?? [];
    const events = eventsOfContainer(scene, pod, name);
    const since = events.findLast(({ reason }) => reason === 'Started')?.lastSeen;
    if (!since || !events.some(({ reason }) => reason === 'Unhealthy')) return status ?? [];
    return { name, ready: false, restarts: 0, ...status, state: { is: 'running', since } };
  });
}

function examine(scene: Scene, patient: Patient, pod: Pod, status: ContainerStatus): Hypothesis[] {
  const spec = containerNamed(pod.spec, status.name);
  if (!spec?.probes) return [];
  const probed = { status, spec, events: eventsOfContainer(scene, pod, spec.name), logs: scene.logsOf(pod, spec.name) };
  const caseOf = (kind: ProbeKind): ProbeCase | undefined => {
    const probe = spec.probes?.[kind];
    return probe && { ...probed, scene, patient, pod, kind, probe, failures: failuresOf(kind, probed) };
  };
  const symptom = symptomIn(pod, status, scene.now);
  const kill = probeKill(probed, pod.spec?.gracePeriodSeconds);
  const killer = kill && caseOf(kill.kind);
  if (killer && (symptom === 'exit' || (!symptom && isStillKilling(killer, kill)))) {
    return [conclude(killer, killed(killer, kill), quote(kill.event, kill.event?.message))];
  }
  if (symptom || status.state?.is !== 'running' || status.ready !== false) return [];
  // Until its startup probe passes, no other is run.
  const isStarting = spec.probes.startup && failuresOf('readiness', probed).length === 0;
  const waiter = caseOf(isStarting ? 'startup' : 'readiness');
  const explanation = waiter && unready(waiter);
  return explanation ? [conclude(waiter, explanation, [])] : [];
}

function conclude(failing: ProbeCase, explanation: Explanation, more: Explanation['evidence']): Hypothesis {
  const { scene, patient, pod, spec, status, kind, probe, failures } = failing;
  const failure = failures.at(-1);
  const evidence = [
    ...quote(failure, failure?.message.trim()),
    ...more,
    ...explanation.evidence,
    ...quote(pod, probe.port ?? probe.target, lastExit(status)?.reason),
  ];
  const suspect = scene.suspectOf(patient.resource);
  const told = { ...explanation, evidence };
  if (!suspect) return { ...told, resource: patient.resource };
  const changes = blamedChanges(suspect, (change) => change.container === spec.name);
  const ofProbe = changes.filter(({ field }) => field === `${kind}Probe`);
  // That the fault came with a change is a second sign.
  const confidence = changes.length > 0 ? Math.max(told.confidence, ofProbe.length > 0 ? 0.85 : 0.8) : told.confidence;
  const blamed = withRollback({ ...told, confidence }, suspect, ofProbe.length > 0 ? ofProbe : changes, scene.now);
  return { ...blamed, resource: patient.resource };
}

/** Pods that look well, and that a liveness probe may be about to kill for the first time, or once more. */
function mayBeKilled({ spec, statuses = [] }: Pod, now: Date): boolean {
  return statuses.some(
    (status) =>
      (uptimeOf(status, now) ?? LATELY_MS) < LATELY_MS &&
      spec?.containers.some(({ name, probes }) => name === status.name && probes?.liveness),
  );
}

export const probes: Analyzer = {
  reads: ({ ailing }) =>
    ailing.some(
      ({ phase, spec }) =>
        phase === 'Running' && spec?.containers.some((one) => one.probes?.readiness ?? one.probes?.liveness),
    )
      ? ['Service']
      : [],
  watches: ({ patients, now }) => patients.flatMap(({ pods }) => pods.filter((pod) => mayBeKilled(pod, now))),
  analyze: (scene) =>
    scene.patients.flatMap((patient) =>
      patient.pods.flatMap((pod) => statusesOf(scene, pod).flatMap((status) => examine(scene, patient, pod, status))),
    ),
};
