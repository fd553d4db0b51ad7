// PromQL as a tree that can be taken apart and written out again.

export interface PromqlLabelMatcher {
  label: string;
  operator: '=' | '!=' | '=~' | '!~';
  value: string;
}

export interface PromqlSelector {
  type: 'selector';
  name: string;
  matchers: PromqlLabelMatcher[];
  /** What follows it, such as `[5m] offset 1d`. */
  suffix: string;
}

export interface PromqlAggregation {
  type: 'aggregate';
  operator: string;
  isWithout: boolean;
  labels: string[];
  parameter?: PromqlExpr | undefined;
  of: PromqlExpr;
}

export interface PromqlBinaryExpr {
  type: 'binary';
  operator: string;
  left: PromqlExpr;
  right: PromqlExpr;
  isBool?: boolean;
  matching?: { isOn: boolean; labels: string[]; group?: 'left' | 'right' | undefined; included: string[] } | undefined;
}

export type PromqlExpr =
  | PromqlSelector
  | PromqlAggregation
  | PromqlBinaryExpr
  | { type: 'number'; value: number }
  | { type: 'call'; name: string; args: PromqlExpr[] }
  | { type: 'subquery'; of: PromqlExpr; suffix: string }
  /** A string, or a dialect that the parser does not know. */
  | { type: 'verbatim'; text: string };

export const COMPARISON_OPERATORS = new Set(['>', '>=', '<', '<=', '==', '!=']);

export function listChildren(expr: PromqlExpr): PromqlExpr[] {
  if (expr.type === 'binary') return [expr.left, expr.right];
  if (expr.type === 'call') return expr.args;
  return 'of' in expr ? [expr.of] : [];
}

export function mapChildren(expr: PromqlExpr, change: (child: PromqlExpr) => PromqlExpr): PromqlExpr {
  if (expr.type === 'binary') return { ...expr, left: change(expr.left), right: change(expr.right) };
  if (expr.type === 'call') return { ...expr, args: expr.args.map(change) };
  return 'of' in expr ? { ...expr, of: change(expr.of) } : expr;
}

/** The expression and all its parts, from left to right. */
export const listSubexpressions = (expr: PromqlExpr): PromqlExpr[] => [
  expr,
  ...listChildren(expr).flatMap(listSubexpressions),
];

export const listSelectors = (expr: PromqlExpr): PromqlSelector[] =>
  listSubexpressions(expr).filter((part) => part.type === 'selector');

/** The narrower name keeps a call of another function from being ruled out where this is false. */
export const isFunctionCall = (
  expr: PromqlExpr,
  names: RegExp,
): expr is Extract<PromqlExpr, { type: 'call' }> & { name: Lowercase<string> } =>
  expr.type === 'call' && names.test(expr.name);

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '^': (left, right) => left ** right,
};

/** The value of arithmetic on numbers alone, such as `14.4 * 0.001`. */
export function evaluateConstant(expr: PromqlExpr): number | undefined {
  if (expr.type === 'number') return expr.value;
  if (expr.type !== 'binary') return undefined;
  const right = evaluateConstant(expr.right);
  const left = right === undefined ? undefined : evaluateConstant(expr.left);
  return left === undefined || right === undefined ? undefined : ARITHMETIC[expr.operator]?.(left, right);
}

export const buildAggregateExpr = (operator: string, labels: string[], of: PromqlExpr): PromqlAggregation => ({
  type: 'aggregate',
  operator,
  isWithout: false,
  labels,
  of,
});
