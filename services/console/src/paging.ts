// Keyset paging, newest first. A cursor names the last row seen, so rows that arrive meanwhile shift nothing.
import { Refusal } from '@dod/runtime';
import type { Db } from '@dod/store';
import { and, desc, eq, getTableColumns, inArray, type SQL, type SQLWrapper, sql } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import * as z from 'zod';

export const MAX_LIMIT = 500;
const NOT_A_LIMIT = `expected a whole number from 1 to ${MAX_LIMIT}`;

export const paging = z.object({
  after: z.string().max(300).optional().describe('The `next` of the previous page'),
  limit: z.coerce.number(NOT_A_LIMIT).int(NOT_A_LIMIT).min(1, NOT_A_LIMIT).max(MAX_LIMIT, NOT_A_LIMIT).default(50),
});
type Paging = z.infer<typeof paging>;

export interface Page<Item> {
  items: Item[];
  total: number;
  next: string | null;
}

export function pageOf<Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> {
  return z.object({
    items: z.array(item),
    total: z.int().describe('Over all pages'),
    next: z.string().nullable().describe('Pass it as `after`. Null on the last page'),
  });
}

interface Order {
  keys: SQLWrapper[];
  cursor: SQL<string>;
  past(cursor: string): SQL;
}

function partsOf(cursor: string, pattern: RegExp): string[] {
  const parts = pattern.exec(cursor);
  if (!parts) throw new Refusal('invalid', 'The request is not valid. after: expected the `next` of the previous page');
  return parts;
}

export function numberIn(cursor: string): number {
  return Number(partsOf(cursor, /^-?\d{1,15}$/)[0]);
}

export function byNumber(key: SQLWrapper): Order {
  return { keys: [key], cursor: sql`(${key})::text`, past: (cursor) => sql`${key} < ${numberIn(cursor)}` };
}

export function byTime(time: PgColumn, id: PgColumn): Order {
  return {
    keys: [time, id],
    cursor: sql`(extract(epoch from ${time}) * 1000)::bigint || '.' || ${id}`,
    past(cursor) {
      const [, milliseconds, last] = partsOf(cursor, /^(\d{1,14})\.(.+)$/);
      return sql`(${time}, ${id}) < (${new Date(Number(milliseconds))}, ${last})`;
    },
  };
}

/** A condition for an optional filter, of one value or several. */
export function matching(column: PgColumn, wanted: string | string[] | undefined): SQL | undefined {
  if (wanted === undefined) return undefined;
  return Array.isArray(wanted) ? inArray(column, wanted) : eq(column, wanted);
}

/** The columns of a table that a shape names. The others stay in the database. */
export function shown<Table extends PgTable, Shape extends z.ZodRawShape>(
  table: Table,
  { shape }: z.ZodObject<Shape>,
): Pick<Table['_']['columns'], keyof Shape & keyof Table['_']['columns']> {
  const columns = Object.entries(getTableColumns(table)).filter(([name]) => name in shape);
  return Object.fromEntries(columns) as ReturnType<typeof shown<Table, Shape>>;
}

interface Listing<Table, Shape extends z.ZodRawShape> {
  table: Table;
  shape: z.ZodObject<Shape>;
  where: (SQL | undefined)[];
  order: Order;
  /** Where it is known without counting the rows. */
  total?: number | undefined;
}
type Row<Table extends PgTable, Shape> = Pick<Table['$inferSelect'], keyof Shape & keyof Table['$inferSelect']>;

/** Up to one row more than a page holds, which tells whether another page follows. */
interface Slice<Item> {
  rows: { item: Item; cursor: string }[];
  total: number;
}

export async function readSlice<Table extends PgTable, Shape extends z.ZodRawShape>(
  db: Db,
  { table, shape, where, order, total: known }: Listing<Table, Shape>,
  { after, limit }: Paging,
): Promise<Slice<Row<Table, Shape>>> {
  const rows = await db
    .select({
      item: shown<PgTable, Shape>(table, shape) as Record<string, PgColumn>,
      cursor: order.cursor.as('cursor'),
    })
    .from(table as PgTable)
    .where(and(...where, after === undefined ? undefined : order.past(after)))
    .orderBy(...order.keys.map((key) => desc(key)))
    .limit(limit + 1);
  const total =
    after === undefined && rows.length <= limit ? rows.length : (known ?? (await db.$count(table, and(...where))));
  return { rows: rows as Slice<Row<Table, Shape>>['rows'], total };
}

export function toPage<Item>(slices: Slice<Item>[], limit: number): Page<Item> {
  const rows = slices.flatMap((slice) => slice.rows);
  return {
    items: rows.slice(0, limit).map(({ item }) => item),
    total: slices.reduce((sum, { total }) => sum + total, 0),
    next: (rows.length > limit && rows[limit - 1]?.cursor) || null,
  };
}

export async function readPage<Table extends PgTable, Shape extends z.ZodRawShape>(
  db: Db,
  listing: Listing<Table, Shape>,
  wanted: Paging,
): Promise<Page<Row<Table, Shape>>> {
  return toPage([await readSlice(db, listing, wanted)], wanted.limit);
}
