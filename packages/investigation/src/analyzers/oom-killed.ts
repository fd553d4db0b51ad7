import { describeTarget, parseQuantity } from '@dod/procedures';
import { type Analyzer, quote } from '../analyzer.ts';
import { type ContainerCase, type Explanation, eachFailingContainer, knowsContainers } from '../containers.ts';
import { argumentsFor, changeable } from '../remedies.ts';
import { isOutdated } from '../signs/rollout.ts';
import * as words from '../words/oom-killed.ts';
import { REPLACES_PODS, revisionAgo } from '../words/rollout.ts';

const MEBIBYTE = 2 ** 20;
/** What runc says when the limit is too low even to start the process. */
const KILLED_AT_START = /container init was OOM-killed[^:]*/;

/** Twice the limit. A small one is raised further, up to four times, as doubling it rarely makes room. */
function higherLimit(limit: string): string {
  const present = Math.ceil(parseQuantity(limit) / MEBIBYTE);
  const raised = Math.max(2 * present, Math.min(4 * present, 256));
  return raised % 1024 === 0 ? `${raised / 1024}Gi` : `${raised}Mi`;
}

/** The limit before a recent rollout lowered it. */
function loweredFrom({ suspect, status }: ContainerCase, limit: string): string | undefined {
  const change = suspect.rollout?.changes.find(
    ({ container, field }) => container === status.name && field === 'limits.memory',
  );
  const before = change?.after === limit ? change.before : undefined;
  return before && parseQuantity(before) > parseQuantity(limit) ? before : undefined;
}

function remedy(
  { suspect, pod, status }: ContainerCase,
  memory: string,
  isRestored: boolean,
): Pick<Explanation, 'advice' | 'fix'> {
  const action = words.raise(describeTarget(suspect.resource), status.name, memory, isRestored);
  const target = changeable(suspect);
  // An injected sidecar is not in the template, and an outdated pod is being replaced already.
  const isInTemplate = suspect.workload?.template?.containers.some(({ name }) => name === status.name);
  if (!target || !isInTemplate || isOutdated(pod, suspect)) return { advice: [{ action }] };
  const kubectl = `set resources ${argumentsFor(target)} -c ${status.name} --limits=memory=${memory}`;
  return {
    advice: [{ action, kubectl, risk: REPLACES_PODS }, ...(isRestored ? [] : [{ action: words.WATCH_FOR_LEAK }])],
    fix: [{ type: 'set_resources', target, container: status.name, limits: { memory } }],
  };
}

/** Exit code 137 alone is any SIGKILL. Only the runtime's own word shows that it was for memory. */
function explain(failing: ContainerCase): Explanation | undefined {
  const { scene, suspect, pod, spec, who, exit, waiting, symptom } = failing;
  const atStart = KILLED_AT_START.exec(`${waiting?.message} ${exit?.message}`)?.[0];
  const sign = symptom === 'exit' && exit?.reason === 'OOMKilled' ? exit.reason : atStart;
  if (!sign) return undefined;

  const cause = 'oom-killed';
  const limit = spec?.limits?.memory;
  if (!limit) {
    const rootCause = spec?.limits ? words.killedByNode(who, pod.node) : words.killed(who);
    return { cause, confidence: 0.85, rootCause, evidence: quote(pod, sign), advice: [{ action: words.SET_REQUEST }] };
  }
  const { rollout } = suspect;
  const before = loweredFrom(failing, limit);
  const lowered = rollout && before ? { from: before, when: revisionAgo(rollout, scene.now) } : undefined;
  return {
    cause,
    confidence: 0.95,
    rootCause: words.killedAtLimit(who, limit, lowered),
    evidence: [...quote(pod, sign, limit), ...quote(rollout?.baseline, before)],
    ...remedy(failing, before ?? higherLimit(limit), before !== undefined),
  };
}

export const oomKilled: Analyzer = {
  analyze: eachFailingContainer(explain),
  rulesOut: { what: words.RULED_OUT, when: knowsContainers },
};
