// pam-deploy as its users meet it: the dod command, a team's deploy.sh, and an MCP server.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { PAM_HOSTS } from '@dod/executor/testing';
import { PAM_PARAMS } from '@dod/procedures/testing';
import { afterAll, afterEach, beforeEach, describe, expect, it } from '@jest/globals';
import { eventually } from '../harness/index.ts';
import { startPamDeploySystem } from '../harness/pam-deploy-system.ts';

const system = await startPamDeploySystem();
const { pam, dod, params } = system;
const [FIRST, SECOND] = PAM_HOSTS as [string, string];
const HOME = ['get-token', 'create-version', 'upload-package', 'publish-version', 'get-node-url'];
const GLOBAL = [...HOME, 'get-online-ips', 'create-download-task', 'poll-download-progress'];
const on = (ip: string, steps = ['upgrade-ip', 'poll-upgrade-progress', 'start-ip', 'verify-ip', 'download-log']) =>
  steps.map((step) => `${step}@${ip}`);
const ALL = [...GLOBAL, ...on(FIRST), ...on(SECOND)];
const CHECKPOINT = join(pam.workdir, 'logs/deploy_checkpoint_HET_PAM_Node_2.0.5.json');
const scriptOnly = ['--strategy', 'script-only', '--yes'];
const written = statSync(join(pam.workdir, 'deploy.sh')).mtimeMs;

async function json(args: string[], input?: string) {
  const { code, stdout, stderr } = await dod([...args, '--json'], input);
  if (!stdout) throw new Error(stderr);
  return { code, stderr, ...JSON.parse(stdout) };
}
const deploy = (options: string[], input?: string, changes?: object) =>
  json(['run', 'pam-deploy', ...params(changes), ...options], input);
const inputOf = (call: string) => pam.log().find((one) => one.call === call)?.input;

beforeEach(() => pam.reset());
afterEach(() => {
  const leaks = Object.entries(system.capturedOutput()).filter(([, text]) => /planted-s3cret|issued-token/.test(text));
  if (leaks.length > 0) throw new Error(`A secret reached: ${leaks.map(([where]) => where).join()}`);
});
afterAll(() => system.stop());

describe('a deployment', () => {
  it('sends HOME to the script and NODE over MCP, in order, and reports', async () => {
    const { code, stdout } = await dod(['run', 'pam-deploy', ...params()], 'y\r\n');
    expect(pam.log().map(({ via, call }) => [via, call])).toEqual(
      ALL.map((call) => [HOME.includes(call) ? 'script' : 'mcp', call]),
    );
    expect(inputOf('publish-version')).toMatch(/--action publish-version --hash-code 43858bcf --trace-file \S+\.log$/);
    expect(JSON.parse(inputOf(`upgrade-ip@${FIRST}`)!)).toMatchObject({ nodeUrl: 'https://pam-node.example.com' });
    expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('2 succeeded, 0 failed') });
    expect(system.temporaryFiles()).toEqual([]);
    expect(statSync(join(pam.workdir, 'deploy.sh')).mtimeMs).toBe(written);
    // The proxies did record the run, so the search for the secret means something.
    expect(system.capturedOutput()).toMatchObject({
      database: expect.stringContaining('signing in with'),
      nats: expect.stringContaining('sealed'),
    });
  });

  it('runs nothing for a preview, the usage, a rehearsal, a no, or the end of input', async () => {
    expect(await deploy(['--preview'])).toMatchObject({ code: 0, steps: GLOBAL });
    expect((await dod(['run', 'pam-deploy', '--usage'])).stdout).toContain('--action upload-package');
    expect(await deploy(['--strategy', 'fake', '--yes'])).toMatchObject({ code: 0, counts: { succeeded: 3 } });
    for (const input of ['n\n', '']) expect(await deploy([], input)).toMatchObject({ code: 1, status: 'cancelled' });
    expect(pam.calls()).toEqual([]);
  });

  it('takes its secret from the environment, and never from the command line', async () => {
    const query = ['run', 'pam-deploy', '--intent', 'query-node-ips', '--yes', ...params({ CLIENT_SECRET: undefined })];
    expect(await dod(query)).toMatchObject({ code: 1, stderr: expect.stringContaining('needs CLIENT_SECRET') });
    expect((await dod([...query, '--set', 'clientSecret=x'])).stderr).toContain('CLIENT_SECRET is secret');
    const { code, stdout } = await dod(query, '', { CLIENT_SECRET: PAM_PARAMS.CLIENT_SECRET });
    expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining(SECOND) });
    expect(pam.calls()).toEqual(['get-token', 'get-node-url', 'get-online-ips']);
  });

  it('switches from MCP to the script only when nobody chose MCP, and after a yes', async () => {
    pam.absent('verify-ip');
    expect(await deploy(['--strategy', 'hybrid-node-mcp', '--yes'], 'y\n')).toMatchObject({ code: 1 });
    expect(await deploy(['--yes'])).toMatchObject({ code: 3, question: { kind: 'strategy' } });
    expect(pam.calls()).toEqual([]);
    expect(await json(['resume'], 'y\n')).toMatchObject({ code: 0, strategy: 'script-only' });
    expect(pam.log().map(({ via, call }) => [via, call])).toEqual(ALL.map((call) => ['script', call]));
  });

  it('asks when a host that was named is not online', async () => {
    const asked = await deploy([...scriptOnly, '--target-ip', SECOND, '--target-ip', '192.168.1.99']);
    expect(asked).toMatchObject({ code: 3, question: { kind: 'scope' } });
    expect(pam.calls()).toEqual(GLOBAL.slice(0, 6));
    await dod(['resume', asked.runId], 'y\n');
    expect(pam.calls()).toEqual([...GLOBAL, ...on(SECOND)]);
  });
});

describe('a failure', () => {
  it('of a global step ends the run, and a resume goes on from it', async () => {
    pam.fail('publish-version');
    const failed = await deploy(scriptOnly);
    expect(failed).toMatchObject({ code: 1, global: { failureReason: 'publish-version was turned down for ******' } });
    pam.reset();
    expect(await json(['resume'])).toMatchObject({ code: 0, runId: failed.runId, resumed: true });
    expect(pam.calls()).toEqual(ALL.slice(3));
    expect(inputOf('publish-version')).toContain('43858bcf');
  });

  it('of a host is not rolled back by --yes, nor hidden by a failed log download', async () => {
    pam.fail(`verify-ip@${FIRST}`, 'download-log');
    const waiting = await deploy(scriptOnly);
    expect(waiting).toMatchObject({ code: 3, question: { kind: 'rollback', ip: FIRST, stopFirst: true } });
    expect(waiting.hosts[0]).toMatchObject({ failedStage: 'verify-ip', rollbackStatus: 'PENDING_AGENT_CONFIRMATION' });
    expect((await dod(['resume', '--yes', '--approve-rollback', '--ip', SECOND], 'maybe\ny\n')).code).toBe(3);
    expect(pam.calls()).toEqual([...GLOBAL, ...on(FIRST)]);
    expect((await dod(['runs'])).stdout).toMatch(
      new RegExp(`${waiting.runId} +pam-deploy · deploy +waiting .*Roll back`),
    );

    pam.reset();
    const ended = await json(['resume', '--approve-rollback', '--ip', FIRST], 'y\n');
    expect(pam.calls()).toEqual([...on(FIRST, ['rollback-ip', 'verify-ip']), ...on(SECOND)]);
    expect(inputOf(`rollback-ip@${FIRST}`)).toContain('--stop-first');
    expect(ended).toMatchObject({ code: 1, counts: { succeeded: 1, failed: 1, rolledBack: 1 } });
  });

  it('of an upgrade advises no stop, and a no leaves the other hosts alone', async () => {
    pam.fail('upgrade-ip');
    const ended = await deploy(['--yes'], 'n\nn\n');
    expect(ended).toMatchObject({ code: 1, stderr: expect.stringContaining('stopFirst=false') });
    expect(pam.calls()).toEqual([...GLOBAL, ...on(FIRST, ['upgrade-ip', 'download-log'])]);
  });

  it('is rolled back by hand only after a yes of its own', async () => {
    const waiting = await deploy(['--intent', 'rollback', '--target-ip', FIRST, '--yes']);
    expect(waiting.code).toBe(3);
    expect(pam.calls().join()).not.toContain('rollback-ip');
    expect((await dod(['resume'], 'stop-first\n')).code).toBe(0);
    expect(JSON.parse(inputOf(`rollback-ip@${FIRST}`)!)).toMatchObject({ stopFirst: true });
  });
});

describe('an interruption', () => {
  async function heldAt(call: string) {
    pam.hold(call);
    const command = system.start(['run', 'pam-deploy', ...params(), ...scriptOnly]);
    await eventually(() => pam.calls().includes(call), 30_000);
    return command;
  }

  it('by Ctrl-C or dod cancel lets the host be finished, and begins no other', async () => {
    const command = await heldAt(`start-ip@${FIRST}`);
    command.child.kill('SIGINT');
    expect((await dod(['cancel'])).stdout).toContain('next safe point');
    pam.hold();
    expect((await command.exited).code).toBe(130);
    expect(pam.calls()).toEqual([...GLOBAL, ...on(FIRST)]);
  });

  it('resumes from a checkpoint that another installation wrote, and questions a changed version', async () => {
    const saved = { ...JSON.parse(readFileSync(CHECKPOINT, 'utf8')), runId: 'elsewhere' };
    const resume = ['resume', '--checkpoint', system.save('checkpoint.json', saved), '--yes'];
    const changed = await json([...resume, ...params({ VERSION_NUMBER: '2.0.6' })]);
    expect(changed).toMatchObject({ code: 3, question: { kind: 'changed_parameters' } });
    await dod(['cancel', changed.runId]);
    expect(await json([...resume, ...params()])).toMatchObject({ code: 0, counts: { succeeded: 2 } });
    expect(pam.calls()).toEqual(on(SECOND));
  });

  it('by a crash leaves no config file, and asks before it repeats the step', async () => {
    const command = await heldAt(`upgrade-ip@${SECOND}`);
    expect(system.temporaryFiles()).toHaveLength(1);
    await system.kill();
    await eventually(() => system.temporaryFiles().length === 0);
    await system.restart();
    pam.hold();
    expect(await command.exited).toMatchObject({ code: 3, stderr: expect.stringContaining('was interrupted') });
    expect((await dod(['resume'], 'done\n')).code).toBe(0);
    expect(pam.calls()).toEqual(ALL);
  }, 120_000);
});
