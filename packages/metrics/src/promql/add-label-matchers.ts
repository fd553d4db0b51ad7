// Moves conditions on a result's labels down to the selectors, so that Prometheus reads only the series that matter.
import { compileMatchers, formatMatcher } from '@dod/alerts';
import type { Labels } from '@dod/cluster';
import {
  isFunctionCall,
  mapChildren,
  type PromqlBinaryExpr,
  type PromqlExpr,
  type PromqlLabelMatcher,
} from './syntax-tree.ts';

export const toMatchers = (labels: Labels): PromqlLabelMatcher[] =>
  Object.entries(labels)
    .filter(([label]) => label !== '__name__')
    .map(([label, value]) => ({ label, operator: '=' as const, value }));

export const matcherAcceptsValue = ({ operator, value }: Omit<PromqlLabelMatcher, 'label'>, actual: string): boolean =>
  compileMatchers([formatMatcher({ name: 'label', operator, value })])({ label: actual });

function narrowBinary(expr: PromqlBinaryExpr, matchers: PromqlLabelMatcher[]): PromqlBinaryExpr {
  const { matching, operator } = expr;
  if (!matching || operator === 'or')
    return { ...expr, left: addLabelMatchers(expr.left, matchers), right: addLabelMatchers(expr.right, matchers) };
  const shared = matchers.filter(({ label }) => matching.labels.includes(label) === matching.isOn);
  const own = matchers.filter(({ label }) => !matching.included.includes(label));
  const [left, right] = matching.group === 'right' ? [shared, own] : [own, shared];
  return { ...expr, left: addLabelMatchers(expr.left, left), right: addLabelMatchers(expr.right, right) };
}

/** A matcher goes only where its label reaches the result, so the series that it selects keep their values. */
export function addLabelMatchers(expr: PromqlExpr, matchers: PromqlLabelMatcher[]): PromqlExpr {
  if (matchers.length === 0 || isFunctionCall(expr, /^(scalar|absent.*)$/)) return expr;
  if (expr.type === 'binary') return narrowBinary(expr, matchers);
  if (expr.type === 'selector') {
    const isNew = (one: PromqlLabelMatcher): boolean =>
      !expr.matchers.some(
        ({ label, operator, value }) => label === one.label && operator === one.operator && value === one.value,
      );
    return { ...expr, matchers: [...expr.matchers, ...matchers.filter(isNew)] };
  }
  let passing = matchers;
  if (expr.type === 'aggregate' && !/^(top|bottom)k$/.test(expr.operator))
    passing = matchers.filter(({ label }) => expr.labels.includes(label) !== expr.isWithout);
  if (isFunctionCall(expr, /^label_(replace|join)$/)) {
    const [, written] = expr.args;
    passing = matchers.filter(({ label }) => written?.type === 'verbatim' && written.text.slice(1, -1) !== label);
  }
  return mapChildren(expr, (child) => addLabelMatchers(child, passing));
}

/** Adds matchers to every selector, whatever becomes of their labels. */
export function addMatchersToAllSelectors(expr: PromqlExpr, matchers: PromqlLabelMatcher[]): PromqlExpr {
  return expr.type === 'selector'
    ? addLabelMatchers(expr, matchers)
    : mapChildren(expr, (child) => addMatchersToAllSelectors(child, matchers));
}

export const escapeRegex = (value: string): string => value.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&');
