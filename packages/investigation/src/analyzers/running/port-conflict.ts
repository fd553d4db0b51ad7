import { type Container, type ContainerStatus, containerNamed, type Pod } from '@dod/cluster';
import { clientErrors, fatalLine } from '@dod/logs';
import { MINUTE } from '@dod/runtime';
import { type Analyzer, type Hypothesis, quote, type Scene } from '../../analyzer.ts';
import type { Explanation } from '../../containers.ts';
import { blameWorkload } from '../../remedies.ts';
import { elapsed, lastExit, symptomIn } from '../../signs/health.ts';
import { configuredPorts } from '../../signs/ports.ts';
import { recentRollout } from '../../signs/rollout.ts';
import type { Patient } from '../../stages/patients.ts';
import * as words from '../../words/port-conflict.ts';
import { container } from '../../words/text.ts';

/** A slow starter runs for minutes before it tries its port again. */
const LATELY_MS = 5 * MINUTE;
const STARTING_MS = 3 * MINUTE;

const portsOf = (spec: Container): number[] => [
  ...(spec.ports ?? []).filter(({ protocol }) => protocol === 'TCP').map(({ port }) => port),
  ...configuredPorts(spec),
];

/** The containers of a pod share one network, so only one of them can have a port. */
function clashOf(pod: Pod, spec: Container, bound: number | undefined): { port: number; rival: string } | undefined {
  const wanted = bound ? [bound] : portsOf(spec);
  return pod.spec?.containers
    .filter((other) => other !== spec && other.role !== 'init')
    .flatMap((other) =>
      portsOf(other).flatMap((port) => (wanted.includes(port) ? { port, rival: other.name } : [])),
    )[0];
}

/** A slow starter has yet to try the port, and the container that has just joined it answers its probes meanwhile. */
function isAboutToClash(patient: Patient, pod: Pod, { name, state }: ContainerStatus, { now }: Scene): boolean {
  if (state?.is !== 'running' || (elapsed(state.since, now) ?? STARTING_MS) >= STARTING_MS) return false;
  const [main] = pod.spec?.containers.filter(({ role }) => role === 'main') ?? [];
  const clash = main?.name === name ? clashOf(pod, main, undefined) : undefined;
  const rival = containerNamed(pod.spec, clash?.rival);
  if (!clash || !rival) return false;
  const isNew = recentRollout(patient, now)?.changes.some(
    (change) => change.container === rival.name && change.field === 'image' && change.before === null,
  );
  return Boolean(isNew) || configuredPorts({ ...rival, env: [] }).includes(clash.port);
}

function explain(patient: Patient, pod: Pod, status: ContainerStatus, scene: Scene): Explanation | undefined {
  const spec = containerNamed(pod.spec, status.name);
  const exit = lastExit(status);
  const symptom = symptomIn(pod, status, scene.now);
  const hasJustFailed = Boolean(exit?.code) && (elapsed(exit?.finishedAt, scene.now) ?? LATELY_MS) < LATELY_MS;
  const isStuck = status.state?.is === 'running' && status.ready === false;
  const isSuspect = symptom === 'exit' || hasJustFailed || isStuck || isAboutToClash(patient, pod, status, scene);
  if (exit?.reason === 'OOMKilled' || !isSuspect) return undefined;

  const logs = scene.logsOf(pod, status.name);
  const [inUse] = logs.flatMap((log) =>
    clientErrors(log).flatMap((error) => (error.kind === 'address-in-use' && error.recent ? { ...error, log } : [])),
  );
  const clash = spec && clashOf(pod, spec, inUse?.port);
  if (!inUse && !clash) return undefined;

  const port = inUse?.port ?? clash?.port ?? (spec && portsOf(spec)[0]);
  const diedOfSomethingElse = status.state?.is !== 'running' && logs.some(fatalLine);
  return {
    cause: 'port-conflict',
    confidence: inUse ? 0.95 : diedOfSomethingElse ? 0.6 : exit ? 0.85 : 0.7,
    rootCause: words.rootCause(container(status.name, spec?.role), port, clash?.rival, pod),
    evidence: [...quote(inUse?.log, inUse?.line), ...quote(pod, clash?.rival, clash && String(clash.port))],
    advice: [{ action: words.ADVICE }],
  };
}

function examine(patient: Patient, scene: Scene): Hypothesis[] {
  return patient.pods
    .flatMap((pod) => (pod.statuses ?? []).flatMap((status) => explain(patient, pod, status, scene) ?? []))
    .map((one) => blameWorkload(one, patient, scene));
}

/** The container that won the port may answer the other's probes, so the pod can look well between crashes. */
export const portConflict: Analyzer = {
  analyze: (scene) => scene.patients.flatMap((patient) => examine(patient, scene)),
};
