import { KUBECTL_COMMAND_BUILDERS } from '@dod/cluster';
import { classifyClientError, findClientErrors, findFatalLine } from '@dod/logs';
import { joinSentences } from '@dod/runtime';
import { isConnectError } from '../../checks/call-errors.ts';
import { quoteEvidence, quoteLogLine } from '../../checks/evidence-quotes.ts';
import { findProbeKill, SIGKILL_EXIT_CODE, SIGTERM_EXIT_CODE } from '../../checks/probe-failures.ts';
import { isJobOrCronJob } from '../../checks/workloads.ts';
import * as messages from '../../messages/running-failures.ts';
import type { Analyzer, HypothesisWithoutResource } from '../../types/index.ts';
import {
  analyzeEachFailingContainer,
  type FailingContainerContext,
  findExitMessageLine,
  findLogLine,
  hasContainerStates,
} from '../analyze-each.ts';
import { blameWorkload, listBlamedRolloutChanges } from '../shared-fixes.ts';

const SIGNALS: Record<number, string> = { [SIGKILL_EXIT_CODE]: 'SIGKILL', [SIGTERM_EXIT_CODE]: 'SIGTERM' };

function explainExit(failing: FailingContainerContext, isBlamed: boolean): HypothesisWithoutResource {
  const { pod, status, who, exit, waiting } = failing;
  const last = findExitMessageLine(failing);
  // A killed process did not end because of an error in its log, unless its last line is fatal.
  const signal = last?.level === 'fatal' ? undefined : SIGNALS[exit?.code ?? 0];
  const fatal = signal ? undefined : findLogLine(failing, findFatalLine);
  const line = fatal ?? last;
  const evidence = [...quoteLogLine(line?.from, line), ...quoteEvidence(pod, waiting?.reason ?? exit?.reason)];
  const kubectl = KUBECTL_COMMAND_BUILDERS.log({
    pod,
    container: status.name,
    previous: status.state?.is === 'running',
  });

  if (exit?.code === 0) {
    const rootCause = messages.exitsCleanlyMessage(who, line?.message);
    return {
      cause: 'exits-immediately',
      certainty: 'confirmed',
      rootCause,
      evidence,
      advice: [{ action: messages.RUN_IN_FOREGROUND_ADVICE, kubectl }],
    };
  }
  const cause = 'app-error';
  if (signal) {
    const advice = [{ action: messages.FIND_SIGNAL_SENDER_ADVICE, kubectl }];
    return {
      cause,
      certainty: 'possible',
      rootCause: messages.killedBySignalMessage(who, signal, exit?.code),
      evidence,
      advice,
    };
  }
  // A call that failed leaves open why it did.
  const failedCall = fatal && classifyClientError([fatal]);
  const certainty =
    failedCall && isConnectError(failedCall) ? 'likely' : fatal ? 'confirmed' : isBlamed ? 'strong' : 'likely';
  const rootCause = messages.containerCrashesMessage(who, exit?.code, line?.message, fatal !== undefined);
  const crash: HypothesisWithoutResource = {
    cause,
    certainty,
    rootCause,
    evidence,
    advice: [{ action: messages.READ_CRASH_LOG_ADVICE, kubectl }],
  };
  return line ? addServiceLink(addAddress(crash, line.message, failing), line.message, failing) : crash;
}

/** The line that ended the run may leave out where the program was connecting. */
function addAddress(
  crash: HypothesisWithoutResource,
  line: string,
  { logs }: FailingContainerContext,
): HypothesisWithoutResource {
  const { host, port } = logs.flatMap(findClientErrors).find(({ message }) => line.includes(message)) ?? {};
  if (!host || line.includes(host)) return crash;
  return {
    ...crash,
    rootCause: joinSentences(crash.rootCause, messages.wasConnectingToMessage(port ? `${host}:${port}` : host)),
  };
}

/** For each Service, Kubernetes sets NAME_PORT to a tcp:// URL, where many programs expect a number. */
function addServiceLink(
  crash: HypothesisWithoutResource,
  line: string,
  { snapshot, pod }: FailingContainerContext,
): HypothesisWithoutResource {
  const ip = /\btcp:\/\/([\d.]+):\d/.exec(line)?.[1];
  const service =
    ip &&
    !classifyClientError([{ text: line }]) &&
    snapshot.listed('Service', pod.namespace)?.find((one) => one.ip === ip);
  if (!service) return crash;
  const variable = `${service.name.toUpperCase().replaceAll('-', '_')}_PORT`;
  return {
    ...crash,
    rootCause: joinSentences(crash.rootCause, messages.setByServiceLinkMessage(variable, service.name)),
    advice: [{ action: messages.adviseDisableServiceLinks(variable) }, ...crash.advice],
  };
}

function explain(failing: FailingContainerContext): HypothesisWithoutResource | undefined {
  const { snapshot, candidate, pod, stage, exit } = failing;
  if (stage !== 'exit' || exit?.reason === 'OOMKilled' || isJobOrCronJob(candidate)) return undefined;
  // When a probe killed the container, its exit code and last log line do not show the cause.
  if (findProbeKill(failing, pod.spec?.gracePeriodSeconds)) return undefined;
  return blameWorkload(explainExit(failing, listBlamedRolloutChanges(candidate).length > 0), candidate, snapshot);
}

/** The program ran, and ended when it should not have. */
export const crashLoopAnalyzer: Analyzer = {
  analyze: analyzeEachFailingContainer(explain),
  rulesOut: { what: messages.CRASH_FAULT_LABEL, when: hasContainerStates },
};
