import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { eventually } from '@dod/servers/testing';
import { afterAll, beforeEach, describe, expect, it } from '@jest/globals';
import { PAM_HOSTS, startPam } from '../testing/pam/index.ts';
import { createTestBackend } from '../testing/test-backend.ts';

describe('MCP', () => {
  const starting = startPam();
  const upgrade = { tool: 'pam_upgrade_ip', input: { ip: '{{target}}', app: 'app {{APP_NAME}}', first: '{{first}}' } };
  const onHost = { variables: { target: 'h1', first: false } };
  beforeEach(async () => (await starting).reset());
  afterAll(async () => (await starting).stop());

  it('fills the input, and gives the answer under the names of a script', async () => {
    const pam = await starting;
    const mcp = createTestBackend('mcp', { mcp: pam.mcp });
    expect((await mcp.run('get-online-ips', { tool: 'pam_get_online_ips' })).values.IP).toEqual(PAM_HOSTS);
    pam.forgetSessions();
    expect(await mcp.run('upgrade-ip', upgrade, onHost)).toMatchObject({ outcome: 'ok', toolName: 'pam_upgrade_ip' });
    expect(pam.log().map(({ input }) => input)).toEqual(['{}', '{"ip":"h1","app":"app PAM","first":false}']);
    await mcp.close();
  });

  it("keeps a tool's error, and calls nothing that the skill file does not route to it", async () => {
    const pam = await starting;
    const mcp = createTestBackend('mcp', { mcp: pam.mcp });
    pam.fail('upgrade-ip');
    const why = 'upgrade-ip@h1 was turned down';
    expect(await mcp.run('upgrade-ip', upgrade, onHost)).toMatchObject({
      outcome: 'failed',
      errorSummary: why,
      rawOutput: why,
    });
    expect((await mcp.run('get-token', undefined)).errorSummary).toMatch(/does not allow get-token over mcp/);
    expect(pam.calls()).toEqual(['upgrade-ip@h1']);
    await mcp.close();
  });

  it('says which tools are missing, and that a server is away', async () => {
    const pam = await starting;
    pam.absent('upgrade-ip');
    const mcp = createTestBackend('mcp', { mcp: pam.mcp });
    expect(await mcp.whyUnavailable({ tool: 'pam_start_ip' })).toBeUndefined();
    expect(await mcp.whyUnavailable({ tool: 'pam_start_ip' }, upgrade)).toMatch(/no tool named pam_upgrade_ip$/);
    await mcp.close();
    const away = createTestBackend('mcp', { mcp: { command: `${pam.workdir}/no-such-program` } });
    expect(await away.whyUnavailable(upgrade)).toMatch(/not available.*ENOENT/);
    expect((await away.run('upgrade-ip', upgrade, onHost)).outcome).toBe('failed');
  });

  it('does not repeat a call whose server died under it', async () => {
    const pam = await starting;
    const mcp = createTestBackend('mcp', { mcp: pam.stdioMcp });
    const { values } = await mcp.run('start-ip', { tool: 'pam_start_ip' });
    pam.hold('upgrade-ip');
    const running = mcp.run('upgrade-ip', upgrade, onHost);
    await eventually(() => pam.calls().length === 2);
    process.kill(Number(values.PID), 'SIGKILL');
    expect((await running).outcome).toBe('unknown');
    expect(pam.calls()).toEqual(['start-ip', 'upgrade-ip@h1']);
  });
});

describe('HTTP', () => {
  const requests: any[] = [];
  let answer: (response: ServerResponse) => void;
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      requests.push({ method: request.method, url: request.url, headers: request.headers, body });
      answer(response);
    });
  });
  const listening = once(server.listen(0, '127.0.0.1'), 'listening');
  async function http() {
    await listening;
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/admin/`;
    return createTestBackend('http', { http: { url, token: 'configured-token' } });
  }
  beforeEach(() => void requests.splice(0));
  afterAll(() => server.close().closeAllConnections());

  it('keeps each value in its own place', async () => {
    answer = (response) => response.end('{"data": {"taskId": 7, "echo": "configured-token"}}');
    const route = { method: 'post', path: '/q/{{name}}?why={{name}}', body: { name: '{{name}}' } };
    const headers = { 'X-Key': '{{CLIENT_SECRET}}' };
    const result = await (await http()).run('drain', { ...route, headers }, { variables: { name: '../a&b="c"' } });
    const encoded = '..%2Fa%26b%3D%22c%22';
    expect(requests).toMatchObject([
      {
        method: 'POST',
        url: `/admin/q/${encoded}?why=${encoded}`,
        headers: { authorization: 'Bearer configured-token', 'x-key': expect.stringContaining('pl4nted') },
        body: '{"name":"../a&b=\\"c\\""}',
      },
    ]);
    expect(result).toMatchObject({ outcome: 'ok', exitCode: 200, values: { TASK_ID: '7', ECHO: '******' } });
  });

  it.each<[string, typeof answer, string]>([
    ['an error', (response) => response.writeHead(409).end('{"message":"busy"}'), 'failed'],
    ['a redirect', (response) => response.writeHead(307, { location: '/other' }).end(), 'failed'],
    ['success: false', (response) => response.end('{"success":false}'), 'failed'],
    ["a gateway's time-out", (response) => response.writeHead(504).end(), 'unknown'],
    ['a lost connection', (response) => response.destroy(), 'unknown'],
  ])('sends once, on %s', async (_what, given, outcome) => {
    answer = given;
    expect((await (await http()).run('drain', { method: 'POST', path: '/q' })).outcome).toBe(outcome);
    expect(requests).toHaveLength(1);
  });

  it('knows that a request was never sent', async () => {
    const backend = await http();
    const climbing = await backend.run('drain', { path: '/q/{{name}}/x' }, { variables: { name: '..' } });
    await new Promise((closed) => server.close(closed).closeAllConnections());
    const refused = await backend.run('drain', { path: '/q' });
    expect([climbing.outcome, refused.outcome, requests.length]).toEqual(['failed', 'failed', 0]);
  });
});

describe('fake', () => {
  it("gives the skill file's values, and fails where it is told to", async () => {
    const fake = createTestBackend('fake', { fake: { fail: ['verify-ip@h2'] } });
    const route = { values: { IP: PAM_HOSTS, LOG_FILE: '{{target}}.zip' } };
    const on = (target: string) => fake.run('verify-ip', route, { variables: { target } });
    expect((await on('h1')).values).toEqual({ ACTION: 'verify-ip', IP: PAM_HOSTS, LOG_FILE: 'h1.zip' });
    expect((await on('h2')).outcome).toBe('failed');
  });
});
