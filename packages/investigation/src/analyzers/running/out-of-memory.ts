// Lack of memory that the runtime does not report as an OOM kill.
import type { Container, Pod } from '@dod/cluster';
import { fatalLine } from '@dod/logs';
import { parseQuantity } from '@dod/procedures';
import { SECOND } from '@dod/runtime';
import { type Analyzer, quote, quoteLine, type Scene, type Suspect } from '../../analyzer.ts';
import {
  type ContainerCase,
  type Explanation,
  eachExaminedPod,
  eachFailingContainer,
  lineFrom,
} from '../../containers.ts';
import { blameWorkload } from '../../remedies.ts';
import { elapsed } from '../../signs/health.ts';
import { awaitsSandbox, sandboxFailures } from '../../signs/sandbox.ts';
import * as words from '../../words/oom-killed.ts';
import { container } from '../../words/text.ts';
import { atLimit, isTiny, KILLED_AT_START } from './oom-killed.ts';

const EXHAUSTED =
  /OutOfMemory(?:Error|Exception)|heap out of memory|runtime: out of memory|^MemoryError\b|std::bad_alloc|insufficient memory for the Java/;
/** How the runtime's helper is seen to die, when the kernel kills it before it can say why. */
const DIED_SILENTLY = /init-p|from pipe|procReady|signal: killed|connection reset|broken pipe|memory|cgroup/;
const SANDBOX_MADE_WITHIN_MS = 20 * SECOND;

function heapExhausted(failing: ContainerCase): Explanation | undefined {
  const { scene, suspect, spec, who, symptom } = failing;
  const line = symptom === 'exit' ? lineFrom(failing, fatalLine) : undefined;
  if (!line || !EXHAUSTED.test(line.message)) return undefined;
  const settings = [spec?.command, ...(spec?.env ?? []).map(({ value }) => value)].join(' ');
  const heap = /-Xmx\w+|--max-old-space-size=\d+/.exec(settings)?.[0];
  const explanation = {
    cause: 'oom-killed',
    confidence: 0.92,
    rootCause: words.exhausted(who, line.message, heap, spec?.limits?.memory),
    evidence: quoteLine(line.from, line),
    advice: [{ action: words.RAISE_HEAP }, { action: words.WATCH_FOR_LEAK }],
  };
  return blameWorkload(explanation, suspect, scene);
}

const bytesOf = ({ limits }: Container): number => parseQuantity(limits?.memory ?? '0');

/** The sandbox lives within the sum of the containers' limits. */
function sandboxStarved(pod: Pod, suspect: Suspect, scene: Scene): Explanation | undefined {
  const containers = pod.spec?.containers.filter(({ role }) => role !== 'init') ?? [];
  const [spec] = containers.toSorted((one, other) => bytesOf(one) - bytesOf(other));
  const limit = spec?.limits?.memory;
  if (!spec || !limit || !awaitsSandbox(pod, scene)) return undefined;
  const failures = sandboxFailures(pod, scene);
  const isHopeless = containers.every(isTiny);
  const sure = failures.findLast(({ message }) => KILLED_AT_START.test(message));
  const event = sure ?? failures.findLast(({ message }) => isHopeless && DIED_SILENTLY.test(message));
  const isUnexplained = pod.node && !scene.eventsOf(pod)?.some(({ warning }) => warning);
  const isLate = (elapsed(pod.createdAt, scene.now) ?? 0) > SANDBOX_MADE_WITHIN_MS;
  if (!event && !(isHopeless && isUnexplained && isLate)) return undefined;
  const explanation = atLimit({ scene, suspect, pod, name: spec.name, who: container(spec.name, spec.role) }, limit);
  const evidence = [...quote(event, event?.message), ...explanation.evidence];
  return { ...explanation, confidence: sure ? 0.95 : event ? 0.85 : 0.7, evidence };
}

export const outOfMemory: Analyzer = {
  analyze: (scene) => [...eachFailingContainer(heapExhausted)(scene), ...eachExaminedPod(sandboxStarved)(scene)],
};
