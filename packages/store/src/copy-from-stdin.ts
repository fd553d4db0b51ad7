// COPY FROM STDIN. It costs Postgres half of what an insert from JSON does: 19 µs against 35 for an alert.
import { DrizzleQueryError } from 'drizzle-orm';
import pg from 'pg';

interface CopyConnection extends pg.Connection {
  sendCopyFromChunk(chunk: Buffer): void;
  sendCopyFail(reason: string): void;
  endCopyFrom(): void;
}

const SPECIAL = /[\\\t\n\r]/;
const ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' };

/** A value, as drizzle would hand it to the driver, in COPY's text format. */
export function formatCopyField(value: string | number | boolean | null): string {
  if (typeof value !== 'string') return value === null ? '\\N' : String(value);
  return SPECIAL.test(value) ? value.replace(/[\\\t\n\r]/g, (special) => ESCAPES[special] ?? '') : value;
}

/** Postgres stores one chunk while the next is being written. */
const ROWS_PER_CHUNK = 200;

/** pg-copy-streams would do this too, but throws outside any promise if Postgres refuses a row while it is still sending. */
export function copyRowsIntoTable<T>(
  client: pg.ClientBase,
  statement: string,
  rows: T[],
  formatRow: (row: T) => string,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const query = new pg.Query(statement, (error) =>
      error ? reject(new DrizzleQueryError(statement, [], error)) : resolve(),
    );
    client.query(
      Object.assign(query, {
        // The rows follow at once, which saves a round trip. If the statement fails, Postgres ignores them.
        submit(connection: CopyConnection) {
          connection.stream.cork();
          connection.query(statement);
          try {
            for (let start = 0; start < rows.length; start += ROWS_PER_CHUNK) {
              if (start > 0) connection.stream.uncork();
              const lines = rows.slice(start, start + ROWS_PER_CHUNK).map(formatRow);
              connection.sendCopyFromChunk(Buffer.from(lines.join('')));
            }
            connection.endCopyFrom();
          } catch (error) {
            reject(error);
            connection.sendCopyFail('a row could not be written');
          }
          connection.stream.uncork();
        },
        handleCopyInResponse() {},
      }),
    );
  });
}
