// Many rows in one statement. Drizzle's own insert binds every value, which caps a batch at 65,535
// values and spends more time building the statement than Postgres spends running it.
import { getTableColumns, getTableName, type SQL, sql } from 'drizzle-orm';
import { toSnakeCase } from 'drizzle-orm/casing';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { copyRowsIntoTable, formatCopyField } from './copy-from-stdin.ts';
import type { Db, DbConnection } from './transaction.ts';

interface Field {
  key: string;
  name: string;
  type: string;
  column: PgColumn;
}

/** COPY costs one more round trip than an insert, which only a large batch repays. */
const MIN_COPIED_ROWS = 500;

const tables = new Map<PgTable, Map<string, Field>>();

function getFields(table: PgTable, keys: string[]): Field[] {
  const fields =
    tables.get(table) ??
    new Map(
      Object.entries<PgColumn>(getTableColumns(table)).map(([key, column]) => [
        key,
        { key, name: column.keyAsName ? toSnakeCase(key) : column.name, type: column.getSQLType(), column },
      ]),
    );
  tables.set(table, fields);
  return keys.flatMap((key) => fields.get(key) ?? []);
}

function list(fields: Field[], format: (field: Field) => string): SQL {
  return sql.raw(fields.map(format).join(', '));
}

function records(fields: Field[], rows: object[]): SQL {
  return sql`json_to_recordset(${JSON.stringify(rows)}::json) as given(${list(fields, ({ key, type }) => `"${key}" ${type}`)})`;
}

/** Most columns repeat the value of the row before, and then its text is used again. */
function createRowFormatter(fields: Field[]): (row: Record<string, unknown>) => string {
  const values: unknown[] = [];
  const texts: string[] = [];
  return (row) => {
    fields.forEach(({ key, column }, index) => {
      const value = row[key] ?? null;
      const comparable = value instanceof Date ? value.getTime() : value;
      if (comparable === values[index]) return;
      values[index] = comparable;
      texts[index] = formatCopyField(
        value === null ? null : (column.mapToDriverValue(value) as string | number | boolean),
      );
    });
    return `${texts.join('\t')}\n`;
  };
}

/** Like `inArray`, with the values as one parameter. */
export function equalsAnySql(column: PgColumn, values: (string | number)[]): SQL {
  return sql`${column} = any(${sql.param(values)})`;
}

function insertFromArraysSql(table: PgTable, fields: Field[], rows: Record<string, unknown>[]): SQL {
  const arrays = fields.map(({ key, column }) => {
    const values = rows.map((row) => ((row[key] ?? null) === null ? null : column.mapToDriverValue(row[key])));
    return sql`${sql.param(values)}::text[]`;
  });
  const names = list(fields, ({ name }) => `"${name}"`);
  return sql`insert into ${table} (${names}) overriding system value
    select ${list(fields, ({ name, type }) => `"${name}"::${type}`)}
    from unnest(${sql.join(arrays, sql`, `)}) given(${names})`;
}

/** Every row must have the keys of the first. */
export async function insertRows<T extends PgTable>(
  db: DbConnection,
  table: T,
  rows: T['$inferInsert'][],
): Promise<void> {
  if (!rows[0]) return;
  const fields = getFields(table, Object.keys(rows[0]));
  if (rows.length < MIN_COPIED_ROWS) {
    await db.execute(insertFromArraysSql(table, fields, rows));
    return;
  }
  const statement = `copy "${getTableName(table)}" (${fields.map(({ name }) => `"${name}"`).join(', ')}) from stdin`;
  await copyRowsIntoTable(db.$client, statement, rows, createRowFormatter(fields));
}

/** Finds each row by `key`, and sets the other fields that the first row has. */
export async function updateRows<T extends PgTable, K extends keyof T['$inferSelect'] & string>(
  db: Db,
  table: T,
  key: K,
  rows: (Partial<T['$inferSelect']> & Pick<T['$inferSelect'], K>)[],
): Promise<void> {
  if (!rows[0]) return;
  const fields = getFields(table, Object.keys(rows[0]));
  const values = list(
    fields.filter((field) => field.key !== key),
    (field) => `"${field.name}" = given."${field.key}"`,
  );
  const column = list(getFields(table, [key]), (field) => `stored."${field.name}"`);
  // The list of keys keeps the planner on the index, whatever it guesses about the size of the batch.
  const keys = sql.param(rows.map((row) => row[key]));
  await db.execute(
    sql`update ${table} stored set ${values} from ${records(fields, rows)}
        where ${column} = given.${sql.identifier(key)} and ${column} = any(${keys})`,
  );
}
