// Runs dod up behind a real PgBouncer in transaction mode, and on a Postgres whose certificate is from a private CA.
import { execFileSync, spawn } from 'node:child_process';
import { chmodSync, chownSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findFreePort, startTestPostgres } from '@dod/servers/testing';
import { auditLog, insertRows } from '@dod/store';
import { afterEach, beforeEach, expect, it } from '@jest/globals';
import { drizzle } from 'drizzle-orm/node-postgres';
import pg from 'pg';
import { eventually, runDod, startDod } from '../harness/index.ts';
import { createApiClient } from '../harness/system.ts';

const isRoot = process.getuid?.() === 0;
const cleanUps = [];
let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'dod-postgres-'));
  chmodSync(folder, 0o755);
  cleanUps.push(() => rmSync(folder, { recursive: true, force: true }));
});
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

const migrate = (url) => runDod(['migrate'], { env: { DATABASE_URL: url } });

it('migrates, and takes alerts to incidents, through PgBouncer', async () => {
  const postgres = await startTestPostgres();
  cleanUps.push(postgres.remove);
  const url = new URL(postgres.url);
  const port = await findFreePort();
  writeFileSync(join(folder, 'users'), `"${url.username}" "${url.password}"\n`);
  const settings = `[databases]
* = host=127.0.0.1 port=${url.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = ${folder}/users
pool_mode = transaction
default_pool_size = 10
`;
  writeFileSync(join(folder, 'pgbouncer.ini'), settings);
  const bouncer = spawn('pgbouncer', [...(isRoot ? ['-u', 'nobody'] : []), join(folder, 'pgbouncer.ini')], {
    stdio: 'ignore',
    env: { PATH: `${process.env.PATH}:/usr/sbin` },
  });
  cleanUps.push(() => bouncer.kill());
  url.port = String(port);

  await eventually(async () => expect(await migrate(url.href)).toMatchObject({ code: 0 }));
  expect(await Promise.all([migrate(url.href), migrate(url.href)])).toMatchObject([{ code: 0 }, { code: 0 }]);
  const token = 'token-0123456789abcdef';
  const env = { DATABASE_URL: url.href, DOD_ADMIN_TOKEN: token };
  const dod = await startDod(['up', '--data-dir', join(folder, 'data')], { env });
  cleanUps.push(() => dod.stop());
  const api = createApiClient(dod.url);
  const alerts = Array.from({ length: 50 }, (_, n) => ({
    status: 'firing',
    labels: { alertname: 'DiskFull', host: `db-${n}` },
  }));
  expect(await api('POST', '/webhook/alertmanager', { alerts }, token)).toMatchObject({ status: 202 });
  await eventually(async () => {
    const { body } = await api('GET', '/api/v1/incidents?state=DOD_NOTIFIED', undefined, token);
    expect(body.total).toBe(50);
  }, 30_000);

  // A batch that Postgres refuses while it is still being sent leaves the connection fit for the next.
  const client = new pg.Client(url.href);
  await client.connect();
  cleanUps.push(() => client.end());
  const db = drizzle({ client, casing: 'snake_case' });
  const entry = { at: new Date(), actor: 'x'.repeat(1000), action: 'test.run', result: 'ok', details: {} };
  for (const size of [0, 500, 5000]) {
    const refused = [{ ...entry, actor: null }, ...Array(size).fill(entry)];
    await expect(insertRows(db, auditLog, refused)).rejects.toMatchObject({ cause: { code: '23502' } });
    await insertRows(db, auditLog, [entry]);
  }
  expect((await client.query("select from audit_log where action = 'test.run'")).rowCount).toBe(3);
});

it('reads sslmode as psql does', async () => {
  const [key, certificate] = [join(folder, 'key.pem'), join(folder, 'certificate.pem')];
  const subject = ['-subj', '/CN=localhost', '-addext', 'subjectAltName=DNS:localhost'];
  const request = ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', certificate];
  execFileSync('openssl', [...request, ...subject], { stdio: 'ignore' });
  if (isRoot) {
    // Postgres runs as another account, and reads only a key of its own.
    const probe = await startTestPostgres();
    const { uid, gid } = statSync(probe.folder);
    await probe.remove();
    chownSync(key, uid, gid);
  }
  const postgres = await startTestPostgres({ ssl: 'on', ssl_key_file: key, ssl_cert_file: certificate });
  cleanUps.push(postgres.remove);
  const connect = async (host, query) =>
    (await migrate(`${postgres.url.split('?')[0].replace('127.0.0.1', host)}?${query}`)).code;

  expect(await connect('127.0.0.1', 'sslmode=require')).toBe(0);
  expect(await connect('127.0.0.1', `sslmode=verify-ca&sslrootcert=${certificate}`)).toBe(0);
  expect(await connect('localhost', `sslmode=verify-full&sslrootcert=${certificate}`)).toBe(0);
  expect(await connect('localhost', 'sslmode=verify-full')).toBe(1);
});
