// The script back end on Windows. Elsewhere, the platform is pretended and shell scripts stand in for its programs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { procedureConfig } from '@dod/config';
import { eventually } from '@dod/servers/testing';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { createTestBackend } from '../../testing/test-backend.ts';
import { findScript } from './index.ts';
import { getOperatingSystem } from './operating-system.ts';

const { platform } = process;
const { PATH } = process.env;
const workdir = mkdtempSync(join(tmpdir(), 'dod windows-'));
const read = (name: string) => readFileSync(join(workdir, name), 'utf8').trim();

const SCRIPT = `param($ConfigPath, $Action)
"CONFIG_FILE=$ConfigPath"
Get-Content $ConfigPath | Where-Object { $_ -like 'APP_NAME=*' }
if ($Action -eq 'hang') { Set-Content started 'yes'; Start-Sleep 600 }
`;
const STAND_INS = {
  powershell: `[ "$2" = -Command ] && exit; [ "$4" = ./deploy.ps1 ] || exit 1
echo "CONFIG_FILE=$6"; grep APP_NAME= "$6"; if [ "$8" = hang ]; then echo yes >started; exec sleep 600; fi`,
  icacls: '[ -d "$1" ] && [ ! -e "$1/config.txt" ]',
  taskkill: '[ "$1 $3 $4" = "/PID /T /F" ] && kill -s KILL "$2"',
};

beforeAll(() => {
  writeFileSync(join(workdir, 'deploy.ps1'), SCRIPT);
  writeFileSync(join(workdir, 'deploy.sh'), 'exit 1');
  if (platform === 'win32') return;
  for (const [name, body] of Object.entries(STAND_INS))
    writeFileSync(join(workdir, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  process.env.PATH = [workdir, PATH].join(delimiter);
  Object.defineProperty(process, 'platform', { value: 'win32' });
});
afterAll(() => {
  Object.defineProperty(process, 'platform', { value: platform });
  process.env.PATH = PATH;
  rmSync(workdir, { recursive: true, maxRetries: 10 });
});

it.each([
  ['', 'deploy.ps1'],
  ['Windows', 'deploy.ps1'],
  ['git-bash', 'deploy.sh'],
  ['linux', 'deploy.sh'],
])('with the target "%s", chooses %s', async (osTarget, script) =>
  expect(await findScript(procedureConfig.parse({ workdir }), osTarget)).toBe(script),
);

it('runs deploy.ps1 with its parameters, and removes their file', async () => {
  const backend = createTestBackend('script', { workdir });
  expect(await backend.whyUnavailable({})).toBeUndefined();
  const { outcome, values } = await backend.run('get-token', {});
  expect({ outcome, values }).toMatchObject({ outcome: 'ok', values: { APP_NAME: 'PAM' } });
  expect(values.CONFIG_FILE).toMatch(/config\.txt$/);
  expect(existsSync(dirname(String(values.CONFIG_FILE)))).toBe(false);
});

it('ends a script that is interrupted, and calls its outcome unknown', async () => {
  const controller = new AbortController();
  const running = createTestBackend('script', { workdir }).run('hang', {}, { signal: controller.signal });
  await eventually(() => read('started') === 'yes', 30_000);
  controller.abort();
  expect((await running).outcome).toBe('unknown');
});

it("removes the parameters' folder when dod-agent dies", async () => {
  const folder = mkdtempSync(join(workdir, 'guarded-'));
  const guard = spawn(...getOperatingSystem().getGuardCommand(folder));
  guard.stdin.end();
  await once(guard, 'exit');
  expect(existsSync(folder)).toBe(false);
});
