// Assembles one root file system from this machine's programs, and imports it under every name that the chart uses.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { BUGGY_VERSIONS, GOOD_VERSIONS } from './releases.ts';

const run = promisify(execFile);
// Paths go through the parent folder, so that they also resolve from a benchmark's bundle.
export const resolvePath = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const IMAGES = [
  ...Object.entries(BUGGY_VERSIONS).flatMap(([service, buggy]) =>
    [...GOOD_VERSIONS, ...Object.values(buggy)].map((version) => `shop/${service}:${version}`),
  ),
  ...['shop/load', 'shop/discovery', 'nginx', 'postgres', 'redis', 'prometheus', 'alertmanager'].map(
    (name) => `${name}:stable`,
  ),
  ...['nginx', 'node', 'postgres', 'redis'].map((name) => `${name}-exporter:stable`),
].map((name) => `registry.lab/${name}`);

/** Does nothing if this lab has the image already. */
export async function importShopImage(kubeconfig: string): Promise<void> {
  const labFolder = dirname(kubeconfig);
  const marker = join(labFolder, 'shop-image');
  if (existsSync(marker)) return;
  const root = await mkdtemp(join(labFolder, 'shop-'));
  try {
    await run(resolvePath('../node_modules/.bin/esbuild'), [
      resolvePath('shop/app/main.ts'),
      '--bundle',
      '--platform=node',
      '--external:pg-native',
      `--outfile=${root}/app/shop.cjs`,
    ]);
    await run(resolvePath('shop/assemble-root'), [root, process.execPath]);
    await run(resolvePath('lab/k8s-lab'), ['image', root, ...IMAGES], { env: { ...process.env, LAB_DIR: labFolder } });
    await writeFile(marker, '');
  } finally {
    await rm(root, { recursive: true });
  }
}
