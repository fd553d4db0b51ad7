import type { Observed } from '@dod/cluster';
import { type Analyzer, quote } from '../../analyzer.ts';
import { type ContainerCase, type Explanation, eachFailingContainer, knowsContainers } from '../../containers.ts';
import { blameWorkload } from '../../remedies.ts';
import * as words from '../../words/start-failed.ts';
import { missingIn } from './config-missing.ts';

const CANNOT_CREATE = /^(?:CreateContainer(?:Config)?Error|RunContainerError)$/;
const CANNOT_RUN = /^(?:StartError|ContainerCannotRun)$/;
/** A shell's exit codes for a command that it cannot execute, or cannot find, and what it says. */
const SHELL_CODES = new Set([126, 127]);
const SHELL_COMPLAINT =
  /not found|no such file|permission denied|exec format error|error while loading shared libraries/i;
/** The runtime's last words, when the kernel will not run the program. */
const EXEC_FAILURE = /^exec \S+: |exec user process caused/;

/** The runtime copies stdout and stderr apart, so what was written last need not be the last line. */
const LAST_LINES = 3;

function complaintOf({
  pod,
  waiting,
  exit,
  logs,
  events,
  symptom,
}: ContainerCase): { from: Observed; message: string } | undefined {
  if (waiting?.reason && CANNOT_CREATE.test(waiting.reason)) {
    const event = waiting.message ? undefined : events.findLast(({ reason }) => reason === 'Failed');
    const message = event?.message ?? waiting.message ?? exit?.message ?? waiting.reason;
    return missingIn(message, pod) ? undefined : { from: event ?? pod, message };
  }
  if (symptom !== 'exit' || !exit) return undefined;
  if (exit.reason && CANNOT_RUN.test(exit.reason)) return { from: pod, message: exit.message ?? exit.reason };

  const log = logs.find(({ lines }) => lines.length > 0);
  const message = log?.lines
    .slice(-LAST_LINES)
    .findLast((line) => EXEC_FAILURE.test(line) || (SHELL_CODES.has(exit.code ?? 0) && SHELL_COMPLAINT.test(line)));
  return log && message ? { from: log, message } : undefined;
}

function explain(failing: ContainerCase): Explanation | undefined {
  const complaint = complaintOf(failing);
  if (!complaint) return undefined;
  const { scene, suspect, who } = failing;
  const explanation = {
    cause: 'start-failed',
    // With no message, this is more often a missing Secret.
    confidence: complaint.message === 'CreateContainerConfigError' ? 0.6 : 0.93,
    rootCause: words.rootCause(who, words.innermost(complaint.message)),
    evidence: quote(complaint.from, complaint.message),
    advice: [{ action: words.ADVICE }],
  };
  return blameWorkload(explanation, suspect, scene);
}

/** The program never ran. */
export const startFailed: Analyzer = {
  analyze: eachFailingContainer(explain),
  rulesOut: { what: words.RULED_OUT, when: knowsContainers },
};
