import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { startDod } from '../harness/up.ts';

const TOKEN = 'benchmark-token-0123456789';

export async function until(check: () => unknown, pauseMs = 20) {
  for (const deadline = Date.now() + 180_000; !(await check()); await sleep(pauseMs)) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${check.toString()}`);
  }
}

/** The built `dod up`, on a new data folder, with its default durability. */
export async function startTarget(config: object, env: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'dod-bench-'));
  const [file, data] = [join(folder, 'dod.yaml'), join(folder, 'data')];
  writeFileSync(file, JSON.stringify(config));
  const dod = await startDod(['up', '--data-dir', data, '--config', file], {
    env: { ...env, DOD_INGEST_TOKEN: TOKEN },
  });
  const { url, databaseUrl, adminToken } = JSON.parse(readFileSync(join(data, 'running.json'), 'utf8'));
  const database = new pg.Client(databaseUrl);
  await database.connect();
  const agent = new Agent({ keepAlive: true });

  const post = (body: string) =>
    new Promise<void>((resolve, reject) => {
      request(
        `${url}/webhook/alertmanager`,
        { method: 'POST', agent, headers: { authorization: `Bearer ${TOKEN}` } },
        (response) => {
          response
            .resume()
            .on('end', () =>
              response.statusCode === 202 ? resolve() : reject(new Error(`HTTP ${response.statusCode}`)),
            );
        },
      )
        .on('error', reject)
        .end(body);
    });

  const get = (path: string) => fetch(`${url}/api/v1${path}`, { headers: { authorization: `Bearer ${adminToken}` } });

  return {
    url: url as string,
    pid: dod.child.pid!,
    post,
    async postAll(bodies: string[], connections: number) {
      const queue = bodies.values();
      await Promise.all(
        Array.from({ length: connections }, async () => {
          for (const body of queue) await post(body);
        }),
      );
    },
    /** The one number that a query gives. */
    number: async (query: string) => Number(Object.values((await database.query(query)).rows[0])[0]),
    run: (statements: string) => database.query(statements),
    get,
    api: async (path: string): Promise<any> => (await get(path)).json(),
    async stop() {
      agent.destroy();
      await database.end();
      await dod.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
