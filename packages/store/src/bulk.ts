// Many rows in one statement with one parameter. Drizzle's own insert binds every value, which caps a batch at 65,535
// values and spends more time building the statement than Postgres spends running it.
import { getTableColumns, type SQL, sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import type { Db } from './transaction.ts';

interface Field {
  key: string;
  column: string;
  type: string;
}

function fieldsOf(table: PgTable, keys: string[]): Field[] {
  const columns: Record<string, PgColumn> = getTableColumns(table);
  return keys.flatMap((key) => {
    const column = columns[key];
    return column
      ? [{ key, column: column.keyAsName ? toSnakeCase(key) : column.name, type: column.getSQLType() }]
      : [];
  });
}

function list(fields: Field[], format: (field: Field) => string): SQL {
  return sql.raw(fields.map(format).join(', '));
}

function records(fields: Field[], rows: object[]): SQL {
  return sql`json_to_recordset(${JSON.stringify(rows)}::json) as given(${list(fields, ({ key, type }) => `"${key}" ${type}`)})`;
}

/** Like `inArray`, with the values as one parameter. */
export function anyOf(column: PgColumn, values: (string | number)[]): SQL {
  return sql`${column} = any(${sql.param(values)})`;
}

/** Every row must have the keys of the first. */
export async function insertRows<T extends PgTable>(db: Db, table: T, rows: T['$inferInsert'][]): Promise<void> {
  if (!rows[0]) return;
  const fields = fieldsOf(table, Object.keys(rows[0]));
  const columns = list(fields, ({ column }) => `"${column}"`);
  await db.execute(sql`insert into ${table} (${columns}) select * from ${records(fields, rows)}`);
}

/** Finds each row by `key`, and sets the other fields that the first row has. */
export async function updateRows<T extends PgTable, K extends keyof T['$inferSelect'] & string>(
  db: Db,
  table: T,
  key: K,
  rows: (Partial<T['$inferSelect']> & Pick<T['$inferSelect'], K>)[],
): Promise<void> {
  if (!rows[0]) return;
  const fields = fieldsOf(table, Object.keys(rows[0]));
  const values = list(
    fields.filter((field) => field.key !== key),
    (field) => `"${field.column}" = given."${field.key}"`,
  );
  const column = list(fieldsOf(table, [key]), (field) => `stored."${field.column}"`);
  // The list of keys keeps the planner on the index, whatever it guesses about the size of the batch.
  const keys = sql.param(rows.map((row) => row[key]));
  await db.execute(
    sql`update ${table} stored set ${values} from ${records(fields, rows)}
        where ${column} = given.${sql.identifier(key)} and ${column} = any(${keys})`,
  );
}
