import { keyOf, type Ref } from '@dod/cluster';
import type { Analyzer, Hypothesis, Scene } from '../analyzer.ts';
import { isDown } from '../signs/abnormal.ts';
import type { Text } from '../words/text.ts';
import { standingOf } from './rank.ts';
import { isGeneric, spread } from './spread.ts';

export interface Conclusion extends Hypothesis {
  affects: Ref[];
  outage: boolean;
}

export interface Verdict {
  /** The likeliest root cause first. */
  conclusions: Conclusion[];
  ruledOut: Text[];
}

const LIKELY = 0.7;

/** A likely cause that says why outranks a surer one that only says how. */
const tierOf = (one: Hypothesis): number => (one.fallback ? 2 : isGeneric(one) || one.confidence < LIKELY ? 1 : 0);
const bySureness = (one: Hypothesis, other: Hypothesis): number =>
  tierOf(one) - tierOf(other) || other.confidence - one.confidence;

/** The faults of a workload's other containers that would outlast the fix of this one. Any crash or exit may follow from it. */
function besides(first: Hypothesis, all: Hypothesis[]): Hypothesis[] {
  if (!first.container) return [];
  const found = [first];
  for (const one of all) {
    if (!one.container || tierOf(one) > 0 || one.cause === 'exits-immediately') continue;
    const isNew = found.every(({ container, cause }) => container !== one.container && cause !== one.cause);
    if (isNew && keyOf(one.resource) === keyOf(first.resource)) found.push(one);
  }
  return found.slice(1);
}

/** The resources whose trouble follows from a hypothesis, directly or through others. */
function reachOf(start: Hypothesis, affected: Map<string, Ref[]>): Map<string, Ref> {
  const reached = new Map([[keyOf(start.resource), start.resource]]);
  for (const key of reached.keys()) for (const ref of affected.get(key) ?? []) reached.set(keyOf(ref), ref);
  reached.delete(keyOf(start.resource));
  return reached;
}

/** A neighbour's fault, or another namespace's, is reported only if it reaches what was asked about. */
function concernsScope({ scope: { namespace, target }, asked, nodes }: Scene): (refs: Ref[]) => boolean {
  if (!target) return (refs) => !namespace || refs.some((ref) => (ref.namespace ?? namespace) === namespace);
  const keys = new Set([{ ...target, namespace }, ...asked.map(({ resource }) => resource), ...nodes].map(keyOf));
  return (refs) => refs.some((ref) => keys.has(keyOf(ref)));
}

/** Stage 3: keep the best hypothesis for each resource, fold symptoms under their causes, and rank what is left. */
export function converge(scene: Scene, analyzers: Analyzer[]): Verdict {
  const results = analyzers.map((analyzer) => ({ analyzer, hypotheses: analyzer.analyze(scene) }));
  const best = new Map<string, Hypothesis>();
  const all = results.flatMap(({ hypotheses }) => hypotheses).sort(bySureness);
  for (const hypothesis of all) {
    if (!best.has(keyOf(hypothesis.resource))) best.set(keyOf(hypothesis.resource), hypothesis);
  }

  const affected = new Map([...best].map(([key, hypothesis]) => [key, spread(hypothesis, best, scene)]));

  const down = new Set(scene.suspects.filter(isDown).map(({ resource }) => keyOf(resource)));
  const concerns = concernsScope(scene);
  const folded = new Set<string>();
  // A cause reaches further than its symptoms, so it is met before them. In a circle, the surest is met first.
  const conclusions = [...best]
    .map(([key, hypothesis]) => ({ key, hypothesis, reach: reachOf(hypothesis, affected) }))
    .filter(({ hypothesis, reach }) => concerns([hypothesis.resource, ...reach.values()]))
    .sort((one, other) => other.reach.size - one.reach.size)
    .flatMap(({ key, hypothesis, reach }) => {
      if (folded.has(key)) return [];
      for (const symptom of reach.keys()) folded.add(symptom);
      const outage = [key, ...reach.keys()].some((one) => down.has(one));
      const others = besides(hypothesis, all).map((one) => ({ ...one, affects: [], outage }));
      return [{ ...hypothesis, affects: [...reach.values()], outage }, ...others];
    })
    .map((conclusion) => ({ ...conclusion, standing: standingOf(conclusion, scene) }))
    .sort(
      (one, other) => Number(one.fallback ?? false) - Number(other.fallback ?? false) || other.standing - one.standing,
    );

  const isExplained = conclusions[0] !== undefined && !conclusions[0].fallback;
  const ruledOut = results.flatMap(({ analyzer: { rulesOut }, hypotheses }) =>
    !isExplained && hypotheses.length === 0 && rulesOut?.when(scene) ? [rulesOut.what] : [],
  );
  return { conclusions, ruledOut };
}
