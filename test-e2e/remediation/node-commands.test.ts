// Commands on the nodes, from the request to the shell MCP server, which here only records them.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { executeAuthorizedCommandRequest, runNodeCommandRequest } from '@dod/events';
import { startModelServer } from '@dod/models/testing';
import { HOUR_MS } from '@dod/runtime';
import { nodeCommands } from '@dod/store';
import { afterAll, beforeAll, beforeEach, describe, expect, it } from '@jest/globals';
import { eventually, runDod, type System, startSystem } from '../harness/index.ts';
import { startSeatalk } from '../stand-ins/seatalk.ts';
import { startShellMcp } from '../stand-ins/shell-mcp.ts';

const SERVICES = ['safety-audit', 'executor', 'notifier', 'console'] as const;
const [shell, gone, model, seatalk] = await Promise.all([
  startShellMcp(),
  startShellMcp(),
  startModelServer(),
  startSeatalk(),
]);
let system: System;
let operator: string;

beforeAll(async () => {
  system = await startSystem({
    services: SERVICES,
    config: {
      users: [{ email: 'admin@example.com', role: 'admin' }],
      seatalk: seatalk.config,
      models: { light: model.entry() },
      command_audit: { review: ['dmesg'] },
      shell_mcp: shell.config,
      clusters: [
        { name: 'main' },
        { name: 'bare', context: 'bare' },
        { name: 'down', context: 'down', shell_mcp: gone.config },
      ],
    },
  });
  await gone.stop();
  operator = (await system.api('POST', '/api/v1/tokens', { name: 'dev', role: 'operator' })).body.token;
});
afterAll(async () => {
  await system.stop();
  await Promise.all([shell.stop(), model.stop(), seatalk.stop()]);
});

const rate = (rating: string, alternative = '') =>
  model.answerWith(() => ({ json: { rating, reason: 'It prints thread stacks.', alternative } }));
beforeEach(() => {
  shell.commands.length = 0;
  model.requests.length = 0;
  shell.answerWith(() => [{ nodes: ['n1'], output: 'fine\n' }]);
  system.config.command_audit.trust_model = false;
  rate('safe');
});

const ask = (command: string, cluster = 'main') => system.bus.ask(runNodeCommandRequest, { cluster, command });
const latest = async () => (await system.api('GET', '/api/v1/commands')).body.items[0];
const decide = (id: string, act: string, token?: string) =>
  system.api('POST', `/api/v1/commands/${id}/${act}`, {}, token);
const readAuditTrail = async (id: string) =>
  (await system.api('GET', '/api/v1/audit?limit=500')).body.items
    .filter(({ details }: any) => details.id === id)
    .map(({ action, result }: any) => `${action} ${result}`)
    .reverse();
const dod = (...args: string[]) => runDod(args, { env: { DOD_URL: system.url, DOD_TOKEN: system.adminToken } });

describe('an allowed command', () => {
  it('runs with no model, and its output comes back by node, redacted', async () => {
    shell.answerWith(() => [
      { nodes: ['n3'], error: 'exit status 1\nno such file' },
      { nodes: ['n2', 'n1'], output: 'app\0--password=hunter2hunter2\n' },
    ]);
    const { status, output } = await ask('cat /proc/1/cmdline');
    expect(status).toBe('ran');
    expect(output).toMatch(/^== n1, n2 ==\napp --password=.*\n== n3 ==\nerror: exit status 1\nno such file$/);
    expect(output).not.toContain('hunter2');
    expect([shell.commands, model.requests]).toEqual([['cat /proc/1/cmdline'], []]);
    expect((await latest()).status).toBe('partly_failed');
    expect(await readAuditTrail((await latest()).id)).toEqual(['command.audit ok', 'command.run failed']);
  });

  it('is recorded as having run when a node only wrote a warning', async () => {
    shell.answerWith(() => [{ nodes: ['n1'], output: 'app', error: 'warning: deprecated' }]);
    await ask('cat /proc/1/cmdline');
    expect((await latest()).status).toBe('ran');
    expect(await readAuditTrail((await latest()).id)).toEqual(['command.audit ok', 'command.run ok']);
  });

  it('is recorded as failed when it failed on every node', async () => {
    shell.answerWith(() => [
      { nodes: ['n1'], error: 'exit status 2\nno such file' },
      { nodes: ['n2'], output: 'partial', error: 'execution timeout' },
    ]);
    expect((await ask('cat /proc/1/cmdline')).output).toContain('no such file');
    expect((await latest()).status).toBe('failed');
  });

  it('keeps both ends of a long output, and every node', async () => {
    shell.answerWith(() => [
      { nodes: ['n1'], output: `first\n${'a line of the log\n'.repeat(70_000)}last` },
      { nodes: ['n2'], output: 'short' },
    ]);
    const { output = '' } = await ask('journalctl');
    expect(output).toMatch(/^== n1 ==\nfirst\n.*characters left out.*last\n== n2 ==\nshort$/s);
    expect(output.length).toBeLessThan(130_000);
  });

  it.each([
    ['bare', /not checked: the cluster has no shell_mcp/],
    ['elsewhere', /not checked: the cluster has no shell_mcp/],
    ['down', /not checked\. The shell MCP server failed/],
  ])("is not run on another cluster's nodes in place of those of %s", async (cluster, reason) => {
    expect(await ask('df -h', cluster)).toEqual({ status: 'unavailable', reason: expect.stringMatching(reason) });
    expect(shell.commands).toEqual([]);
  });

  it("passes on the server's own refusal", async () => {
    shell.answerWith(() => 'security violation: pattern');
    expect(await ask('df -h')).toMatchObject({ status: 'unavailable', reason: expect.stringContaining('violation') });
  });

  it('does not run in shadow mode', async () => {
    system.config.autonomy = 'shadow';
    const { reason } = await ask('df -h').finally(() => (system.config.autonomy = 'approve'));
    expect([reason, shell.commands]).toEqual([expect.stringContaining('shadow'), []]);
  });
});

describe('a denied command', () => {
  it.each(['df; rm -rf /', 'df\0', 'mysql --password=hunter2hunter2'])(
    'is overruled by nothing: %j',
    async (command) => {
      system.config.command_audit.trust_model = true;
      expect((await ask(command)).status).toBe('denied');
      const row = await latest();
      expect((await decide(row.id, 'approve')).status).toBe(409);
      await expect(system.bus.ask(executeAuthorizedCommandRequest, { commandId: row.id })).rejects.toThrow(
        'no authority',
      );
      expect([shell.commands, model.requests]).toEqual([[], []]);
      expect(JSON.stringify(row)).not.toContain('hunter2');
      expect(await readAuditTrail(row.id)).toEqual([
        'command.audit refused',
        'command.approve refused',
        'command.run refused',
      ]);
    },
  );

  it('is refused by the executor even with a row that authorises it', async () => {
    const now = system.clock.now();
    const row = { id: 'cmd-forged', cluster: 'main', command: 'reboot', reason: '', advice: '' };
    await system.store.query((db) =>
      db.insert(nodeCommands).values({ ...row, status: 'authorised', createdAt: now, updatedAt: now }),
    );
    await expect(system.bus.ask(executeAuthorizedCommandRequest, { commandId: row.id })).rejects.toThrow('is denied');
    expect(shell.commands).toEqual([]);
  });
});

describe('a command under review', () => {
  it('waits for an admin though the model calls it safe, and then runs once', async () => {
    rate('Safe', 'top -H -bn1 -p 1');
    const results = await Promise.all([ask('jstack 1'), ask('jstack 1')]);
    const { id } = await latest();
    const waiting = {
      status: 'awaiting_approval',
      reason: expect.stringContaining(id),
      advice: 'Try: top -H -bn1 -p 1',
    };
    expect(results).toEqual([waiting, waiting]);
    await eventually(async () =>
      expect(seatalk.directTo('admin@example.com').map(({ text }) => text)).toEqual([
        expect.stringMatching(new RegExp(`jstack 1.*thread stacks.*dod commands approve ${id}`, 's')),
      ]),
    );
    await expect(system.bus.ask(executeAuthorizedCommandRequest, { commandId: id })).rejects.toThrow('no authority');
    expect((await decide(id, 'approve', operator)).status).toBe(403);
    expect((await dod('commands')).stdout).toContain(id);
    expect(shell.commands).toEqual([]);

    expect(await dod('commands', 'approve', id)).toMatchObject({ code: 0, stdout: expect.stringContaining('│ fine') });
    expect((await decide(id, 'approve')).status).toBe(409);
    expect(await ask('jstack 1')).toMatchObject({ status: 'ran', output: expect.stringContaining('fine') });
    expect(shell.commands).toEqual(['jstack 1']);
    expect(await readAuditTrail(id)).toEqual(
      expect.arrayContaining(['command.approve refused', 'command.approve ok', 'command.run ok']),
    );
  });

  it('stays rejected', async () => {
    await ask('jstack 2');
    expect((await decide((await latest()).id, 'reject', operator)).body).toMatchObject({ status: 'rejected' });
    expect(await ask('jstack 2')).toMatchObject({ status: 'denied', reason: 'dev rejected it.' });
  });

  it('is denied when the model calls it dangerous, and a harmful alternative is not passed on', async () => {
    rate('dangerous', 'kill -3 3');
    expect(await ask('jstack 3')).toMatchObject({ status: 'denied', advice: expect.not.stringContaining('kill') });
  });

  it('runs on the word "safe" of a trusted model, and on nothing less', async () => {
    system.config.command_audit.trust_model = true;
    expect((await ask('jstack 4')).status).toBe('ran');
    expect((await ask('dmesg')).status).toBe('awaiting_approval');
    await system.api('POST', '/api/v1/pause', { paused: true });
    expect((await ask('jstack 5')).status).toBe('awaiting_approval');
    await system.api('POST', '/api/v1/pause', { paused: false });
    rate('warning');
    expect((await ask('jstack 6')).status).toBe('awaiting_approval');
    model.answerWith(() => 'It is safe, go ahead.');
    expect((await ask('jstack 7')).status).toBe('awaiting_approval');
    expect(shell.commands).toEqual(['jstack 4']);
  });

  it('is refused when ten are waiting, and expires after an hour', async () => {
    for (let pid = 10; pid < 20; pid += 1) await ask(`jstack ${pid}`);
    expect((await ask('jstack 20')).reason).toContain('Too many');
    const { id } = await latest();
    system.clock.advance(HOUR_MS + 1000);
    expect((await decide(id, 'approve')).status).toBe(409);
    await system.startServices();
    await eventually(async () => expect(await readAuditTrail(id)).toContain('command.expire ok'));
    expect(shell.commands).toEqual([]);
  });
});

it('withdraws the authorisation when the executor is down', async () => {
  await system.startServices(['safety-audit', 'console']);
  expect(await ask('uptime')).toMatchObject({ status: 'unavailable', reason: expect.stringContaining('executor') });
  await system.startServices();
  await expect(system.bus.ask(executeAuthorizedCommandRequest, { commandId: (await latest()).id })).rejects.toThrow(
    'no authority',
  );
});

describe('dod audit', () => {
  it('prints the verdict, and exits with 0 whatever it is', async () => {
    const { code, stdout } = await runDod(['audit', '--json', '--', 'df; rm -rf /']);
    expect([code, JSON.parse(stdout)]).toEqual([
      0,
      { verdict: 'deny', reason: '`rm -rf /` destroys data.', advice: expect.any(String) },
    ]);
  });

  it("follows the configuration's rules", async () => {
    const folder = mkdtempSync(join(tmpdir(), 'dod-audit-'));
    writeFileSync(join(folder, 'dod.yaml'), 'command_audit: {allow: ["jstack *"]}');
    const { stdout } = await runDod(['audit', '--config', 'dod.yaml', '--', 'jstack 1'], { cwd: folder });
    rmSync(folder, { recursive: true });
    expect(stdout).toMatch(/^allow: /);
  });
});
