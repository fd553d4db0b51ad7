// dod run and dod resume, on rehearsals that call nothing. test-e2e/procedures has the same with real scripts.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PAM_PARAMS } from '@dod/procedures/testing';
import { afterAll, expect, it } from '@jest/globals';
import { runDod, startSystem } from '../harness/index.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-run-'));
const config = { procedures: { 'pam-deploy': { fake: { fail: ['start-ip@192.0.2.11'] } } } };
const system = await startSystem({ config, services: ['console', 'safety-audit', 'executor'] });
afterAll(async () => {
  await system.stop();
  rmSync(folder, { recursive: true });
});

const dod = (line: string, input?: string, env = {}) =>
  runDod(line.split(' '), { input, cwd: folder, env: { DOD_URL: system.url, DOD_TOKEN: system.adminToken, ...env } });

it('leaves a rollback waiting at the end of input, and takes the answer from dod resume', async () => {
  writeFileSync(join(folder, 'params.json'), JSON.stringify(PAM_PARAMS));
  const first = await dod('run pam-deploy --params params.json --strategy fake --yes');
  expect(first).toMatchObject({ code: 3, stderr: expect.stringContaining('Roll back 192.0.2.11?') });
  expect(first.stdout).toContain('PENDING_AGENT_CONFIRMATION');
  expect(first.stdout + first.stderr).not.toContain(PAM_PARAMS.CLIENT_SECRET);

  const second = await dod('resume --json', 'y\ny\n');
  expect(second.code).toBe(1);
  expect(JSON.parse(second.stdout).counts).toMatchObject({ succeeded: 2, failed: 1, rolledBack: 1 });
  expect(second.stderr).not.toContain('upload-package');
});

it('takes what no checkpoint holds from the environment', async () => {
  const { CLIENT_ID, CLIENT_SECRET, ...params } = PAM_PARAMS;
  const checkpoint = { executionStrategy: 'fake', params: { ...params, ip: '192.0.2.10' } };
  writeFileSync(join(folder, 'checkpoint.json'), JSON.stringify(checkpoint));
  expect(await dod('resume --checkpoint checkpoint.json --yes', '', { CLIENT_ID, CLIENT_SECRET })).toMatchObject({
    code: 0,
  });
});
