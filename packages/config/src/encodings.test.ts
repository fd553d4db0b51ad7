import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { loadConfig } from './load.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-config-'));
afterAll(() => rmSync(folder, { recursive: true }));

it.each([
  ['utf16le', '\uFEFFautonomy: low\r\n'],
  ['latin1', '# café\nautonomy: low\n'],
])('reads a file saved as %s', async (encoding, text) => {
  const file = join(folder, `${encoding}.yaml`);
  writeFileSync(file, text, encoding);
  expect((await loadConfig(file)).autonomy).toBe('low');
});
