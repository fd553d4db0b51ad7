// Filters on names that people type.
import { type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import { nameSchema } from './schemas/common.ts';

export const partialNameSchema = nameSchema
  .optional()
  .describe('In any letter case: the whole name if there is such a one, and otherwise any part of a name');

/** A LIKE pattern for any text that contains this one. */
export const toSqlLikeContainsPattern = (text: string): string => `%${text.replace(/[\\%_]/g, '\\$&')}%`;

export function nameFilterSql(column: PgColumn, name: string | undefined): SQL | undefined {
  return name === undefined ? undefined : sql`lower(${column}) = lower(${name})`;
}

/** A whole name wins, so that `shop` can be chosen without `shop-eu`. */
export function partialNameFilterSql(column: PgColumn, typed: string | undefined): SQL | undefined {
  if (typed === undefined) return undefined;
  const isWhole = nameFilterSql(column, typed);
  return sql`case when exists (select from ${column.table} where ${isWhole}) then ${isWhole}
    else ${column} ilike ${toSqlLikeContainsPattern(typed)} end`;
}
