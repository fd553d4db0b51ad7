// COPY FROM STDIN. It takes half the CPU of an insert from arrays: 19 µs against 35 for an alert, Node's share included.
import { finished } from 'node:stream/promises';
import { DrizzleQueryError } from 'drizzle-orm';
import type pg from 'pg';
import { from as copyFrom } from 'pg-copy-streams';

const SPECIAL = /[\\\t\n\r]/;
const ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };

/** A value, as drizzle would hand it to the driver, in COPY's text format. */
export function formatCopyField(value: string | number | boolean | null): string {
  if (typeof value !== 'string') return value === null ? '\\N' : String(value);
  return SPECIAL.test(value) ? value.replace(/[\\\t\n\r]/g, (special) => ESCAPES[special] ?? '') : value;
}

/** Postgres stores one chunk while the next is being written. */
const ROWS_PER_CHUNK = 200;

/**
 * The library throws outside any promise if it is written to after Postgres has refused a row, as `pipeline` would do.
 * So each chunk waits for the one before it, and an error ends the writing.
 */
export async function copyRowsIntoTable<T>(
  client: pg.ClientBase,
  statement: string,
  rows: T[],
  formatRow: (row: T) => string,
): Promise<void> {
  const stream = client.query(copyFrom(statement));
  const stored = finished(stream).catch((error: Error) => {
    throw new DrizzleQueryError(statement, [], error);
  });
  for (let start = 0; start < rows.length; start += ROWS_PER_CHUNK) {
    let chunk: string;
    try {
      chunk = rows
        .slice(start, start + ROWS_PER_CHUNK)
        .map(formatRow)
        .join('');
    } catch (error) {
      stream.destroy(new Error('a row could not be written'));
      await stored.catch(() => {});
      throw error;
    }
    await Promise.race([stored, new Promise((resolve) => stream.write(chunk, resolve))]);
  }
  stream.end();
  await stored;
}
