// Builds the dashboard with Vite. Every start and test run passes through here, so it builds only what has changed.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

const ROOT = 'services/console/web';
const OUTPUT = 'node_modules/.cache/dashboard';
const STAMP = `${OUTPUT}.stamp`;
/** What else the result depends on. */
const INPUTS = ['scripts/build-dashboard.mjs', 'pnpm-lock.yaml', 'packages/runtime/src/localized-text.ts'];

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());

/** Gives the folder that holds the built files. */
export async function buildDashboard() {
  const hash = createHash('sha256');
  const sources = filesIn(ROOT).map((name) => join(ROOT, name));
  for (const path of [...INPUTS, ...sources.sort()]) hash.update(`${path}\0`).update(readFileSync(path));
  const wanted = hash.digest('hex');
  if (existsSync(OUTPUT) && existsSync(STAMP) && readFileSync(STAMP, 'utf8') === wanted) return OUTPUT;

  rmSync(STAMP, { force: true });
  // Under any other value, Vite would bundle React's slow development build.
  process.env.NODE_ENV = 'production';
  const { build } = await import('vite');
  await build({
    configFile: false,
    root: ROOT,
    logLevel: 'warn',
    build: {
      outDir: resolve(OUTPUT),
      emptyOutDir: true,
      target: 'es2022',
      reportCompressedSize: false,
      // Libraries mark modules with "use client", which means nothing outside server rendering.
      rollupOptions: { onwarn: (warning, warn) => warning.code === 'MODULE_LEVEL_DIRECTIVE' || warn(warning) },
    },
  });
  writeFileSync(STAMP, wanted);
  return OUTPUT;
}
