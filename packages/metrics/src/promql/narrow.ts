// Moves conditions on a result's labels down to the selectors, so that Prometheus reads only the series that matter.
import { compileMatchers, formatMatcher } from '@dod/alerts';
import type { Labels } from '@dod/cluster';
import { type Binary, type Expr, isCall, type Matcher, mapChildren } from './syntax.ts';

export const toMatchers = (labels: Labels): Matcher[] =>
  Object.entries(labels)
    .filter(([label]) => label !== '__name__')
    .map(([label, value]) => ({ label, operator: '=' as const, value }));

export const matchesValue = ({ operator, value }: Omit<Matcher, 'label'>, actual: string): boolean =>
  compileMatchers([formatMatcher({ name: 'label', operator, value })])({ label: actual });

function narrowBinary(expr: Binary, matchers: Matcher[]): Binary {
  const { matching, operator } = expr;
  if (!matching || operator === 'or')
    return { ...expr, left: addLabelMatchers(expr.left, matchers), right: addLabelMatchers(expr.right, matchers) };
  const shared = matchers.filter(({ label }) => matching.labels.includes(label) === matching.isOn);
  const own = matchers.filter(({ label }) => !matching.included.includes(label));
  const [left, right] = matching.group === 'right' ? [shared, own] : [own, shared];
  return { ...expr, left: addLabelMatchers(expr.left, left), right: addLabelMatchers(expr.right, right) };
}

/** A matcher goes only where its label reaches the result, so the series that it selects keep their values. */
export function addLabelMatchers(expr: Expr, matchers: Matcher[]): Expr {
  if (matchers.length === 0 || isCall(expr, /^(scalar|absent.*)$/)) return expr;
  if (expr.type === 'binary') return narrowBinary(expr, matchers);
  if (expr.type === 'selector') {
    const isNew = (one: Matcher): boolean =>
      !expr.matchers.some(
        ({ label, operator, value }) => label === one.label && operator === one.operator && value === one.value,
      );
    return { ...expr, matchers: [...expr.matchers, ...matchers.filter(isNew)] };
  }
  let passing = matchers;
  if (expr.type === 'aggregate' && !/^(top|bottom)k$/.test(expr.operator))
    passing = matchers.filter(({ label }) => expr.labels.includes(label) !== expr.isWithout);
  if (isCall(expr, /^label_(replace|join)$/)) {
    const [, written] = expr.args;
    passing = matchers.filter(({ label }) => written?.type === 'verbatim' && written.text.slice(1, -1) !== label);
  }
  return mapChildren(expr, (child) => addLabelMatchers(child, passing));
}

/** Adds matchers to every selector, whatever becomes of their labels. */
export function restrictToLabelValues(expr: Expr, matchers: Matcher[]): Expr {
  return expr.type === 'selector'
    ? addLabelMatchers(expr, matchers)
    : mapChildren(expr, (child) => restrictToLabelValues(child, matchers));
}

export const escapeRegex = (value: string): string => value.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&');
