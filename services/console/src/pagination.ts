// Keyset paging, newest first. A cursor names the last row seen, so rows that arrive meanwhile shift nothing.

import { defineSchemaMessage, Refusal, text } from '@dod/runtime';
import { type Db, type Store } from '@dod/store';
import { and, desc, eq, getTableColumns, inArray, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import * as z from 'zod';
import { refusalMessages } from './messages.ts';

export const MAX_PAGE_SIZE = 500;
const NOT_A_LIMIT = defineSchemaMessage(
  text(`expected a whole number from 1 to ${MAX_PAGE_SIZE}`, `应为 1 到 ${MAX_PAGE_SIZE} 的整数`),
);

export const paginationQuerySchema = z.object({
  after: z.string().max(300).optional().describe('The `next` of the previous page'),
  limit: z.coerce.number(NOT_A_LIMIT).int(NOT_A_LIMIT).min(1, NOT_A_LIMIT).max(MAX_PAGE_SIZE, NOT_A_LIMIT).default(50),
});
type Paging = z.infer<typeof paginationQuerySchema>;

export interface Page<Item> {
  items: Item[];
  total: number;
  next: string | null;
}

export function createPageSchema<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({
    items: z.array(item),
    total: z.int().describe('Over all pages'),
    next: z.string().nullable().describe('Pass it as `after`. Null on the last page'),
  });
}

interface Order {
  keys: SQLWrapper[];
  cursor: SQL<string>;
  after(cursor: string): SQL;
}

function parseCursor(cursor: string, pattern: RegExp): string[] {
  const parts = pattern.exec(cursor);
  if (!parts) throw new Refusal('invalid', refusalMessages.invalidCursor);
  return parts;
}

export function parseNumericCursor(cursor: string): number {
  return Number(parseCursor(cursor, /^-?\d{1,15}$/)[0]);
}

export function orderByNumber(key: SQLWrapper): Order {
  return { keys: [key], cursor: sql`(${key})::text`, after: (cursor) => sql`${key} < ${parseNumericCursor(cursor)}` };
}

export function orderByTime(time: PgColumn, id: PgColumn): Order {
  return {
    keys: [time, id],
    cursor: sql`(extract(epoch from ${time}) * 1000)::bigint || '.' || ${id}`,
    after(cursor) {
      const [, milliseconds, last] = parseCursor(cursor, /^(\d{1,14})\.(.+)$/);
      return sql`(${time}, ${id}) < (${new Date(Number(milliseconds))}, ${last})`;
    },
  };
}

/** A condition for an optional filter, of one value or several. */
export function optionalFilterSql(column: PgColumn, requested: string | string[] | undefined): SQL | undefined {
  if (requested === undefined) return undefined;
  return Array.isArray(requested) ? inArray(column, requested) : eq(column, requested);
}

/** One optional filter for each of `names`, on the column of the same name. */
export function columnFiltersSql<Name extends string>(
  table: Record<NoInfer<Name>, PgColumn>,
  query: Partial<Record<NoInfer<Name>, string | string[]>>,
  names: Name[],
): (SQL | undefined)[] {
  return names.map((name) => optionalFilterSql(table[name], query[name]));
}

/** Picks the columns of a table that a schema names, so that no others are selected. */
export function pickColumns<Table extends PgTable, Shape extends z.ZodRawShape>(
  table: Table,
  { shape }: z.ZodObject<Shape>,
): Pick<Table['_']['columns'], keyof Shape & keyof Table['_']['columns']> {
  const columns = Object.entries(getTableColumns(table)).filter(([name]) => name in shape);
  return Object.fromEntries(columns) as ReturnType<typeof pickColumns<Table, Shape>>;
}

interface Listing<Table, Shape extends z.ZodRawShape> {
  table: Table;
  shape: z.ZodObject<Shape>;
  where?: (SQL | undefined)[];
  order: Order;
  /** The total, if it is already known. Otherwise the rows are counted. */
  total?: number | undefined;
}
type Row<Table extends PgTable, Shape> = Pick<Table['$inferSelect'], keyof Shape & keyof Table['$inferSelect']>;

/** Up to one row more than a page holds, which tells whether another page follows. */
interface Slice<Item> {
  rows: { item: Item; cursor: string }[];
  total: number;
}

export async function readPageSlice<Table extends PgTable, Shape extends z.ZodRawShape>(
  db: Db,
  { table, shape, where = [], order, total: known }: Listing<Table, Shape>,
  { after, limit }: Paging,
): Promise<Slice<Row<Table, Shape>>> {
  const rows = await db
    .select({
      item: pickColumns<PgTable, Shape>(table, shape) as Record<string, PgColumn>,
      cursor: order.cursor.as('cursor'),
    })
    .from(table as PgTable)
    .where(and(...where, after === undefined ? undefined : order.after(after)))
    .orderBy(...order.keys.map((key) => desc(key)))
    .limit(limit + 1);
  const total =
    after === undefined && rows.length <= limit ? rows.length : (known ?? (await db.$count(table, and(...where))));
  return { rows: rows as Slice<Row<Table, Shape>>['rows'], total };
}

export function mergePageSlices<Item>(slices: Slice<Item>[], limit: number): Page<Item> {
  const rows = slices.flatMap((slice) => slice.rows);
  return {
    items: rows.slice(0, limit).map(({ item }) => item),
    total: slices.reduce((sum, { total }) => sum + total, 0),
    next: (rows.length > limit && rows[limit - 1]?.cursor) || null,
  };
}

export async function readPage<Table extends PgTable, Shape extends z.ZodRawShape>(
  store: Store,
  listing: Listing<Table, Shape>,
  requested: Paging,
): Promise<Page<Row<Table, Shape>>> {
  return mergePageSlices([await store.query((db) => readPageSlice(db, listing, requested))], requested.limit);
}
