import { findFatalLine } from '@dod/logs';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import * as messages from '../../messages/start-up-failures.ts';
import type { Analyzer, HypothesisWithoutResource, StatusMessage } from '../../types/index.ts';
import { analyzeEachFailingContainer, type FailingContainerContext, hasContainerStates } from '../analyze-each.ts';
import { blameWorkload } from '../shared-fixes.ts';
import { parseMissingConfig } from './config-missing.ts';

const CANNOT_CREATE = /^(?:CreateContainer(?:Config)?Error|RunContainerError)$/;
const CANNOT_RUN = /^(?:StartError|ContainerCannotRun)$/;
/** A shell's exit codes for a command that it cannot execute, or cannot find, and what it says. */
const SHELL_CODES = new Set([126, 127]);
const SHELL_ERROR = /not found|no such file|permission denied|exec format error|error while loading shared libraries/i;
/** What the runtime logs when the kernel cannot execute the program. */
const EXEC_FAILURE = /^exec \S+: |exec user process caused/;

/** The runtime copies stdout and stderr apart, so what was written last need not be the last line. */
const LAST_LINES = 3;

function findStartError({
  pod,
  waiting,
  exit,
  logs,
  events,
  stage,
}: FailingContainerContext): StatusMessage | undefined {
  if (waiting?.reason && CANNOT_CREATE.test(waiting.reason)) {
    const event = waiting.message ? undefined : events.findLast(({ reason }) => reason === 'Failed');
    const message = event?.message ?? waiting.message ?? exit?.message ?? waiting.reason;
    return parseMissingConfig(message, pod) ? undefined : { from: event ?? pod, message };
  }
  if (stage !== 'exit' || !exit) return undefined;
  if (exit.reason && CANNOT_RUN.test(exit.reason)) return { from: pod, message: exit.message ?? exit.reason };

  const log = logs.find(findFatalLine) ?? logs.find(({ lines }) => lines.length > 0);
  const message = log?.lines
    .slice(-LAST_LINES)
    .findLast((line) => EXEC_FAILURE.test(line) || (SHELL_CODES.has(exit.code ?? 0) && SHELL_ERROR.test(line)));
  return log && message ? { from: log, message } : undefined;
}

function explain(failing: FailingContainerContext): HypothesisWithoutResource | undefined {
  const statusMessage = findStartError(failing);
  if (!statusMessage) return undefined;
  const { snapshot, candidate, who } = failing;
  const explanation: HypothesisWithoutResource = {
    cause: 'start-failed',
    // With no message, this is more often a missing Secret.
    certainty: statusMessage.message === 'CreateContainerConfigError' ? 'possible' : 'confirmed',
    rootCause: messages.containerCannotStartMessage(who, messages.unwrapRuntimeError(statusMessage.message)),
    evidence: quoteEvidence(statusMessage.from, statusMessage.message),
    advice: [{ action: messages.CHECK_CONTAINER_COMMAND_ADVICE }],
  };
  return blameWorkload(explanation, candidate, snapshot);
}

/** The program never ran. */
export const containerStartFailedAnalyzer: Analyzer = {
  analyze: analyzeEachFailingContainer(explain),
  rulesOut: { what: messages.START_FAILED_FAULT_LABEL, when: hasContainerStates },
};
