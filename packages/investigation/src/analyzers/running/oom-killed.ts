import type { Container } from '@dod/cluster';
import { findContainer } from '@dod/cluster';
import { describeTarget, parseQuantity } from '@dod/procedures';
import { joinSentences } from '@dod/runtime';
import { quoteEvidence } from '../../checks/evidence-quotes.ts';
import { findHeapSetting } from '../../checks/heap-setting.ts';
import { findProbeKill, SIGKILL_EXIT_CODE } from '../../checks/probe-failures.ts';
import { isOutdatedPod } from '../../checks/recent-rollouts.ts';
import { formatKubectlRef } from '../../messages/format.ts';
import { describeRevision, REPLACES_PODS_RISK } from '../../messages/rollout.ts';
import * as messages from '../../messages/running-failures.ts';
import type { Analyzer, HypothesisWithoutResource } from '../../types/index.ts';
import { analyzeEachFailingContainer, type FailingContainerContext, hasContainerStates } from '../analyze-each.ts';
import { addMemoryTrend, buildMemoryTrendQueries } from '../metrics/memory-trend.ts';
import { getPatchTarget } from '../shared-fixes.ts';

const MEBIBYTE = 2 ** 20;
/** What runc says when the limit is too low even to start the process. */
export const OOM_AT_START_PATTERN =
  /container init was OOM-killed[^:]*|memory limit (?:\d+ )?too low|Minimum memory limit allowed|unable to set memory limit/;

/** The exit code of a container that the runtime could not start. */
const NEVER_RAN = 128;

type OomContext = Pick<FailingContainerContext, 'snapshot' | 'candidate' | 'pod' | 'who'> & { name: string };

/** The runtime itself needs about this much to start a process. */
export const hasTinyMemoryLimit = ({ limits }: Container): boolean =>
  limits?.memory !== undefined && parseQuantity(limits.memory) <= 6 * MEBIBYTE;

/** Twice the limit. A small one is raised further, to four times and at least 64Mi, as doubling it rarely makes room. */
function suggestLimit(limit: string): string {
  const present = Math.ceil(parseQuantity(limit) / MEBIBYTE);
  const raised = Math.max(2 * present, Math.min(4 * present, 256), 64);
  return raised % 1024 === 0 ? `${raised / 1024}Gi` : `${raised}Mi`;
}

/** The limit before a recent rollout lowered it. */
function findPreviousLimit({ candidate, name }: OomContext, limit: string): string | undefined {
  const change = candidate.rollout?.changes.find(
    ({ container, field }) => container === name && field === 'limits.memory',
  );
  const before = change?.after === limit ? change.before : undefined;
  return before && parseQuantity(before) > parseQuantity(limit) ? before : undefined;
}

function proposeMemoryLimit(
  { candidate, pod, name }: OomContext,
  memory: string,
  isRestored: boolean,
): Pick<HypothesisWithoutResource, 'advice' | 'fix'> {
  const action = messages.adviseRaiseMemoryLimit(describeTarget(candidate.resource), name, memory, isRestored);
  const target = getPatchTarget(candidate);
  // An injected sidecar is not in the template, and an outdated pod is being replaced already.
  const isInTemplate = candidate.controller?.template?.containers.some((one) => one.name === name);
  if (!target || !isInTemplate || isOutdatedPod(pod, candidate)) return { advice: [{ action }] };
  const kubectl = `set resources ${formatKubectlRef(target)} -c ${name} --limits=memory=${memory}`;
  return {
    advice: [
      { action, kubectl, risk: REPLACES_PODS_RISK },
      ...(isRestored ? [] : [{ action: messages.WATCH_FOR_LEAK_ADVICE }]),
    ],
    fix: [{ type: 'set_resources', target, container: name, limits: { memory } }],
  };
}

export function explainOomAtLimit(context: OomContext, limit: string): HypothesisWithoutResource {
  const { snapshot, candidate, pod, who } = context;
  const { rollout } = candidate;
  const before = findPreviousLimit(context, limit);
  const spec = findContainer(pod.spec, context.name);
  const heap = spec && findHeapSetting(spec);
  const lowered = rollout && before ? { from: before, when: describeRevision(rollout, snapshot.now) } : undefined;
  return {
    cause: 'oom-killed',
    certainty: 'confirmed',
    rootCause: joinSentences(
      messages.oomKilledAtLimitMessage(who, limit, lowered),
      heap && heap.bytes >= parseQuantity(limit) && messages.heapExceedsLimitMessage(heap.words),
    ),
    evidence: [...quoteEvidence(pod, limit), ...quoteEvidence(rollout?.baseline, before)],
    ...proposeMemoryLimit(context, before ?? suggestLimit(limit), before !== undefined),
  };
}

/** Exit code 137 can be any SIGKILL. It counts as OOM only if the runtime says so, or the limit is tiny or lowered. */
function explain(failing: FailingContainerContext): HypothesisWithoutResource | undefined {
  const { pod, status, spec, who, exit, waiting, events, stage } = failing;
  if (stage === 'pull') return undefined;
  const reported = [waiting, exit].flatMap((one) => (one?.message ? { ...pod, message: one.message } : []));
  const atStart = (reported.length > 0 ? reported : events).findLast(({ message }) =>
    OOM_AT_START_PATTERN.test(message),
  );
  const evidence =
    stage === 'exit' && exit?.reason === 'OOMKilled'
      ? quoteEvidence(pod, exit.reason)
      : quoteEvidence(atStart, OOM_AT_START_PATTERN.exec(atStart?.message ?? '')?.[0]);
  const limit = spec?.limits?.memory;
  if (!limit) {
    if (evidence.length === 0) return undefined;
    const rootCause = spec?.limits ? messages.oomKilledByNodeMessage(who, pod.node) : messages.oomKilledMessage(who);
    return {
      cause: 'oom-killed',
      certainty: 'strong',
      rootCause,
      evidence,
      advice: [{ action: messages.SET_MEMORY_REQUEST_ADVICE }],
    };
  }
  const context = { ...failing, name: status.name };
  const explanation = explainOomAtLimit(context, limit);
  if (evidence.length > 0)
    return addMemoryTrend({ ...explanation, evidence: [...evidence, ...explanation.evidence] }, failing);
  const isKilled = exit?.code === SIGKILL_EXIT_CODE && !findProbeKill(failing, pod.spec?.gracePeriodSeconds);
  const isLikely = isKilled
    ? hasTinyMemoryLimit(spec) || findPreviousLimit(context, limit)
    : hasTinyMemoryLimit(spec) && exit?.code === NEVER_RAN;
  return isLikely ? { ...explanation, certainty: 'likely' } : undefined;
}

export const oomKilledAnalyzer: Analyzer = {
  metricQueries: buildMemoryTrendQueries,
  analyze: analyzeEachFailingContainer(explain),
  rulesOut: { what: messages.OOM_FAULT_LABEL, when: hasContainerStates },
};
