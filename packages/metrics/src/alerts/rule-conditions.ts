// Finds the comparisons in an alerting rule: what is measured, and what it is held against.
import { parsePromql } from '../promql/parse.ts';
import {
  COMPARISON_OPERATORS,
  evaluateConstant,
  isFunctionCall,
  listSelectors,
  listSubexpressions,
  type PromqlBinaryExpr,
  type PromqlExpr,
} from '../promql/syntax-tree.ts';

export interface AlertCondition {
  measured: PromqlExpr;
  /** Undefined when the rule fires for whatever series it gives. */
  comparison?: { operator: string; threshold: PromqlExpr; matching?: PromqlBinaryExpr['matching'] };
}

export interface AndUnlessClause extends AlertCondition {
  /** How its series are matched with those of the other side. */
  matching: PromqlBinaryExpr['matching'];
}

const NEGATED: Record<string, string> = { '>': '<=', '>=': '<', '<': '>=', '<=': '>', '==': '!=', '!=': '==' };
const MIRRORED: Record<string, string> = { '>': '<', '>=': '<=', '<': '>', '<=': '>=' };
const TRAILING_COMPARISON = /^(.+?)([<>]=?|[=!]=)\s*(-?[\d.]+(?:e[-+]?\d+)?)\s*$/is;

export function satisfiesComparison(value: number, operator: string, threshold: number): boolean {
  if (operator === '!=') return value !== threshold;
  if (value === threshold) return operator.endsWith('=');
  return operator.startsWith('>') ? value > threshold : operator.startsWith('<') && value < threshold;
}

const isComparison = (expr: PromqlExpr): expr is PromqlBinaryExpr & { isBool?: false } =>
  expr.type === 'binary' && COMPARISON_OPERATORS.has(expr.operator) && !expr.isBool;

/** A product that only brings in the labels of an info metric, or keeps the series that have one. */
export const isLabelJoin = (expr: PromqlExpr): expr is PromqlBinaryExpr & { operator: '*' | '+' } =>
  expr.type === 'binary' &&
  ['*', '+'].includes(expr.operator) &&
  expr.matching?.group === 'left' &&
  (expr.matching.included.length > 0 ||
    listSelectors(expr.right).every(({ name }) => /info$|labels$|owner/.test(name)));

function fromComparison({ left, operator, right, matching }: PromqlBinaryExpr): AlertCondition[] {
  if (listSelectors(left).length === 0 && listSelectors(right).length > 0)
    return fromComparison({ type: 'binary', left: right, operator: MIRRORED[operator] ?? operator, right: left });
  // In `0 <= days < 20` the inner comparison only guards the outer one.
  const [guarded] = isComparison(left) ? fromComparison(left) : [];
  return [{ measured: guarded?.measured ?? left, comparison: { operator, threshold: right, matching } }];
}

/** The sides of `and` that only guard the rule, such as a least amount of traffic or an hour of the day, go last. */
function rateInterest({ measured, comparison }: AlertCondition): number {
  const parts = listSubexpressions(measured);
  if (!comparison || listSelectors(measured).length === 0) return 0;
  const isRatio = parts.some(
    (part) => part.type === 'binary' && part.operator === '/' && evaluateConstant(part.right) === undefined,
  );
  return isRatio || parts.some((part) => isFunctionCall(part, /^histogram_quantile$/)) ? 2 : 1;
}

/** One condition for each way in which the rule can fire. */
export function listAlertConditions(rule: PromqlExpr): AlertCondition[] {
  if (isComparison(rule)) return fromComparison(rule);
  if (rule.type === 'binary' && rule.operator === 'or') return [rule.left, rule.right].flatMap(listAlertConditions);
  if (rule.type === 'binary' && rule.operator === 'and') {
    const [left = [], right = []] = [rule.left, rule.right].map(listAlertConditions);
    const interest = (side: AlertCondition[]): number => Math.max(...side.map(rateInterest));
    const isAbsence = left.some(({ measured }) => isFunctionCall(measured, /^absent/));
    return !isAbsence && interest(right) > interest(left) ? right : left;
  }
  if ((rule.type === 'binary' && rule.operator === 'unless') || isLabelJoin(rule))
    return listAlertConditions(rule.left);
  if (rule.type === 'aggregate' && /^(max|min|topk|bottomk)$/.test(rule.operator))
    return listAlertConditions(rule.of).map((inner) => ({ ...inner, measured: { ...rule, of: inner.measured } }));
  return [{ measured: rule }];
}

/** The comparisons on the sides of `and` and `unless`, each as it must be for the rule to fire. */
export function listAndUnlessClauses(rule: PromqlExpr): AndUnlessClause[] {
  if (isLabelJoin(rule)) return listAndUnlessClauses(rule.left);
  if (rule.type !== 'binary' || !['and', 'unless'].includes(rule.operator)) return [];
  const { left, operator, right, matching } = rule;
  const toGuards = (side: PromqlExpr, isNegated: boolean): AndUnlessClause[] =>
    (isComparison(side) ? fromComparison(side) : []).flatMap(({ measured, comparison }) => {
      if (!comparison) return [];
      const holding = isNegated ? (NEGATED[comparison.operator] ?? '') : comparison.operator;
      return { measured, comparison: { ...comparison, operator: holding }, matching };
    });
  return [...listAndUnlessClauses(left), ...toGuards(left, false), ...toGuards(right, operator === 'unless')];
}

/** A rule in a dialect such as MetricsQL is not taken apart, but a comparison at its end is still found. */
export function parseAlertConditions(rule: string): AlertCondition[] {
  const parsed = parsePromql(rule);
  if (parsed) return listAlertConditions(parsed);
  const [, measured, operator, value] =
    (!/\b(and|or|unless|if|ifnot)\b|#/i.test(rule) && TRAILING_COMPARISON.exec(rule)) || [];
  if (!measured || !operator) return [{ measured: { type: 'verbatim', text: rule } }];
  const threshold: PromqlExpr = { type: 'number', value: Number(value) };
  return [{ measured: { type: 'verbatim', text: measured.trim() }, comparison: { operator, threshold } }];
}
