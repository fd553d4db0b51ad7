import { keyOf, type Ref } from '@dod/cluster';
import type { Analyzer, Hypothesis, Scene } from '../analyzer.ts';
import { isDown } from '../signs/abnormal.ts';
import type { Text } from '../words/text.ts';

export interface Conclusion extends Hypothesis {
  affects: Ref[];
  outage: boolean;
}

export interface Verdict {
  /** The likeliest root cause first. */
  conclusions: Conclusion[];
  ruledOut: Text[];
}

const bySureness = (one: Hypothesis, other: Hypothesis): number =>
  Number(one.fallback ?? false) - Number(other.fallback ?? false) || other.confidence - one.confidence;

/** The resources whose trouble follows from a hypothesis, directly or through others. */
function reachOf(start: Hypothesis, best: Map<string, Hypothesis>): Map<string, Ref> {
  const reached = new Map((start.affects ?? []).map((ref) => [keyOf(ref), ref]));
  for (const key of reached.keys()) for (const ref of best.get(key)?.affects ?? []) reached.set(keyOf(ref), ref);
  reached.delete(keyOf(start.resource));
  return reached;
}

/** With a target, a neighbour's fault is reported only if it reaches the target. */
function concernsScope({ scope: { namespace, target }, patients, nodes }: Scene): (keys: string[]) => boolean {
  if (!target) return () => true;
  const asked = new Set([{ ...target, namespace }, ...patients.map(({ resource }) => resource), ...nodes].map(keyOf));
  return (keys) => keys.some((key) => asked.has(key));
}

/** Stage 3: keep the best hypothesis for each resource, fold symptoms under their causes, and rank what is left. */
export function converge(scene: Scene, analyzers: Analyzer[]): Verdict {
  const results = analyzers.map((analyzer) => ({ analyzer, hypotheses: analyzer.analyze(scene) }));
  const best = new Map<string, Hypothesis>();
  for (const hypothesis of results.flatMap(({ hypotheses }) => hypotheses).sort(bySureness)) {
    if (!best.has(keyOf(hypothesis.resource))) best.set(keyOf(hypothesis.resource), hypothesis);
  }

  const down = new Set(scene.suspects.filter(isDown).map(({ resource }) => keyOf(resource)));
  const concerns = concernsScope(scene);
  const folded = new Set<string>();
  // A cause reaches further than its symptoms, so it is met before them. In a circle, the surest is met first.
  const conclusions = [...best]
    .map(([key, hypothesis]) => ({ key, hypothesis, reach: reachOf(hypothesis, best) }))
    .filter(({ key, reach }) => concerns([key, ...reach.keys()]))
    .sort((one, other) => other.reach.size - one.reach.size)
    .flatMap(({ key, hypothesis, reach }) => {
      if (folded.has(key)) return [];
      for (const symptom of reach.keys()) folded.add(symptom);
      const outage = [key, ...reach.keys()].some((one) => down.has(one));
      return [{ ...hypothesis, affects: [...reach.values()], outage }];
    })
    .sort((one, other) => bySureness(one, other) || Number(other.outage) - Number(one.outage));

  const isExplained = conclusions[0] !== undefined && !conclusions[0].fallback;
  const ruledOut = results.flatMap(({ analyzer: { rulesOut }, hypotheses }) =>
    !isExplained && hypotheses.length === 0 && rulesOut?.when(scene) ? [rulesOut.what] : [],
  );
  return { conclusions, ruledOut };
}
