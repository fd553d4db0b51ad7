import { type ContainerState, type Pod, UNNAMED } from '../model/pod.ts';
import type { Row } from './table.ts';
import { ago, type Facts, orNull, type Reading, splitAt, toNumber } from './values.ts';

const POD_FAILURES =
  /^(?:Evicted|Preempting|OutOf\w+|NodeAffinity|NodeShutdown|Shutdown|Terminated|UnexpectedAdmissionError)$/;
const EXITS =
  /^(?:Error|OOMKilled|StartError|ContainerCannotRun|ContainerStatusUnknown|DeadlineExceeded|ExitCode:\d+|Signal:\d+)$/;
const SAYS_NOTHING_OF_CONTAINERS = /^(?:Pending|SchedulingGated|Terminating|Unknown|NodeLost|Failed|\d+\/\d+|)$/;

function stateOf(reason: string, since: Date | undefined): ContainerState | undefined {
  if (SAYS_NOTHING_OF_CONTAINERS.test(reason) || POD_FAILURES.test(reason)) return undefined;
  if (reason === 'Running' || reason === 'NotReady') return { is: 'running', since };
  if (reason === 'Completed') return { is: 'terminated', exit: { reason, code: 0 } };
  return EXITS.test(reason)
    ? { is: 'terminated', exit: { reason, code: toNumber(splitAt(reason, 'ExitCode:')[1]) } }
    : { is: 'waiting', reason };
}

function phaseOf(status: string, state: ContainerState | undefined, restarts: number | undefined): string | undefined {
  if (status.startsWith('Init:') || status === 'Pending' || status === 'SchedulingGated') return 'Pending';
  if (status === 'Failed' || POD_FAILURES.test(status)) return 'Failed';
  if (state?.is === 'running' || (state && restarts)) return 'Running';
  return status === 'Completed' ? 'Succeeded' : state?.is === 'waiting' ? 'Pending' : undefined;
}

export function podInRow(row: Row, { now }: Reading): Facts<Pod> {
  const { STATUS: status = '', READY, RESTARTS = '' } = row;
  const [up, all] = splitAt(READY ?? '', '/');
  const ready = all ? up === all && status === 'Running' : undefined;
  const owner = orNull(row.OWNER);
  const restarts = toNumber(RESTARTS);
  const state = stateOf(status.replace(/^Init:/, ''), ago(splitAt(RESTARTS, '(')[1], now));
  return {
    phase: phaseOf(status, state, restarts),
    reason: POD_FAILURES.test(status) ? status : undefined,
    deleting: status ? status === 'Terminating' : undefined,
    owner: owner ? { kind: row['OWNER-KIND'] ?? '', name: owner } : owner === null ? null : undefined,
    ready,
    node: orNull(row.NODE),
    ip: orNull(row.IP),
    statuses: state && [{ name: UNNAMED, ready, restarts, state }],
  };
}
