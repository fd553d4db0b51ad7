import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { createConfigWatcher } from './config-watcher.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-watch-'));
const file = join(folder, 'dod.yaml');
afterAll(() => rmSync(folder, { recursive: true }));

function watch(canApply = () => true) {
  const applied: string[] = [];
  const reasons: string[] = [];
  const watcher = createConfigWatcher({
    file,
    text: 'autonomy: approve\n',
    log: { info() {}, error: ({ reason }: any) => void reasons.push(reason) },
    async apply({ autonomy }) {
      if (!canApply()) throw new Error('A file that it names is missing.');
      applied.push(autonomy);
    },
  });
  async function see(text: string | undefined, checks: number) {
    if (text === undefined) rmSync(file, { force: true });
    else writeFileSync(file, text);
    for (let count = 0; count < checks; count++) await watcher.check();
  }
  return { watcher, applied, reasons, see };
}

it('applies a change once, and never a file that is still being written', async () => {
  const { applied, see } = watch();
  await see('autonomy: approve\n', 2);
  await see('autonomy: medium\n', 1);
  await see('\uFEFFautonomy: low\r\nlanguage: en\r\n', 40);
  expect(applied).toEqual(['low']);
});

it.each([
  ['autonomy: lo\n', /line 1/],
  ['\n', /is empty/],
  ['\uFEFF# yaml-language-server: $schema=./config.schema.json\r\n', /only comments/],
  ['---\n  # teams:\n...\n', /only comments/],
  [undefined, /Cannot read/],
])('refuses %j, says so once, and is content when the file is put back', async (text, reason) => {
  const { watcher, applied, reasons, see } = watch();
  await see(text, 40);
  expect([applied, reasons, watcher.isRefused()]).toEqual([[], [expect.stringMatching(reason)], true]);
  await see('autonomy: approve\n', 2);
  expect([applied, watcher.isRefused()]).toEqual([[], false]);
});

it('tries a refused file again', async () => {
  let isMended = false;
  const { applied, see } = watch(() => isMended);
  await see('autonomy: low\n', 2);
  isMended = true;
  await see('autonomy: low\n', 30);
  expect(applied).toEqual(['low']);
});
