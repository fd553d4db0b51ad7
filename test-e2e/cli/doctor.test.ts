import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTestDatabase, startTestNats } from '@dod/servers/testing';
import { migrate } from '@dod/store';
import { afterAll, afterEach, beforeAll, describe, expect, it } from '@jest/globals';
import { runDod } from '../harness/index.ts';
import { startKubernetes } from '../stand-ins/kubernetes.ts';
import { startSeatalk } from '../stand-ins/seatalk.ts';
import { startSlack } from '../stand-ins/slack.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-operate-'));
const cleanUps: (() => unknown)[] = [];
let nats;
let database;
let env;

beforeAll(async () => {
  [nats, database] = await Promise.all([startTestNats(), createTestDatabase(migrate)]);
  env = { NATS_URL: nats.url, DATABASE_URL: database.url };
});
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0)) await cleanUp();
});
afterAll(async () => {
  await Promise.all([nats.remove(), database.remove()]);
  rmSync(folder, { recursive: true });
});

function configFile(text: string) {
  const file = join(folder, 'dod.yaml');
  writeFileSync(file, text);
  return file;
}

describe('dod doctor', () => {
  it('fails when there is nothing to connect to', async () => {
    const { code, stdout } = await runDod(['doctor']);
    expect(stdout).toMatch(/failed +postgres +dod up is not running/);
    expect(code).toBe(1);
  });

  it('tests the credentials of each chat, and sends nothing', async () => {
    const [seatalk, slack] = await Promise.all([startSeatalk(), startSlack()]);
    cleanUps.push(
      () => seatalk.stop(),
      () => slack.stop(),
    );
    const file = configFile(JSON.stringify({ seatalk: seatalk.config, slack: { ...slack.config, bot_token: 'old' } }));
    const { stdout } = await runDod(['doctor', '--config', file]);
    expect(stdout).toMatch(/ok +seatalk +the credentials are accepted/);
    expect(stdout).toMatch(/failed +slack +Slack answered invalid_auth/);
    expect([...seatalk.messages, ...slack.messages]).toEqual([]);
  });

  it('tests each cluster, Alertmanager and webhook, and posts to none', async () => {
    const kubernetes = await startKubernetes();
    const requests: string[] = [];
    const peer = createServer((request, response) => {
      requests.push(`${request.method} ${request.url}`);
      response.writeHead(401).end();
    });
    await once(peer.listen(0, '127.0.0.1'), 'listening');
    cleanUps.push(
      () => peer.close(),
      () => kubernetes.stop(),
    );
    const host = `127.0.0.1:${(peer.address() as any).port}`;
    const file = configFile(`clusters: [{name: here}, {name: there, context: missing}]
alertmanagers: [{url: "http://${host}"}]
webhooks: [{name: chat, url: "http://${host}/hunter2", secret: s}]`);

    const { code, stdout } = await runDod(['doctor', '--json', '--config', file], {
      env: { ...env, KUBECONFIG: kubernetes.kubeconfig },
    });
    expect(Object.fromEntries(JSON.parse(stdout).checks.map(({ name, status }) => [name, status]))).toMatchObject({
      postgres: 'ok',
      'cluster here': 'ok',
      'cluster there': 'failed',
      [`alertmanager ${host}`]: 'failed',
      'webhook chat': 'ok',
    });
    expect(requests).toEqual(['GET /api/v2/alerts']);
    expect(stdout).not.toContain('hunter2');
    expect(code).toBe(1);
  });

  it('reaches Slack through a proxy', async () => {
    const slack = await startSlack();
    cleanUps.push(() => slack.stop());
    const file = configFile(JSON.stringify({ slack: { ...slack.config, base_url: 'http://slack.test' } }));
    // The stand-in reads only the path of a request, so it can serve as its own proxy.
    const { stdout } = await runDod(['doctor', '--json', '--config', file], { env: { ...env, HTTP_PROXY: slack.url } });
    expect(JSON.parse(stdout).checks).toContainEqual(expect.objectContaining({ name: 'slack', status: 'ok' }));
  });
});
