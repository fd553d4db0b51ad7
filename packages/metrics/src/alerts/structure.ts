// Sees through the arithmetic around a measurement, to the sums, ratios and quantiles that it is made of.
import { COMPARISONS, type Expr, isCall, listParts, listSelectors, toConstant } from '../promql/syntax.ts';
import { isLabelJoin } from './conditions.ts';

/** Series that are aggregated by `operator`, and then added or subtracted. */
export interface Term {
  sign: number;
  operator: string;
  series: Expr;
}

export type Structure =
  | { kind: 'total'; terms: Term[] }
  | { kind: 'ratio'; numerator: Expr; denominator: Expr }
  | { kind: 'quantile'; quantile: Expr; buckets: Expr };

const KEEPS_ORDER = /^(abs|ceil|floor|round|clamp.*|sort.*|label_replace|label_join|scalar)$/;

const hasSeries = (expr: Expr): boolean => listSelectors(expr).length > 0;

/** Strips constants, rounding, filters, defaults and joins, none of which is the reason for a change. */
export function findCore(expr: Expr): Expr {
  if (isCall(expr, KEEPS_ORDER) && expr.args[0]) return findCore(expr.args[0]);
  if (
    isCall(expr, /^(avg|max|min|last)_over_time$/) &&
    expr.args[0]?.type === 'subquery' &&
    /^\[\d+[sm]:\w*\]$/.test(expr.args[0].suffix)
  )
    return findCore(expr.args[0].of);
  if (expr.type !== 'binary' || expr.isBool) return expr;
  if (!hasSeries(expr.left) && toConstant(expr.left) !== undefined) return findCore(expr.right);
  const isFilter = COMPARISONS.has(expr.operator) || ['and', 'unless'].includes(expr.operator);
  const isDefault =
    expr.operator === 'or' &&
    (!hasSeries(expr.right) || listParts(expr.right).some((part) => part.type === 'number' && part.value === 0));
  return isFilter || isDefault || isLabelJoin(expr) || toConstant(expr.right) !== undefined
    ? findCore(expr.left)
    : expr;
}

/** What a rule holds the present against: the same series last week, or its average over hours. */
export const isPast = (expr: Expr): boolean =>
  listParts(expr).some(
    (part) =>
      ('suffix' in part && /offset/i.test(part.suffix)) ||
      (isCall(part, /^(avg|stddev|quantile)_over_time$/) &&
        part.args.some((arg) => 'suffix' in arg && /^\[\d+[hdw]/.test(arg.suffix))),
  );

export function listTerms(expr: Expr, sign = 1): Term[] {
  const core = findCore(expr);
  if (core.type === 'binary' && ['+', '-'].includes(core.operator) && hasSeries(core.left) && hasSeries(core.right)) {
    const left = isPast(core.left) ? [] : listTerms(core.left, sign);
    return [...left, ...(isPast(core.right) ? [] : listTerms(core.right, core.operator === '-' ? -sign : sign))];
  }
  if (core.type !== 'aggregate') return [{ sign, operator: 'sum', series: core }];
  const inner = findCore(core.of);
  const isSumOfSums = core.operator === 'sum' && inner.type === 'aggregate' && inner.operator === 'sum';
  return isSumOfSums ? listTerms(inner, sign) : [{ sign, operator: core.operator, series: core.of }];
}

export function findStructure(expr: Expr): Structure {
  const core = findCore(expr);
  if (isCall(core, /^histogram_quantile$/)) {
    const [quantile, histogram] = core.args;
    const [term] = histogram ? listTerms(histogram) : [];
    if (quantile && term) return { kind: 'quantile', quantile, buckets: term.series };
  }
  if (core.type === 'binary' && core.operator === '/') {
    if (isPast(core.right)) return findStructure(core.left);
    return { kind: 'ratio', numerator: core.left, denominator: core.right };
  }
  return { kind: 'total', terms: listTerms(core) };
}
