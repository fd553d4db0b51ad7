import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTestDatabase, MIGRATIONS_FOLDER } from '@dod/servers/testing';
import { expect, it } from '@jest/globals';
import { sql } from 'drizzle-orm';
import { migrate, withConnection } from './migrate.ts';

/** Rows as version 0.1.0 wrote them, after its seven migrations. They never change. */
const RELEASED = {
  migrations: 7,
  rows: `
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
      ('INC-2', now(), '{"findings": []}')`,
};

async function migrateAsReleased(url) {
  const folder = await mkdtemp(join(tmpdir(), 'dod-test-'));
  await cp(MIGRATIONS_FOLDER, folder, { recursive: true });
  const file = join(folder, 'meta/_journal.json');
  const journal = JSON.parse(await readFile(file, 'utf8'));
  await writeFile(file, JSON.stringify({ ...journal, entries: journal.entries.slice(0, RELEASED.migrations) }));
  await migrate(url, folder).finally(() => rm(folder, { recursive: true }));
}

it('keeps every row of version 0.1.0, and finds its incidents by their latest cause', async () => {
  const { url, remove } = await createTestDatabase();
  const rowsOf = async (query) => (await withConnection(url, (db) => db.execute(sql.raw(query)))).rows;
  const tables = ['incidents', 'alerts', 'diagnoses', 'incident_words', 'alert_counts'];
  const everything = () => Promise.all(tables.map((table) => rowsOf(`select * from ${table} order by 1`)));
  try {
    await migrateAsReleased(url);
    await rowsOf(RELEASED.rows);
    const before = await everything();
    expect(before.map((rows) => rows.length)).toEqual([2, 1, 3, 2, 1]);

    expect(await migrate(url, MIGRATIONS_FOLDER)).toBeGreaterThan(0);
    expect(await everything()).toMatchObject(before);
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
