// npm runs this before it packs, and in its temporary clone when it installs from a git URL. It builds dist/.
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = realpathSync(fileURLToPath(new URL('..', import.meta.url)));

/** With --global, npm links the global package to its temporary clone, and would then unpack into that doomed folder. */
function unlinkClone() {
  const { npm_config_global_prefix: prefix, npm_package_name: name, _PACOTE_NO_PREPARE_: cloned } = process.env;
  const link = join(prefix ?? '', 'lib/node_modules', name ?? '');
  if (!cloned || !existsSync(link) || !lstatSync(link).isSymbolicLink() || realpathSync(link) !== root) return;
  rmSync(link);
  mkdirSync(link);
}

// pnpm runs this script too, as a part of the very install that it starts.
if (!process.env.npm_config_user_agent?.startsWith('pnpm/')) {
  // These would send the workspace's install to npm's global folder.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(?:global|prefix|location)$/i.test(name)),
  );
  for (const step of ['install.mjs', 'build.mjs']) {
    execFileSync(process.execPath, [join(root, 'scripts', step)], {
      env,
      stdio: ['ignore', process.stderr, process.stderr],
    });
  }
  unlinkClone();
}
