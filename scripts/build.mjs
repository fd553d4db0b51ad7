// Bundles the dod command into dist/. Each command is its own chunk, so that one loads only what it uses.
import { cpSync, rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', { recursive: true, force: true });

// The Kubernetes library's kubeconfig reader imports the whole generated client, for a method that is never called here.
const withoutGeneratedClient = {
  name: 'without-generated-kubernetes-client',
  setup(bundler) {
    bundler.onLoad({ filter: /client-node[\\/]dist[\\/]gen[\\/]index\.js$/ }, () => ({
      contents: 'export let createConfiguration, ServerConfiguration;',
    }));
  },
};

await build({
  entryPoints: { dod: 'cli/src/main.ts' },
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  plugins: [withoutGeneratedClient],
  external: ['pg-native'],
  // Bundled CommonJS libraries still require Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  logLevel: 'warning',
});
cpSync('migrations', 'dist/migrations', { recursive: true });
cpSync('services/console/src/http/dashboard', 'dist/dashboard', { recursive: true });
