// Runs a benchmark of test-e2e/bench against the built command: node scripts/bench.mjs NAME [ARGUMENTS]
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const [name] = process.argv.splice(2, 1);
// As deep in the tree as its source, so that paths relative to a module still hold.
const bundle = new URL(`../test-e2e/.bench/${name}.mjs`, import.meta.url);

await build({
  entryPoints: [fileURLToPath(new URL(`../test-e2e/bench/${name}.ts`, import.meta.url))],
  outfile: fileURLToPath(bundle),
  bundle: true,
  format: 'esm',
  platform: 'node',
  external: ['pg-native', 'playwright-core'],
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  logLevel: 'warning',
});
await import(bundle.href);
