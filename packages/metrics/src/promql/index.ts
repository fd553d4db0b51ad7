export { parsePromql } from './parse.ts';
export { type Aggregate, type Binary, type Expr, listSelectors, type Selector } from './syntax.ts';
