import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { loadConfig, parseConfig } from './load.ts';
import { loadProcedures } from './load-procedures.ts';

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

it('reads a skill file saved as UTF-16', async () => {
  const file = join(folder, 'flush.md');
  const lines = [
    '---',
    'name: flush',
    'description: 清空队列',
    'actions: {flush: {http: {path: /}}}',
    'steps: [flush]',
    '---',
  ];
  writeFileSync(file, `\uFEFF${lines.join('\r\n')}\r\n`, 'utf16le');
  const procedures = await loadProcedures(parseConfig(JSON.stringify({ procedures: { flush: { file } } })));
  expect(procedures.get('flush').skill.description).toBe('清空队列');
});

it('refuses a value that is not UTF-8, and names its line', async () => {
  const file = join(folder, 'gbk.yaml');
  writeFileSync(file, 'autonomy: low\nteams:\n  - name: "\xd6\xa7\xb8\xb6"\n', 'latin1');
  await expect(loadConfig(file)).rejects.toThrow('line 3: this line is not UTF-8');
});
