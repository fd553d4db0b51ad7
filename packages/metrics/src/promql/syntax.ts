// PromQL as a tree that can be taken apart and written out again.

export interface Matcher {
  label: string;
  operator: '=' | '!=' | '=~' | '!~';
  value: string;
}

export interface Selector {
  type: 'selector';
  name: string;
  matchers: Matcher[];
  /** What follows it, such as `[5m] offset 1d`. */
  suffix: string;
}

export interface Aggregate {
  type: 'aggregate';
  operator: string;
  isWithout: boolean;
  labels: string[];
  parameter?: Expr | undefined;
  of: Expr;
}

export interface Binary {
  type: 'binary';
  operator: string;
  left: Expr;
  right: Expr;
  isBool?: boolean;
  matching?: { isOn: boolean; labels: string[]; group?: 'left' | 'right' | undefined; included: string[] } | undefined;
}

export type Expr =
  | Selector
  | Aggregate
  | Binary
  | { type: 'number'; value: number }
  | { type: 'call'; name: string; args: Expr[] }
  | { type: 'subquery'; of: Expr; suffix: string }
  /** A string, or a dialect that the parser does not know. */
  | { type: 'verbatim'; text: string };

export const COMPARISONS = new Set(['>', '>=', '<', '<=', '==', '!=']);

export function listChildren(expr: Expr): Expr[] {
  if (expr.type === 'binary') return [expr.left, expr.right];
  if (expr.type === 'call') return expr.args;
  return 'of' in expr ? [expr.of] : [];
}

export function mapChildren(expr: Expr, change: (child: Expr) => Expr): Expr {
  if (expr.type === 'binary') return { ...expr, left: change(expr.left), right: change(expr.right) };
  if (expr.type === 'call') return { ...expr, args: expr.args.map(change) };
  return 'of' in expr ? { ...expr, of: change(expr.of) } : expr;
}

/** The expression and all its parts, from left to right. */
export const listSubexpressions = (expr: Expr): Expr[] => [expr, ...listChildren(expr).flatMap(listSubexpressions)];

export const listSelectors = (expr: Expr): Selector[] =>
  listSubexpressions(expr).filter((part) => part.type === 'selector');

/** The narrower name keeps a call of another function from being ruled out where this is false. */
export const isCall = (
  expr: Expr,
  names: RegExp,
): expr is Extract<Expr, { type: 'call' }> & { name: Lowercase<string> } =>
  expr.type === 'call' && names.test(expr.name);

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '/': (left, right) => left / right,
  '^': (left, right) => left ** right,
};

/** The value of arithmetic on numbers alone, such as `14.4 * 0.001`. */
export function toConstant(expr: Expr): number | undefined {
  if (expr.type === 'number') return expr.value;
  if (expr.type !== 'binary') return undefined;
  const right = toConstant(expr.right);
  const left = right === undefined ? undefined : toConstant(expr.left);
  return left === undefined || right === undefined ? undefined : ARITHMETIC[expr.operator]?.(left, right);
}

export const aggregateBy = (operator: string, labels: string[], of: Expr): Aggregate => ({
  type: 'aggregate',
  operator,
  isWithout: false,
  labels,
  of,
});
