// Installs the product as a user would, far from the checkout, and runs what was installed.
import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, it } from '@jest/globals';
import { runDod, startDod } from '../harness/index.ts';
import { createApiClient } from '../harness/system.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const RECORDING = join(ROOT, 'test-e2e/faults/recordings/backend-scaled-to-zero.json.gz');
const TEST_TIMEOUT_MS = 600_000;

const folder = mkdtempSync(join(tmpdir(), 'dod-package-'));
const source = join(folder, 'source');
// npm hands its own settings down to scripts, and a user's shell has none of them.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('npm_')));
const run = (cwd, program, ...args) => promisify(execFile)(program, args, { cwd, env });

beforeAll(async () => {
  const { stdout } = await run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of stdout.split('\0').filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(source, file));
  }
  await run(source, 'git', 'init');
  await run(source, 'git', 'add', '.');
  await run(source, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'All of it');
});
afterAll(() => rmSync(folder, { recursive: true, force: true }));

async function packTarball() {
  await run(source, 'npm', 'pack', '--pack-destination', folder);
  rmSync(join(source, 'dist'), { recursive: true });
  return join(folder, readdirSync(folder).find((name) => name.endsWith('.tgz'))!);
}

it.each([
  ['a git URL', async () => `git+file://${source}`],
  ['npm pack', packTarball],
])(
  'works when installed from %s',
  async (_, specifier) => {
    const prefix = mkdtempSync(join(folder, 'prefix-'));
    await run(folder, 'npm', 'install', '--global', '--prefix', prefix, await specifier());
    const program = join(prefix, 'bin/dod');

    const diagnosis = await runDod(['diagnose', '--from', RECORDING, '--json'], { program });
    expect(JSON.parse(diagnosis.stdout).findings).toMatchObject([{ cause: 'scaled-to-zero' }]);

    const token = 'installed-token-0123456789';
    const dod = await startDod(['up'], { program, env: { DOD_ADMIN_TOKEN: token } });
    try {
      const api = createApiClient(dod.url);
      expect(await api('GET', '/api/v1/incidents', undefined, token)).toMatchObject({
        status: 200,
        body: { total: 0 },
      });
      expect((await api('GET', '/')).body).toContain('<script');
    } finally {
      await dod.stop();
    }
  },
  TEST_TIMEOUT_MS,
);
