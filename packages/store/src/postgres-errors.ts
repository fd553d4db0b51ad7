import { errorMessage, Outage } from '@dod/runtime';
import { DrizzleQueryError } from 'drizzle-orm';
import pg from 'pg';

/** Connection trouble, exhausted resources, shutdown, a failing disk, a read-only replica, an idle or lock time-out. */
const TRANSIENT = /^(?:08|53|57|58|25006|25P03|55P03|28|3D000)/;
const CONFLICT = /^(?:40001|40P01)$/;

/** Drizzle's own error repeats the query with all of its parameters, which belong in no log. */
function unwrap(error: unknown): unknown {
  return error instanceof DrizzleQueryError ? error.cause : error;
}

export function isConflict(error: unknown): boolean {
  const cause = unwrap(error);
  return cause instanceof pg.DatabaseError && CONFLICT.test(cause.code ?? '');
}

/** Postgres being unavailable becomes an `Outage`. An error in the query, or in the caller's code, stays what it is. */
export function toOutageIfUnavailable(error: unknown): unknown {
  const cause = unwrap(error);
  const away =
    cause instanceof pg.DatabaseError
      ? TRANSIENT.test(cause.code ?? '') || isConflict(cause)
      : error instanceof DrizzleQueryError;
  return away ? createPostgresOutage(cause) : cause;
}

export function createPostgresOutage(cause: unknown): Outage {
  return new Outage(`Postgres is not available: ${errorMessage(cause)}`, { cause });
}
