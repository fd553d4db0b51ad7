import type { Container } from '@dod/cluster';
import { describeTarget, parseQuantity } from '@dod/procedures';
import { type Analyzer, quote } from '../../analyzer.ts';
import { type ContainerCase, type Explanation, eachFailingContainer, knowsContainers } from '../../containers.ts';
import { memoryQueries, withMemoryTrend } from '../../metrics/memory-trend.ts';
import { argumentsFor, changeable } from '../../remedies.ts';
import { probeKill, SIGKILL } from '../../signs/probing.ts';
import { isOutdated } from '../../signs/rollout.ts';
import * as words from '../../words/oom-killed.ts';
import { REPLACES_PODS, revisionAgo } from '../../words/rollout.ts';

const MEBIBYTE = 2 ** 20;
/** What runc says when the limit is too low even to start the process. */
export const KILLED_AT_START =
  /container init was OOM-killed[^:]*|memory limit (?:\d+ )?too low|Minimum memory limit allowed|unable to set memory limit/;

/** The exit code of a container that the runtime could not start. */
const NEVER_RAN = 128;

type Starved = Pick<ContainerCase, 'scene' | 'suspect' | 'pod' | 'who'> & { name: string };

/** The runtime itself needs about this much to start a process. */
export const isTiny = ({ limits }: Container): boolean =>
  limits?.memory !== undefined && parseQuantity(limits.memory) <= 6 * MEBIBYTE;

/** Twice the limit. A small one is raised further, to four times and at least 64Mi, as doubling it rarely makes room. */
function higherLimit(limit: string): string {
  const present = Math.ceil(parseQuantity(limit) / MEBIBYTE);
  const raised = Math.max(2 * present, Math.min(4 * present, 256), 64);
  return raised % 1024 === 0 ? `${raised / 1024}Gi` : `${raised}Mi`;
}

/** The limit before a recent rollout lowered it. */
function loweredFrom({ suspect, name }: Starved, limit: string): string | undefined {
  const change = suspect.rollout?.changes.find(
    ({ container, field }) => container === name && field === 'limits.memory',
  );
  const before = change?.after === limit ? change.before : undefined;
  return before && parseQuantity(before) > parseQuantity(limit) ? before : undefined;
}

function remedy(
  { suspect, pod, name }: Starved,
  memory: string,
  isRestored: boolean,
): Pick<Explanation, 'advice' | 'fix'> {
  const action = words.raise(describeTarget(suspect.resource), name, memory, isRestored);
  const target = changeable(suspect);
  // An injected sidecar is not in the template, and an outdated pod is being replaced already.
  const isInTemplate = suspect.workload?.template?.containers.some((one) => one.name === name);
  if (!target || !isInTemplate || isOutdated(pod, suspect)) return { advice: [{ action }] };
  const kubectl = `set resources ${argumentsFor(target)} -c ${name} --limits=memory=${memory}`;
  return {
    advice: [{ action, kubectl, risk: REPLACES_PODS }, ...(isRestored ? [] : [{ action: words.WATCH_FOR_LEAK }])],
    fix: [{ type: 'set_resources', target, container: name, limits: { memory } }],
  };
}

export function atLimit(starved: Starved, limit: string): Explanation {
  const { scene, suspect, pod, who } = starved;
  const { rollout } = suspect;
  const before = loweredFrom(starved, limit);
  const lowered = rollout && before ? { from: before, when: revisionAgo(rollout, scene.now) } : undefined;
  return {
    cause: 'oom-killed',
    confidence: 0.95,
    rootCause: words.killedAtLimit(who, limit, lowered),
    evidence: [...quote(pod, limit), ...quote(rollout?.baseline, before)],
    ...remedy(starved, before ?? higherLimit(limit), before !== undefined),
  };
}

/** Exit code 137 alone is any SIGKILL. It takes the runtime's word, or a limit that is to blame, to make it memory. */
function explain(failing: ContainerCase): Explanation | undefined {
  const { pod, status, spec, who, exit, waiting, events, symptom } = failing;
  if (symptom === 'pull') return undefined;
  const said = [waiting, exit].flatMap((one) => (one?.message ? { ...pod, message: one.message } : []));
  const atStart = (said.length > 0 ? said : events).findLast(({ message }) => KILLED_AT_START.test(message));
  const evidence =
    symptom === 'exit' && exit?.reason === 'OOMKilled'
      ? quote(pod, exit.reason)
      : quote(atStart, KILLED_AT_START.exec(atStart?.message ?? '')?.[0]);
  const limit = spec?.limits?.memory;
  if (!limit) {
    if (evidence.length === 0) return undefined;
    const rootCause = spec?.limits ? words.killedByNode(who, pod.node) : words.killed(who);
    return { cause: 'oom-killed', confidence: 0.85, rootCause, evidence, advice: [{ action: words.SET_REQUEST }] };
  }
  const starved = { ...failing, name: status.name };
  const explanation = atLimit(starved, limit);
  if (evidence.length > 0)
    return withMemoryTrend({ ...explanation, evidence: [...evidence, ...explanation.evidence] }, failing);
  const isKilled = exit?.code === SIGKILL && !probeKill(failing, pod.spec?.gracePeriodSeconds);
  const isLikely = isKilled ? isTiny(spec) || loweredFrom(starved, limit) : isTiny(spec) && exit?.code === NEVER_RAN;
  return isLikely ? { ...explanation, confidence: 0.75 } : undefined;
}

export const oomKilled: Analyzer = {
  measures: memoryQueries,
  analyze: eachFailingContainer(explain),
  rulesOut: { what: words.RULED_OUT, when: knowsContainers },
};
