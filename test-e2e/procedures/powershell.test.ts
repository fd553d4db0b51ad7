import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTestBackend, PAM_HOSTS, startPam } from '@dod/executor/testing';
import { afterAll, beforeEach, expect, it } from '@jest/globals';

const pam = await startPam('deploy.ps1');
const script = createTestBackend('script', { workdir: pam.workdir });
beforeEach(() => pam.reset());
afterAll(() => pam.stop());

it('finds deploy.ps1, reads its values, and traces its redacted output', async () => {
  expect(await script.whyUnavailable({})).toBeUndefined();
  const result = await script.run('get-online-ips', {}, { traceFile: './logs/trace.log' });
  expect(result).toMatchObject({ outcome: 'ok', toolName: 'deploy.ps1', values: { IP: PAM_HOSTS } });
  expect(readFileSync(join(pam.workdir, 'logs/trace.log'), 'utf8')).toMatch(/get-online-ips ok\n.*with \*+/);
});

it('passes parameters by their PowerShell names, as text', async () => {
  const flags = { ip: '{{target}}', 'hash-code': '1e5', 'stop-first': true };
  const route = { flags, powershell_names: { 'stop-first': 'RollbackStopFirst' } };
  await script.run('rollback-ip', route, { variables: { target: 'a; $(1+1)' } });
  expect(pam.log()[0]?.input).toMatch(/-Action rollback-ip -Ip a; \$\(1\+1\) -HashCode 1e5 -RollbackStopFirst True$/);
});

it('gives a thrown error without colours or the secret, however long its line', async () => {
  pam.fail('verify-ip');
  const call = { variables: { target: 'a-host-with-a-long-name.north.example.com' } };
  const result = await script.run('verify-ip', { flags: { ip: '{{target}}' } }, call);
  expect(result).toMatchObject({ outcome: 'failed', exitCode: 1 });
  expect(result.errorSummary).toBe(`verify-ip@${call.variables.target} was turned down for ******`);
  expect(JSON.stringify(result)).not.toMatch(/pl4nted|s3cret|u001b/);
});

it('times out', async () => {
  pam.hold('start-ip');
  expect(await script.run('start-ip', {}, { timeoutMs: 3000 })).toMatchObject({ outcome: 'unknown', timedOut: true });
});
