import { KUBECTL_COMMAND_BUILDERS } from '@dod/cluster';
import { causesRequestFailures, isOutOfSpace, isPersistentErrorCategory } from '@dod/logs';
import { type Cause } from '../../causes/catalog.ts';
import { quoteLogLine } from '../../checks/evidence-quotes.ts';
import { getWorkloadRef } from '../../checks/workloads.ts';
import { detectDatabaseEngine } from '../../graph/workload-roles.ts';
import { formatNamesWithMoreCount } from '../../messages/format.ts';
import * as messages from '../../messages/log-errors.ts';
import { FIX_VOLUME_PERMISSIONS_ADVICE, FREE_VOLUME_SPACE_ADVICE } from '../../messages/storage.ts';
import type {
  Advice,
  Analyzer,
  ClusterSnapshot,
  Hypothesis,
  HypothesisWithoutResource,
  Workload,
} from '../../types/index.ts';
import { addPrecedingChange, getErrorOnset, isOnsetKnown } from './error-onset.ts';
import {
  findLoggedFaults,
  findRefusingEngine,
  hasAlertExplainedBy,
  isCausedByServerFault,
  isDatabaseWaitError,
  type LoggedFault,
  listDependencyWorkloads,
} from './logged-faults.ts';

const MAX_NAMED_CLIENTS = 3;
const DENIED = /denied|EACCES|not permitted|not writable|read-only file|EROFS|权限|只读/i;

function nameCause({ error, blamed }: LoggedFault): Cause {
  if (error.category === 'storage' && isOutOfSpace(error.text)) return 'volume-full';
  if (error.category === 'storage' && DENIED.test(error.text)) return 'volume-permission';
  // These say that something fails, and nothing of why.
  return error.category === 'status' || (error.category === 'call' && blamed.length > 0)
    ? 'requests-failing'
    : 'app-error';
}

function listAdvice(cause: Cause, { pod, container, error, having, lacking }: LoggedFault): Advice[] {
  const remedy =
    cause === 'volume-full'
      ? FREE_VOLUME_SPACE_ADVICE
      : cause === 'volume-permission'
        ? FIX_VOLUME_PERMISSIONS_ADVICE
        : messages.ADVICE_BY_ERROR_CATEGORY[error.category];
  const read = {
    action: remedy ?? messages.READ_LOGGED_ERROR_ADVICE,
    kubectl: KUBECTL_COMMAND_BUILDERS.log({ pod, container, previous: false }),
  };
  const isAlone = having.length === 1 && lacking.length > 0 && pod.owner?.kind === 'ReplicaSet';
  return isAlone ? [read, messages.adviseReplacePod(pod)] : [read];
}

function explain(fault: LoggedFault, snapshot: ClusterSnapshot): HypothesisWithoutResource {
  const { error, log, others } = fault;
  const cause = nameCause(fault);
  const isFailing = causesRequestFailures(error);
  const isSelfEvident = error.category === 'bug' || isPersistentErrorCategory(error.category);
  const isCorroborated = isFailing || (fault.isAlerted && (error.isNew || !error.isAmidSuccesses));
  const second = others.find((one) => one.error.category !== 'status');
  return {
    cause,
    certainty: cause === 'requests-failing' ? 'possible' : isSelfEvident || isCorroborated ? 'strong' : 'likely',
    rootCause: messages.keepsLoggingErrorMessage(
      { ...fault, onset: getErrorOnset(fault), isOnsetKnown: isOnsetKnown(fault), isFailing },
      snapshot.now,
    ),
    evidence: [
      ...quoteLogLine(log, error.line),
      ...quoteLogLine(log, isFailing ? error.requests.line : undefined),
      ...quoteLogLine(second?.log, second?.error.line),
    ],
    advice: listAdvice(cause, fault),
    detail: fault.container,
    readyPodError: fault.isStanding ? 'standing' : 'active',
  };
}

/** A database may log nothing of a full disk, of its memory limit or of a lock, and tell only its clients. */
function findSilentDatabase(fault: LoggedFault, faults: Map<Workload, LoggedFault>): Workload | undefined {
  const { error, blamed } = fault;
  const isItsState = error.category === 'storage' || findRefusingEngine(fault) || isDatabaseWaitError(fault);
  return isItsState ? blamed.find((one) => detectDatabaseEngine(one) && !faults.has(one)) : undefined;
}

function blameDatabase(
  { resource }: Workload,
  fault: LoggedFault,
  clients: Workload[],
  snapshot: ClusterSnapshot,
): Hypothesis {
  const explanation = explain(fault, snapshot);
  const affects = clients.map(getWorkloadRef);
  const names = formatNamesWithMoreCount(affects, MAX_NAMED_CLIENTS);
  const blamed = { ...explanation, resource, affects, detail: undefined };
  if (!isDatabaseWaitError(fault))
    return { ...blamed, rootCause: messages.databaseRefusesWritesMessage(resource.name, names, explanation.rootCause) };
  return {
    ...blamed,
    cause: 'app-error',
    certainty: 'likely',
    rootCause: messages.databaseBlocksClientMessage(resource.name, names, explanation.rootCause),
    advice: [{ action: messages.FIND_BLOCKING_SESSION_ADVICE }],
  };
}

/** Every pod is Ready, and the program keeps logging an error that a healthy one would not. */
export const loggedErrorsAnalyzer: Analyzer = {
  analyze(snapshot) {
    const faults = findLoggedFaults(snapshot);
    const all = [...faults.values()];
    return all.flatMap((fault): Hypothesis[] => {
      const { workload } = fault;
      const isFailing = causesRequestFailures(fault.error);
      const followers = all.filter((one) => one !== fault && isCausedByServerFault(one, fault, snapshot));
      // A caller that logs nothing is affected too, if it is what the alert is about.
      const alerted = snapshot.graph
        .callersOf(workload.resource)
        .filter((one) => !faults.has(one) && hasAlertExplainedBy(fault, one, snapshot))
        .filter(
          (one) =>
            isFailing || fault.error.category === 'storage' || listDependencyWorkloads(one, snapshot).length === 1,
        );
      const own: Hypothesis = {
        ...addPrecedingChange(explain(fault, snapshot), fault, snapshot),
        resource: workload.resource,
        affects: followers.filter((one) => one.error.category === 'storage').map((one) => one.workload.resource),
        mayAffect: [...followers.map((one) => one.workload), ...alerted].map(getWorkloadRef),
      };
      const database = findSilentDatabase(fault, faults);
      if (!database) return [own];
      const clients = all.filter((one) => findSilentDatabase(one, faults) === database).map((one) => one.workload);
      return [blameDatabase(database, fault, clients, snapshot), own];
    });
  },
};
