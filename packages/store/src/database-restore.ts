import { sql } from 'drizzle-orm';
import { withDatabaseConnection } from './migrate.ts';
import { auditLog } from './schema/index.ts';
import { readSetting, writeSetting } from './settings.ts';
import type { Db } from './transaction.ts';

export function readPostgresVersionAndEmptiness(url: string): Promise<{ major: number; isEmpty: boolean }> {
  return withDatabaseConnection(url, async (db) => {
    const { rows } = await db.execute(
      sql`select current_setting('server_version_num')::int / 10000 as major, to_regclass('public.migrations') as found`,
    );
    return { major: Number(rows[0]?.major), isEmpty: !rows[0]?.found };
  });
}

/** A backup knows nothing of what was done after it, so earlier approvals lapse and unattended changes are paused. */
export function markDatabaseRestored(url: string, at: Date): Promise<void> {
  const [by, reason] = ['dod-agent', 'The database was restored from a backup.'];
  return withDatabaseConnection(url, (db) =>
    db.transaction(async (tx) => {
      // A backup holds no grants, and by default any role may call a function.
      const { rows } = await tx.execute<{ name: string }>(sql`select oid::regprocedure as name from pg_proc
        where prosecdef and pronamespace = 'public'::regnamespace and pg_has_role(proowner, 'usage')`);
      for (const { name } of rows) await tx.execute(sql.raw(`revoke execute on function ${name} from public`));
      await writeSetting(tx, 'restoredAt', at.getTime());
      await writeSetting(tx, 'pause', { paused: true, by, at: at.toISOString(), reason });
      await tx.insert(auditLog).values({ at, actor: by, action: 'database.restore', result: 'ok', details: {} });
    }),
  );
}

export async function approvalPredatesRestore(db: Db, approvedAtMs: number): Promise<boolean> {
  return approvedAtMs < ((await readSetting(db, 'restoredAt')) ?? 0);
}

/** The encrypted parameters of the procedure runs that are in progress or waiting, the oldest first. */
export function listEncryptedRunSecrets(url: string): Promise<{ runId: string; secrets: string }[]> {
  return withDatabaseConnection(url, async (db) => {
    const { rows } = await db.execute<{ runId: string; secrets: string }>(sql`
      select run_id as "runId", sealed_secrets as secrets from procedure_runs join runs on runs.id = run_id
      where sealed_secrets is not null and ended_at is null order by started_at, run_id`);
    return rows;
  });
}
