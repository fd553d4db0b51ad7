export { listInvalidCheckQueries } from '../checks/invalid-queries.ts';
export { parsePromql } from './parse.ts';
export {
  listSelectors,
  type PromqlAggregation,
  type PromqlBinaryExpr,
  type PromqlExpr,
  type PromqlSelector,
} from './syntax-tree.ts';
