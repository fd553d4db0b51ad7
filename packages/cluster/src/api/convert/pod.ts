import type { Redact } from '@dod/observations';
import type { V1ContainerState, V1ContainerStateTerminated, V1Pod } from '@kubernetes/client-node';
import { findCondition } from '../../model/object.ts';
import type { ContainerExit, ContainerState, Pod } from '../../model/pod.ts';
import { toConditions, toDate, toObjectMeta, withObservation } from './common-fields.ts';
import { toPodSpec } from './pod-spec.ts';

function toExit(ended: V1ContainerStateTerminated, redact: Redact): ContainerExit {
  return {
    code: ended.exitCode,
    reason: ended.reason,
    message: ended.message && redact(ended.message),
    startedAt: toDate(ended.startedAt),
    finishedAt: toDate(ended.finishedAt),
  };
}

function toState({ running, terminated, waiting }: V1ContainerState, redact: Redact): ContainerState {
  if (running) return { is: 'running', since: toDate(running.startedAt) };
  if (terminated) return { is: 'terminated', exit: toExit(terminated, redact) };
  return { is: 'waiting', reason: waiting?.reason, message: waiting?.message && redact(waiting.message) };
}

export function toPod(raw: V1Pod, redact: Redact, previous?: { raw: V1Pod; converted: Pod }): Pod {
  const { spec, status = {} } = raw;
  const conditions = toConditions(status.conditions, redact);
  const previousSpec = previous?.raw.spec &&
    previous.converted.spec && { raw: previous.raw.spec, converted: previous.converted.spec };
  // With a spread in place of `assign`, V8 gives each of thousands of pods a hidden class of its own.
  return withObservation(
    Object.assign(toObjectMeta('Pod', raw), {
      phase: status.phase,
      reason: status.reason,
      message: status.message && redact(status.message),
      ready: findCondition({ conditions }, 'Ready')?.status === 'True',
      node: spec?.nodeName ?? null,
      ip: status.podIP ?? null,
      restartPolicy: spec?.restartPolicy ?? 'Always',
      conditions,
      statuses: [...(status.initContainerStatuses ?? []), ...(status.containerStatuses ?? [])].map((one) => ({
        name: one.name,
        ready: one.ready,
        restarts: one.restartCount,
        state: toState(one.state ?? {}, redact),
        previous: one.lastState?.terminated ? toExit(one.lastState.terminated, redact) : null,
      })),
      spec: toPodSpec(spec, redact, previousSpec),
    }),
  );
}
