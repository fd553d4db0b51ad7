// Lack of memory that the runtime does not report as an OOM kill.

import type { Container, Pod } from '@dod/cluster';
import { findFatalLine } from '@dod/logs';
import { parseQuantity } from '@dod/procedures';
import { SECOND_MS } from '@dod/runtime';
import { quoteEvidence, quoteLogLine } from '../../checks/evidence-quotes.ts';
import { findHeapSetting } from '../../checks/heap-setting.ts';
import { elapsedMs } from '../../checks/pod-health.ts';
import { isWaitingForSandbox, listSandboxFailureEvents } from '../../checks/pod-sandbox.ts';
import { formatContainerName } from '../../messages/format.ts';
import * as messages from '../../messages/running-failures.ts';
import type { Analyzer, CandidateWorkload, ClusterSnapshot, HypothesisWithoutResource } from '../../types/index.ts';
import {
  analyzeEachExaminedPod,
  analyzeEachFailingContainer,
  type FailingContainerContext,
  findLogLine,
} from '../analyze-each.ts';
import { blameWorkload } from '../shared-fixes.ts';
import { explainOomAtLimit, hasTinyMemoryLimit, OOM_AT_START_PATTERN } from './oom-killed.ts';

const EXHAUSTED =
  /OutOfMemory(?:Error|Exception)|heap out of memory|runtime: out of memory|^MemoryError\b|std::bad_alloc|insufficient memory for the Java/;
/** How the runtime's helper is seen to die, when the kernel kills it before it can say why. */
const DIED_SILENTLY = /init-p|from pipe|procReady|signal: killed|connection reset|broken pipe|memory|cgroup/;
const SANDBOX_MADE_WITHIN_MS = 20 * SECOND_MS;

function explainHeapExhaustion(failing: FailingContainerContext): HypothesisWithoutResource | undefined {
  const { snapshot, candidate, spec, who, stage } = failing;
  const line = stage === 'exit' ? findLogLine(failing, findFatalLine) : undefined;
  if (!line || !EXHAUSTED.test(line.message)) return undefined;
  const heap = spec && findHeapSetting(spec)?.words;
  const explanation: HypothesisWithoutResource = {
    cause: 'oom-killed',
    certainty: 'confirmed',
    rootCause: messages.heapExhaustedMessage(who, line.message, heap, spec?.limits?.memory),
    evidence: quoteLogLine(line.from, line),
    advice: [{ action: messages.RAISE_HEAP_ADVICE }, { action: messages.WATCH_FOR_LEAK_ADVICE }],
  };
  return blameWorkload(explanation, candidate, snapshot);
}

const bytesOf = ({ limits }: Container): number => parseQuantity(limits?.memory ?? '0');

/** The sandbox's memory is capped by the sum of the containers' limits, so tiny limits can kill it. */
function explainSandboxOom(
  pod: Pod,
  candidate: CandidateWorkload,
  snapshot: ClusterSnapshot,
): HypothesisWithoutResource | undefined {
  const containers = pod.spec?.containers.filter(({ role }) => role !== 'init') ?? [];
  const [spec] = containers.toSorted((one, other) => bytesOf(one) - bytesOf(other));
  const limit = spec?.limits?.memory;
  if (!spec || !limit || !isWaitingForSandbox(pod, snapshot)) return undefined;
  const failures = listSandboxFailureEvents(pod, snapshot);
  const areAllTiny = containers.every(hasTinyMemoryLimit);
  const sure = failures.findLast(({ message }) => OOM_AT_START_PATTERN.test(message));
  const event = sure ?? failures.findLast(({ message }) => areAllTiny && DIED_SILENTLY.test(message));
  const isUnexplained = pod.node && !snapshot.eventsOf(pod)?.some(({ warning }) => warning);
  const isLate = (elapsedMs(pod.createdAt, snapshot.now) ?? 0) > SANDBOX_MADE_WITHIN_MS;
  if (!event && !(areAllTiny && isUnexplained && isLate)) return undefined;
  const explanation = explainOomAtLimit(
    { snapshot, candidate, pod, name: spec.name, who: formatContainerName(spec.name, spec.role) },
    limit,
  );
  const evidence = [...quoteEvidence(event, event?.message), ...explanation.evidence];
  return { ...explanation, certainty: sure ? 'confirmed' : event ? 'strong' : 'likely', evidence };
}

export const unreportedOomAnalyzer: Analyzer = {
  analyze: (snapshot) => [
    ...analyzeEachFailingContainer(explainHeapExhaustion)(snapshot),
    ...analyzeEachExaminedPod(explainSandboxOom)(snapshot),
  ],
};
