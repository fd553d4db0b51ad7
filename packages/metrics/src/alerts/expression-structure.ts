// Sees through the arithmetic around a measurement, to the sums, ratios and quantiles that it is made of.
import {
  COMPARISON_OPERATORS,
  evaluateConstant,
  isFunctionCall,
  listSelectors,
  listSubexpressions,
  type PromqlExpr,
} from '../promql/syntax-tree.ts';
import { isLabelJoin } from './rule-conditions.ts';

/** Series that are aggregated by `operator`, and then added or subtracted. */
export interface ExpressionTerm {
  sign: number;
  operator: string;
  series: PromqlExpr;
}

export type ExpressionStructure =
  | { kind: 'total'; terms: ExpressionTerm[] }
  | { kind: 'ratio'; numerator: PromqlExpr; denominator: PromqlExpr }
  | { kind: 'native-histogram'; histograms: PromqlExpr }
  | { kind: 'quantile'; quantile: PromqlExpr; buckets: PromqlExpr };

const KEEPS_ORDER = /^(abs|ceil|floor|round|clamp.*|sort.*|label_replace|label_join|scalar)$/;

const hasSeries = (expr: PromqlExpr): boolean => listSelectors(expr).length > 0;

/** Strips constants, rounding, filters, defaults and joins, none of which is the reason for a change. */
export function findCoreExpression(expr: PromqlExpr): PromqlExpr {
  if (isFunctionCall(expr, KEEPS_ORDER) && expr.args[0]) return findCoreExpression(expr.args[0]);
  if (
    isFunctionCall(expr, /^(avg|max|min|last)_over_time$/) &&
    expr.args[0]?.type === 'subquery' &&
    /^\[\d+[sm]:\w*\]$/.test(expr.args[0].suffix)
  )
    return findCoreExpression(expr.args[0].of);
  if (expr.type !== 'binary' || expr.isBool) return expr;
  if (!hasSeries(expr.left) && evaluateConstant(expr.left) !== undefined) return findCoreExpression(expr.right);
  const isFilter = COMPARISON_OPERATORS.has(expr.operator) || ['and', 'unless'].includes(expr.operator);
  const isDefault =
    expr.operator === 'or' &&
    (!hasSeries(expr.right) ||
      listSubexpressions(expr.right).some((part) => part.type === 'number' && part.value === 0));
  return isFilter || isDefault || isLabelJoin(expr) || evaluateConstant(expr.right) !== undefined
    ? findCoreExpression(expr.left)
    : expr;
}

/** What a rule holds the present against: the same series last week, or its average over hours. */
export const readsPastValues = (expr: PromqlExpr): boolean =>
  listSubexpressions(expr).some(
    (part) =>
      ('suffix' in part && /offset/i.test(part.suffix)) ||
      (isFunctionCall(part, /^(avg|stddev|quantile)_over_time$/) &&
        part.args.some((arg) => 'suffix' in arg && /^\[\d+[hdw]/.test(arg.suffix))),
  );

export function listExpressionTerms(expr: PromqlExpr, sign = 1): ExpressionTerm[] {
  const core = findCoreExpression(expr);
  if (core.type === 'binary' && ['+', '-'].includes(core.operator) && hasSeries(core.left) && hasSeries(core.right)) {
    const left = readsPastValues(core.left) ? [] : listExpressionTerms(core.left, sign);
    return [
      ...left,
      ...(readsPastValues(core.right) ? [] : listExpressionTerms(core.right, core.operator === '-' ? -sign : sign)),
    ];
  }
  if (isFunctionCall(core, /^histogram_(count|sum)$/) && core.args[0])
    return listExpressionTerms(core.args[0], sign).map((term) => ({
      ...term,
      series: { ...core, args: [term.series] },
    }));
  if (core.type !== 'aggregate') return [{ sign, operator: 'sum', series: core }];
  const inner = findCoreExpression(core.of);
  const isSumOfSums = core.operator === 'sum' && inner.type === 'aggregate' && inner.operator === 'sum';
  return isSumOfSums ? listExpressionTerms(inner, sign) : [{ sign, operator: core.operator, series: core.of }];
}

export function analyzeExpressionStructure(expr: PromqlExpr): ExpressionStructure {
  const core = findCoreExpression(expr);
  if (isFunctionCall(core, /^histogram_quantile$/)) {
    const [quantile, histogram] = core.args;
    const [term] = histogram ? listExpressionTerms(histogram) : [];
    if (quantile && term) return { kind: 'quantile', quantile, buckets: term.series };
  }
  if (isFunctionCall(core, /^histogram_(avg|fraction)$/)) {
    const [term] = core.args.slice(-1).flatMap((histogram) => listExpressionTerms(histogram));
    if (term) return { kind: 'native-histogram', histograms: term.series };
  }
  if (core.type === 'binary' && core.operator === '/') {
    if (readsPastValues(core.right)) return analyzeExpressionStructure(core.left);
    return { kind: 'ratio', numerator: core.left, denominator: core.right };
  }
  return { kind: 'total', terms: listExpressionTerms(core) };
}
