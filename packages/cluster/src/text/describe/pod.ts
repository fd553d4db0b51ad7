import type { Redact } from '@dod/observations';
import { conditionOf } from '../../model/object.ts';
import type { ContainerState, ContainerStatus, Exit, Pod } from '../../model/pod.ts';
import { eventsInDescription } from '../events.ts';
import { ago, type Facts, orNull, type Reading, splitAt, toNumber, toTime } from '../values.ts';
import { toConditions } from './conditions.ts';
import { toPodSpec } from './pod-spec.ts';
import type { Section } from './section.ts';

function messageIn(section: Section, redact: Redact): string | undefined {
  const message = section.text('Message');
  return message && redact(message);
}

function toExit(state: Section, redact: Redact): Exit {
  return {
    code: toNumber(state.text('Exit Code')),
    reason: state.text('Reason'),
    message: messageIn(state, redact),
    startedAt: toTime(state.text('Started')),
    finishedAt: toTime(state.text('Finished')),
  };
}

function toState(state: Section, redact: Redact): ContainerState {
  if (state.value === 'Running') return { is: 'running', since: toTime(state.text('Started')) };
  if (state.value === 'Terminated') return { is: 'terminated', exit: toExit(state, redact) };
  return { is: 'waiting', reason: state.text('Reason'), message: messageIn(state, redact) };
}

function toStatus(container: Section, redact: Redact): ContainerStatus[] {
  const [state, last, ready] = [container.part('State'), container.part('Last State'), container.text('Ready')];
  if (!state) return [];
  return [
    {
      name: container.key,
      ready: ready === undefined ? undefined : ready === 'True',
      restarts: toNumber(container.text('Restart Count')),
      state: toState(state, redact),
      previous: last?.value === 'Terminated' ? toExit(last, redact) : null,
    },
  ];
}

/** Why a container cannot be created is printed only as an event, in the same words. */
function explainWaiting(pod: Section, statuses: ContainerStatus[], { now, redact }: Reading): void {
  for (const { name, state } of statuses) {
    if (state?.is !== 'waiting' || !/^(?:Create|Run)Container/.test(state.reason ?? '')) continue;
    const failure = eventsInDescription(pod, { kind: 'Pod', name: '' }, now)?.findLast(
      ({ reason, message, container = name }) =>
        container === name && reason === 'Failed' && /^Error: (?!\w+$)/.test(message),
    );
    state.message ??= failure && redact(splitAt(failure.message, 'Error: ')[1]);
  }
}

export function toPod(pod: Section, { now, redact }: Reading): Facts<Pod> {
  const [status, lasts] = splitAt(pod.text('Status') ?? '', ' (lasts ');
  const deleting = status === 'Terminating';
  const conditions = toConditions(pod, redact);
  const statuses = ['Init Containers', 'Containers'].flatMap(
    (key) => pod.part(key)?.parts.flatMap((one) => toStatus(one, redact)) ?? [],
  );
  explainWaiting(pod, statuses, { now, redact });
  const spec = toPodSpec(pod, redact);
  const isInitialized = conditionOf({ conditions }, 'Initialized')?.status === 'True';
  for (const container of spec?.containers ?? []) {
    const { state } = statuses.find(({ name }) => name === container.name) ?? {};
    const hasFinished = state?.is === 'terminated' && state.exit.code === 0;
    if (container.role === 'init' && isInitialized && state && !hasFinished) container.role = 'sidecar';
  }
  const node = pod.text('Node');
  const isKnown = conditions.length > 0 || (status !== '' && status !== 'Running');
  return {
    createdAt: toTime(pod.text('Start Time')),
    deleting,
    deleteBy: ago(lasts, now),
    phase: deleting ? undefined : status || undefined,
    reason: pod.text('Reason'),
    message: messageIn(pod, redact),
    ready: isKnown ? conditionOf({ conditions }, 'Ready')?.status === 'True' : undefined,
    node: orNull(node && splitAt(node, '/')[0]),
    ip: orNull(pod.text('IP')),
    conditions,
    statuses: spec && statuses,
    spec,
  };
}
