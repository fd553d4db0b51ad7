// Installs the workspace with nothing but Node, and only when the lockfile has changed since the last install.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { accessSync, constants, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';

const PNPM = 'pnpm@10.34.11';
const root = new URL('..', import.meta.url);
const stamp = new URL('node_modules/.installed', root);
const wanted = createHash('sha256')
  .update(readFileSync(new URL('pnpm-lock.yaml', root)))
  .digest('hex');

/** npx and pnpm keep their caches in the home. An account that has none to write in borrows one. */
function environment() {
  try {
    accessSync(homedir(), constants.W_OK);
    return process.env;
  } catch {
    const home = mkdtempSync(join(tmpdir(), 'dod-install-'));
    process.on('exit', () => rmSync(home, { recursive: true }));
    return { ...process.env, HOME: home, npm_config_cache: home };
  }
}

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
  const { status } = spawnSync(
    'npx',
    ['--yes', PNPM, 'install', '--frozen-lockfile', '--prod=false', '--config.confirm-modules-purge=false'],
    // On Windows npx is a batch file, which only a shell can start.
    {
      cwd: root,
      env: environment(),
      stdio: ['ignore', process.stderr, process.stderr],
      shell: process.platform === 'win32',
    },
  );
  if (status !== 0) {
    console.error('Installing the dependencies failed. Check that the npm registry can be reached, then try again.');
    process.exit(1);
  }
  writeFileSync(stamp, wanted);
}
