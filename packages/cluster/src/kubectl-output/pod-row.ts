import { CONTAINER_NAME_PLACEHOLDER, type ContainerState, type Pod } from '../model/pod.ts';
import type { KubectlTableRow } from './table.ts';
import {
  ageToDate,
  type KubectlOutputContext,
  noneToNull,
  type ObjectFields,
  parseInteger,
  splitOnce,
} from './value-parsers.ts';

const POD_FAILURES =
  /^(?:Evicted|Preempting|OutOf\w+|NodeAffinity|NodeShutdown|Shutdown|Terminated|UnexpectedAdmissionError)$/;
const EXITS =
  /^(?:Error|OOMKilled|StartError|ContainerCannotRun|ContainerStatusUnknown|DeadlineExceeded|ExitCode:\d+|Signal:\d+)$/;
const SAYS_NOTHING_OF_CONTAINERS = /^(?:Pending|SchedulingGated|Terminating|Unknown|NodeLost|Failed|\d+\/\d+|)$/;

function inferContainerState(reason: string, since: Date | undefined): ContainerState | undefined {
  if (SAYS_NOTHING_OF_CONTAINERS.test(reason) || POD_FAILURES.test(reason)) return undefined;
  if (reason === 'Running' || reason === 'NotReady') return { is: 'running', since };
  if (reason === 'Completed') return { is: 'terminated', exit: { reason, code: 0 } };
  return EXITS.test(reason)
    ? { is: 'terminated', exit: { reason, code: parseInteger(splitOnce(reason, 'ExitCode:')[1]) } }
    : { is: 'waiting', reason };
}

function inferPhase(
  status: string,
  state: ContainerState | undefined,
  restarts: number | undefined,
): string | undefined {
  if (status.startsWith('Init:') || status === 'Pending' || status === 'SchedulingGated') return 'Pending';
  if (status === 'Failed' || POD_FAILURES.test(status)) return 'Failed';
  if (state?.is === 'running' || (state && restarts)) return 'Running';
  return status === 'Completed' ? 'Succeeded' : state?.is === 'waiting' ? 'Pending' : undefined;
}

export function parsePodRow(row: KubectlTableRow, { now }: KubectlOutputContext): ObjectFields<Pod> {
  const { STATUS: status = '', READY, RESTARTS = '' } = row;
  const [up, all] = splitOnce(READY ?? '', '/');
  const ready = all ? up === all && status === 'Running' : undefined;
  const owner = noneToNull(row.OWNER);
  const restarts = parseInteger(RESTARTS);
  const state = inferContainerState(status.replace(/^Init:/, ''), ageToDate(splitOnce(RESTARTS, '(')[1], now));
  return {
    phase: inferPhase(status, state, restarts),
    reason: POD_FAILURES.test(status) ? status : undefined,
    deleting: status ? status === 'Terminating' : undefined,
    owner: owner ? { kind: row['OWNER-KIND'] ?? '', name: owner } : owner === null ? null : undefined,
    ready,
    node: noneToNull(row.NODE),
    ip: noneToNull(row.IP),
    statuses: state && [{ name: CONTAINER_NAME_PLACEHOLDER, ready, restarts, state }],
  };
}
