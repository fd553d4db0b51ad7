// Bundles the dod command into dist/. Each command is its own chunk, so that one loads only what it uses.
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { buildDashboard, filesIn } from './build-dashboard.mjs';
import { speedUpSpreads } from './speed-up-spreads.mjs';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const COPIED = {
  'dist/prompts': 'packages/reasoning/src/prompts',
  'dist/scenarios': 'cli/src/demo/scenarios',
  'dist/shipped': 'packages/procedures/src/skill/shipped',
  'dist/runbooks': 'packages/knowledge/src/sources/runbooks',
  'dist/migrations': 'migrations',
  'dist/dashboard': await buildDashboard(),
};

// The Kubernetes library's kubeconfig reader imports the whole generated client, and a node-fetch that makes Node 22 and
// later print a deprecation warning, for methods that are never called here.
const withoutGeneratedClient = {
  name: 'without-generated-kubernetes-client',
  setup(bundler) {
    bundler.onLoad({ filter: /client-node[\\/]dist[\\/]gen[\\/]index\.js$/ }, () => ({
      contents: 'export let createConfiguration, ServerConfiguration;',
    }));
    bundler.onLoad({ filter: /node-fetch@2[^\\/]*[\\/].*index\.m?js$/ }, () => ({ contents: 'export let Headers;' }));
  },
};

// Zod exports its messages in some fifty languages, which are over a third of it and would be parsed at every start.
const withoutUnusedLocales = {
  name: 'without-unused-zod-locales',
  setup(bundler) {
    bundler.onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    }));
  },
};

const { outputFiles } = await build({
  entryPoints: { dod: 'cli/src/main.ts' },
  outdir: 'dist',
  write: false,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  plugins: [withoutGeneratedClient, withoutUnusedLocales],
  external: ['pg-native'],
  // Bundled CommonJS libraries still require Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  logLevel: 'warning',
});

const wanted = new Map(outputFiles.map(({ path, text }) => [relative('.', path), Buffer.from(speedUpSpreads(text))]));
for (const [to, from] of Object.entries(COPIED)) {
  for (const name of filesIn(from)) wanted.set(join(to, name), readFileSync(join(from, name)));
}

// A dod that is running loads chunks as it needs them, so a file that has not changed is left alone.
for (const [path, contents] of wanted) {
  if (existsSync(path) && readFileSync(path).equals(contents)) continue;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.new`, contents, { mode: path === join('dist', 'dod.js') ? 0o755 : 0o644 });
  renameSync(`${path}.new`, path);
}
for (const name of filesIn('dist')) if (!wanted.has(join('dist', name))) rmSync(join('dist', name));
