import { type SQL, sql } from 'drizzle-orm';
import type { PgColumn } from 'drizzle-orm/pg-core';
import type { Db } from './transaction.ts';

type Values = Record<string, unknown>;

export interface PreparableQuery<T> {
  prepare(name: string): { execute(values: Values): Promise<T> };
}

/** `values` fill the statement's placeholders. */
export type PreparedQuery<T> = (db: Db, values: Values) => Promise<T>;

/**
 * Builds a statement once for each connection: drizzle takes longer to spell out a wide table than Postgres takes to
 * read a few of its rows. It stays unnamed, so Postgres plans it for the values given, and a pooler may stand between.
 */
export function prepareQuery<T>(build: (db: Db) => PreparableQuery<T>): PreparedQuery<T> {
  const statements = new WeakMap<Db, ReturnType<PreparableQuery<T>['prepare']>>();
  return (db, values) => {
    const statement = statements.get(db) ?? build(db).prepare('');
    statements.set(db, statement);
    return statement.execute(values);
  };
}

/** `anyOf`, for a list that is given by name when the statement runs. */
export function equalsAnyPlaceholderSql(column: PgColumn, name: string): SQL {
  return sql`${column} = any(${sql.placeholder(name)})`;
}
