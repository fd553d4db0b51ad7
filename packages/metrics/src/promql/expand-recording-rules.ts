// Replaces the names of recording rules with their queries, which still have the labels that the rules aggregate away.
import { groupBy } from '@dod/runtime';
import type { PrometheusRule } from '../prometheus/types.ts';
import { addLabelMatchers, matcherAcceptsValue } from './add-label-matchers.ts';
import { parsePromql } from './parse.ts';
import { isFunctionCall, mapChildren, type PromqlExpr, type PromqlSelector } from './syntax-tree.ts';

const MAX_DEPTH = 4;
const MAX_EXPANSIONS = 24;
const MAX_NAMESAKES = 6;

/** A rule's own labels are added after its query has run. They choose among rules of one name, and narrow none. */
function listDefinitions({ matchers }: PromqlSelector, namesakes: PrometheusRule[]): PromqlExpr[] {
  return namesakes.flatMap(({ query, labels }) => {
    const own = new Map(Object.entries(labels ?? {}));
    const fits = matchers.every((one) => !own.has(one.label) || matcherAcceptsValue(one, own.get(one.label) ?? ''));
    const parsed = fits ? parsePromql(query) : undefined;
    return parsed
      ? addLabelMatchers(
          parsed,
          matchers.filter(({ label }) => !own.has(label)),
        )
      : [];
  });
}

export function expandRecordingRules(root: PromqlExpr, rules: PrometheusRule[]): PromqlExpr {
  const byName = groupBy(
    rules.filter(({ type }) => type === 'recording'),
    ({ name }) => name,
  );
  let expansions = 0;

  function expand(expr: PromqlExpr, depth: number): PromqlExpr {
    // An average of a recorded series over a few minutes moves for the same reasons as the series.
    const [smoothed] = isFunctionCall(expr, /^(avg|max|min|last)_over_time$/) ? expr.args : [];
    const selector =
      smoothed?.type === 'selector' && /^\[\d+[sm]\]$/.test(smoothed.suffix) ? { ...smoothed, suffix: '' } : expr;
    if (selector.type !== 'selector') return mapChildren(expr, (child) => expand(child, depth));
    if (selector.suffix || depth === MAX_DEPTH || expansions === MAX_EXPANSIONS) return expr;
    const definitions = listDefinitions(selector, byName.get(selector.name) ?? []);
    if (definitions.length === 0 || definitions.length > MAX_NAMESAKES) return expr;
    expansions += 1;
    return expand(
      definitions.reduce((left, right) => ({ type: 'binary', operator: 'or', left, right })),
      depth + 1,
    );
  }

  return expand(root, 0);
}
