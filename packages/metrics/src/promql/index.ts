export { parsePromql } from './parse.ts';
export type { Aggregate, Binary, Expr, Selector } from './syntax.ts';
