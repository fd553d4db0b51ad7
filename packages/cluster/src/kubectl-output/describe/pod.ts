import type { Redact } from '@dod/observations';
import { findCondition } from '../../model/object.ts';
import type { ContainerExit, ContainerState, ContainerStatus, Pod } from '../../model/pod.ts';
import { parseDescribedEvents } from '../events.ts';
import {
  ageToDate,
  type KubectlOutputContext,
  noneToNull,
  type ObjectFields,
  parseInteger,
  parseTimestamp,
  splitOnce,
} from '../value-parsers.ts';
import { parseConditions } from './conditions.ts';
import { parsePodSpec } from './pod-spec.ts';
import type { DescribeSection } from './section.ts';

function readMessage(section: DescribeSection, redact: Redact): string | undefined {
  const message = section.text('Message');
  return message && redact(message);
}

function toExit(state: DescribeSection, redact: Redact): ContainerExit {
  return {
    code: parseInteger(state.text('Exit Code')),
    reason: state.text('Reason'),
    message: readMessage(state, redact),
    startedAt: parseTimestamp(state.text('Started')),
    finishedAt: parseTimestamp(state.text('Finished')),
  };
}

function toState(state: DescribeSection, redact: Redact): ContainerState {
  if (state.value === 'Running') return { is: 'running', since: parseTimestamp(state.text('Started')) };
  if (state.value === 'Terminated') return { is: 'terminated', exit: toExit(state, redact) };
  return { is: 'waiting', reason: state.text('Reason'), message: readMessage(state, redact) };
}

function toStatus(container: DescribeSection, redact: Redact): ContainerStatus[] {
  const [state, last, ready] = [container.part('State'), container.part('Last State'), container.text('Ready')];
  if (!state) return [];
  return [
    {
      name: container.key,
      ready: ready === undefined ? undefined : ready === 'True',
      restarts: parseInteger(container.text('Restart Count')),
      state: toState(state, redact),
      previous: last?.value === 'Terminated' ? toExit(last, redact) : null,
    },
  ];
}

/** Why a container cannot be created is printed only as an event, in the same words. */
function explainWaiting(
  pod: DescribeSection,
  statuses: ContainerStatus[],
  { now, redact }: KubectlOutputContext,
): void {
  for (const { name, state } of statuses) {
    if (state?.is !== 'waiting' || !/^(?:Create|Run)Container/.test(state.reason ?? '')) continue;
    const failure = parseDescribedEvents(pod, { kind: 'Pod', name: '' }, now)?.findLast(
      ({ reason, message, container = name }) =>
        container === name && reason === 'Failed' && /^Error: (?!\w+$)/.test(message),
    );
    state.message ??= failure && redact(splitOnce(failure.message, 'Error: ')[1]);
  }
}

export function parsePod(pod: DescribeSection, { now, redact }: KubectlOutputContext): ObjectFields<Pod> {
  const [status, lasts] = splitOnce(pod.text('Status') ?? '', ' (lasts ');
  const deleting = status === 'Terminating';
  const conditions = parseConditions(pod, redact);
  const statuses = ['Init Containers', 'Containers'].flatMap(
    (key) => pod.part(key)?.parts.flatMap((one) => toStatus(one, redact)) ?? [],
  );
  explainWaiting(pod, statuses, { now, redact });
  const spec = parsePodSpec(pod, redact);
  const isInitialized = findCondition({ conditions }, 'Initialized')?.status === 'True';
  for (const container of spec?.containers ?? []) {
    const { state } = statuses.find(({ name }) => name === container.name) ?? {};
    const hasFinished = state?.is === 'terminated' && state.exit.code === 0;
    if (container.role === 'init' && isInitialized && state && !hasFinished) container.role = 'sidecar';
  }
  const node = pod.text('Node');
  const isKnown = conditions.length > 0 || (status !== '' && status !== 'Running');
  return {
    createdAt: parseTimestamp(pod.text('Start Time')),
    deleting,
    deleteBy: ageToDate(lasts, now),
    phase: deleting ? undefined : status || undefined,
    reason: pod.text('Reason'),
    message: readMessage(pod, redact),
    ready: isKnown ? findCondition({ conditions }, 'Ready')?.status === 'True' : undefined,
    node: noneToNull(node && splitOnce(node, '/')[0]),
    ip: noneToNull(pod.text('IP')),
    conditions,
    statuses: spec && statuses,
    spec,
  };
}
