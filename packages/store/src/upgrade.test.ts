import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTestDatabase, MIGRATIONS_FOLDER } from '@dod/servers/testing';
import { expect, it } from '@jest/globals';
import { getTableName, is, sql } from 'drizzle-orm';
import { PgTable } from 'drizzle-orm/pg-core';
import { migrate, withDatabaseConnection } from './migrate.ts';
import * as schema from './schema/index.ts';

/** Rows as version 0.1.0 wrote them, which 0.2.0 did too. They never change. */
const ROWS = `
    insert into incidents (id, number, created_at, title, cluster, namespace, group_key, labels, alert_count, firing_count,
      silenced_count, state, version, state_since, severity, summary, round, outdated, by_model, consent_asked,
      write_started, reminded, expired, signal_lost, refires, flapping, told_at)
    select 'INC-' || n, n, now(), 'KubePodCrashLooping on shop/cart', '', 'shop', 'cart' || n, '{"pod": "cart-0"}', 1, 1,
      0, 'DOD_NOTIFIED', 3, now(), 'warning', false, 1, false, false, false, false, false, false, false, 0, false, now()
    from generate_series(1, 2) n;
    insert into alerts (key, source, cluster, fingerprint, name, status, severity, labels, annotations, url, starts_at,
      group_key, incident_id, fired_seen, resolved_by_expiry)
    values ('alertmanager//a1', 'alertmanager', '', 'a1', 'KubePodCrashLooping', 'firing', 'warning', '{"pod": "cart-0"}',
      '{"summary": "购物车"}', '', now(), 'cart1', 'INC-1', 1798761600000.5, false);
    insert into silences (id, matchers, incident_id, group_key, starts_at, ends_at, comment, created_by, created_at)
    values ('silence-1', '[]', 'INC-1', 'cart1', now(), now() + interval '1 day', '', 'admin', now());
    insert into diagnoses (incident_id, created_at, report) values
      ('INC-1', now(), '{"findings": [{"cause": "app-error", "rootCause": "It exits."}]}'),
      ('INC-1', now(), '{"findings": [{"cause": "oom-killed", "rootCause": "It needs over 64Mi."}]}'),
      ('INC-2', now(), '{"findings": []}');
    insert into history (incident_id, version, at, event, from_state, to_state, reason, actor)
    values ('INC-1', 3, now(), 'escalate', 'ANALYZING', 'DOD_NOTIFIED', 'No safe fix is known.', 'dod-agent');
    insert into notifications (incident_id, version, created_at, kind, event, reason, state, severity)
    values ('INC-1', 3, now(), 'page', 'escalate', 'No safe fix is known.', 'DOD_NOTIFIED', 'warning');
    insert into plans (id, incident_id, created_at, kind, cluster, actions, previews, hash, status)
    values ('plan-1', 'INC-1', now(), 'fix', '', '[{"type": "restart"}]', '[]', 'ab12', 'approved');
    insert into approvals (plan_id, incident_id, created_at, approver, role, unattended, plan_hash, targets)
    values ('plan-1', 'INC-1', now(), 'admin', 'admin', false, 'ab12', '[]');
    insert into runs (id, plan_id, incident_id, status, started_at) values ('run-1', 'plan-1', 'INC-1', 'failed', now());
    insert into feedback (incident_id, created_at, author, verdict, actual_resolution)
    values ('INC-1', now(), 'admin', 'helpful', '调高了内存上限');
    insert into tokens (id, name, role, hash, created_by, created_at) values ('token-1', 'admin', 'viewer', 'cd34', 'admin', now());
    insert into audit_log (at, actor, action, result, details) values (now(), 'admin', 'api.call', 'refused', '{}')`;

/** Each released version, and how many migrations it had. */
const RELEASES = [
  ['0.1.0', 7],
  ['0.2.0', 8],
];

async function migrateAsReleased(url, migrations) {
  const folder = await mkdtemp(join(tmpdir(), 'dod-test-'));
  await cp(MIGRATIONS_FOLDER, folder, { recursive: true });
  const file = join(folder, 'meta/_journal.json');
  const journal = JSON.parse(await readFile(file, 'utf8'));
  await writeFile(file, JSON.stringify({ ...journal, entries: journal.entries.slice(0, migrations) }));
  await migrate(url, folder).finally(() => rm(folder, { recursive: true }));
}

it.each(RELEASES)('keeps every row of version %s, and finds its incidents by cause', async (_version, migrations) => {
  const { url, remove } = await createTestDatabase();
  const rowsOf = async (query) => (await withDatabaseConnection(url, (db) => db.execute(sql.raw(query)))).rows;
  try {
    await migrateAsReleased(url, migrations);
    await rowsOf(ROWS);
    const tables = await rowsOf(
      "select tablename as name from pg_tables where schemaname = 'public' and tablename not like '%migrations'",
    );
    const everything = async () => {
      const rows = {};
      for (const { name } of tables) rows[name] = await rowsOf(`select * from ${String(name)} order by 1`);
      return rows;
    };
    const before = await everything();
    expect(Object.values(before).flat().length).toBeGreaterThanOrEqual(18);

    expect(await migrate(url, MIGRATIONS_FOLDER)).toBeGreaterThan(0);
    expect(await everything()).toMatchObject(before);
    // Today's code can read each row, with the columns that were added since.
    for (const table of Object.values(schema).filter((one) => is(one, PgTable) && getTableName(one) in before))
      expect(await withDatabaseConnection(url, (db) => db.select().from(table))).toHaveLength(
        before[getTableName(table)].length,
      );
    expect(await rowsOf('select alert_kinds from silences')).toEqual([
      { alert_kinds: [{ name: 'KubePodCrashLooping', severity: 'warning' }] },
    ]);
    expect(await rowsOf('select cause from incident_words order by number')).toEqual([
      { cause: 'oom-killed it needs over 64mi.' },
      { cause: '' },
    ]);
  } finally {
    await remove();
  }
});
