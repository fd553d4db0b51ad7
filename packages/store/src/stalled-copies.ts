// Postgres ends a transaction whose client has fallen silent, but none of its time-outs fires while a COPY waits for
// rows. A replica that froze or was cut off at that moment would hold its locks for ever, so the others end its session.
import { SECOND_MS } from '@dod/runtime';
import { sql } from 'drizzle-orm';
import type { Db } from './transaction.ts';

const STALLED_MS = 15 * SECOND_MS;

/** Returns a job to run every few seconds. It can end only the sessions of its own Postgres role. */
export function createStalledCopySweep(getTimeMs = (): number => performance.now()): (db: Db) => Promise<void> {
  let firstSeen = new Map<string, number>();
  return async (db) => {
    const { rows } = await db.execute<{ pid: number; progress: string }>(sql`
      select pid, concat_ws(' ', pid, query_start, bytes_processed) as progress
      from pg_stat_progress_copy join pg_stat_activity session using (pid)
      where command = 'COPY FROM' and wait_event = 'ClientRead' and session.datname = current_database()
        and usename = current_user and application_name = current_setting('application_name')`);
    const now = getTimeMs();
    firstSeen = new Map(rows.map(({ progress }) => [progress, firstSeen.get(progress) ?? now]));
    for (const { pid, progress } of rows)
      if (now - (firstSeen.get(progress) ?? now) >= STALLED_MS)
        await db.execute(sql`select pg_terminate_backend(${pid})`);
  };
}
