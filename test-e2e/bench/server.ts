import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { startDod } from '../harness/dod-server.ts';
import { encodePostRequest, sendRequests } from './load-generator.ts';

export const TOKEN = 'benchmark-token-0123456789';

export async function pollUntil(check: () => unknown, pauseMs = 20) {
  for (const deadline = Date.now() + 180_000; !(await check()); await sleep(pauseMs)) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${check.toString()}`);
  }
}

async function launch(file: string, data: string, env: Record<string, string>) {
  const spawned = Date.now();
  const dod = await startDod(['up', '--data-dir', data, '--config', file], {
    env: { ...env, DOD_INGEST_TOKEN: TOKEN },
  });
  const ready = dod.output.stderr.split('\n').find((line) => line.includes('"msg":"ready"'));
  const { databaseUrl, natsUrl, adminToken } = JSON.parse(readFileSync(join(data, 'running.json'), 'utf8'));
  const database = new pg.Client(databaseUrl);
  await database.connect();
  return {
    url: dod.url,
    pid: dod.child.pid!,
    startMs: Date.parse(JSON.parse(ready!).time) - spawned,
    access: { databaseUrl, natsUrl, adminToken },
    database,
    async stop() {
      await database.end();
      await dod.stop();
    },
  };
}

/** A webhook, ready to be sent. */
export const encodeWebhookRequest = (body: string) =>
  encodePostRequest('/webhook/alertmanager', body, { authorization: `Bearer ${TOKEN}` });

export type BenchServer = Awaited<ReturnType<typeof startBenchServer>>;

/** The built `dod up`, on a new data folder, with its default durability. */
export async function startBenchServer(config: object, env: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'dod-bench-'));
  const [file, data] = [join(folder, 'dod.yaml'), join(folder, 'data')];
  writeFileSync(file, JSON.stringify(config));
  let up = await launch(file, data, env);
  const get = (path: string) =>
    fetch(`${up.url}/api/v1${path}`, { headers: { authorization: `Bearer ${up.access.adminToken}` } });

  return {
    get url() {
      return up.url;
    },
    get pid() {
      return up.pid;
    },
    get access() {
      return up.access;
    },
    folder,
    post: (body: string) => sendRequests(up.url, [encodeWebhookRequest(body)], 1),
    /** The one number that a query gives. */
    number: async (query: string) => Number(Object.values((await up.database.query(query)).rows[0])[0]),
    run: (statements: string) => up.database.query(statements),
    /** Runs a file of this folder, in which `:count` stands for a number. */
    async seed(name: string, count: number) {
      const statements = readFileSync(new URL(`../bench/${name}`, import.meta.url), 'utf8');
      await up.database.query(statements.replaceAll(/(?<!:):count\b/g, String(count)));
      // As autovacuum would have, over the months in which these rows arrived.
      await up.database.query('vacuum analyze');
    },
    get,
    api: async (path: string): Promise<any> => (await get(path)).json(),
    /** Starts it again on the same data, and gives the milliseconds from spawning it until it was ready. */
    async restart(newConfig = config) {
      await up.stop();
      writeFileSync(file, JSON.stringify(newConfig));
      up = await launch(file, data, env);
      return up.startMs;
    },
    async stop() {
      await up.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
