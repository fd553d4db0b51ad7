// Infers what an expression counts in, from the conventions for naming metrics.
import type { MetricUnit } from '../chart.ts';
import { evaluateConstant, listSelectors, type PromqlBinaryExpr, type PromqlExpr } from '../promql/syntax-tree.ts';
import { isLabelJoin } from './rule-conditions.ts';

const BY_NAME: [RegExp, MetricUnit][] = [
  [/_(count|bucket)(:|$)/, 'number'],
  [/(^|[_:])ratio|burnrate|utili[sz]ation/, 'ratio'],
  [/percent/, 'percent'],
  [/_(milliseconds|ms)(_|:|$)/, 'milliseconds'],
  [/_seconds(_|:|$)|_duration$/, 'seconds'],
  [/_bytes(_|:|$)/, 'bytes'],
  [/:i?rate\d*[smh]?$/, 'per_second'],
];
const SCALED: Record<string, MetricUnit> = {
  'ratio 100': 'percent',
  'percent 0.01': 'ratio',
  'seconds 1000': 'milliseconds',
  'milliseconds 0.001': 'seconds',
};

const inferFromName = (name = ''): MetricUnit => BY_NAME.find(([pattern]) => pattern.test(name))?.[1] ?? 'number';
const inferFromFirstName = (expr: PromqlExpr): MetricUnit => inferFromName(listSelectors(expr)[0]?.name);

function inferBinary(expr: PromqlBinaryExpr): MetricUnit {
  const { left, operator, right } = expr;
  const [leftConstant, rightConstant] = [evaluateConstant(left), evaluateConstant(right)];
  const unit = inferUnit(leftConstant === undefined ? left : right);
  if (expr.isBool) return 'number';
  if (isLabelJoin(expr) || !['*', '/'].includes(operator)) return unit;
  const factor = operator === '*' ? (leftConstant ?? rightConstant) : rightConstant && 1 / rightConstant;
  // A factor near 1 is a margin, as in `0.9 * limit`, and any other may change the unit.
  if (factor !== undefined)
    return SCALED[`${unit} ${factor}`] ?? (Math.abs(Math.log10(Math.abs(factor))) <= 1 ? unit : 'number');
  if (operator === '*' || leftConstant !== undefined) return 'number';
  const [above, below] = [inferFromFirstName(left), inferFromFirstName(right)];
  const isTimes100 =
    left.type === 'binary' &&
    left.operator === '*' &&
    [left.left, left.right].some((side) => evaluateConstant(side) === 100);
  if (above === below) return isTimes100 ? 'percent' : 'ratio';
  return below === 'number' ? above : 'number';
}

export function inferUnit(expr: PromqlExpr): MetricUnit {
  switch (expr.type) {
    case 'selector':
      return inferFromName(expr.name);
    case 'subquery':
      return inferUnit(expr.of);
    case 'aggregate':
      return /^(count|group)/.test(expr.operator) ? 'number' : inferUnit(expr.of);
    case 'binary':
      return inferBinary(expr);
    case 'call': {
      if (expr.name === 'time') return 'seconds';
      if (expr.name === 'histogram_quantile') return inferFromName(listSelectors(expr)[0]?.name.replace('_bucket', ''));
      const input = expr.args.find((arg) => listSelectors(arg).length > 0);
      if (!input || /^(changes|resets|count_over_time|absent.*)$/.test(expr.name)) return 'number';
      if (!/^(i?rate|deriv)$/.test(expr.name)) return inferUnit(input);
      const counted = inferUnit(input);
      return counted === 'seconds' ? 'ratio' : counted === 'bytes' ? 'bytes_per_second' : 'per_second';
    }
    default:
      return 'number';
  }
}

/** A quotient that is held against more than 1, such as load for each CPU, is a multiple and not a share. */
export function inferUnitWithThreshold(expr: PromqlExpr, threshold: number | undefined): MetricUnit {
  const unit = inferUnit(expr);
  return unit === 'ratio' && Math.abs(threshold ?? 0) > 1 ? 'number' : unit;
}
