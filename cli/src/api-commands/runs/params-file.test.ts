import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { readParamsFile } from './params-file.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-params-'));
afterAll(() => rmSync(folder, { recursive: true }));
writeFileSync(join(folder, 'secret.txt'), 'a#b=c\r\n');
process.env.PLANTED_SECRET = 'a#b=c';

function read(content: string | Buffer) {
  writeFileSync(join(folder, 'params'), content);
  return readParamsFile(join(folder, 'params'));
}

const JSON_TEXT = '{\r\n\t"VERSION": 2.10,\r\n\t"ZIP": "C:\\\\包\\\\new.zip",\r\n\t"SECRET":"a#b=c",\r\n}\r\n';

it.each([
  ['JSON with tabs, CRLF, a BOM and a last comma', `\ufeff${JSON_TEXT}`],
  ["PowerShell's UTF-16", Buffer.from(`\ufeff${JSON_TEXT}`, 'utf16le')],
  ['YAML with a group', '# PAM\nparams:\n  VERSION: 2.10\n  ZIP: C:\\包\\new.zip\nSECRET: {file: secret.txt}'],
  ['YAML with a variable', 'VERSION: "2.10"\rZIP: C:\\包\\new.zip\rSECRET: {env: PLANTED_SECRET}'],
  ['JSON with a comment line', `// PAM\n${JSON_TEXT}`],
  ['a config.txt', '# PAM\r\n\r\nVERSION = 2.10 # new\r\nZIP=C:\\包\\new.zip\r\nSECRET=a#b=c\r\n'],
  ['a .env', `export VERSION='2.10'\nZIP="C:\\包\\new.zip"\nSECRET=\${PLANTED_SECRET}`],
])('reads %s', async (_what, content) => {
  expect(await read(content)).toEqual({ VERSION: '2.10', ZIP: 'C:\\包\\new.zip', SECRET: 'a#b=c' });
});

it('takes # for a comment only where it stands alone', async () => {
  expect(await read('ZIP=C:\\build #12\\a.zip # the latest')).toEqual({ ZIP: 'C:\\build #12\\a.zip' });
});

it.each([
  ['{"SECRET": "hunter2",\n"ZIP": "C:\\pam.zip"}', /params:2: .*write each \\ as \\\\/],
  ['{"SECRET": "hunter2', /params:1: not valid/],
  ['A=1\nhunter2', /params:2: expected NAME=VALUE/],
  ['SECRET: *hunter2', /params:1: put quotes/],
  ['{SECRET:hunter2}', /space after the colon of SECRET/],
  ['SECRET=hunter2\nSECRET=other', /SECRET is given twice/],
  ['{"SECRET": "hunter2", "SECRET": "other"}', /SECRET is given twice/],
  ['SECRET: {env: NOT_SET_ANYWHERE}', /NOT_SET_ANYWHERE, which is not set/],
  ['SECRET: {value: hunter2}', /SECRET must be/],
  ['- hunter2', /expected names/],
  [Buffer.from([0x41, 0x3d, 0xb0, 0xfc]), /Save it as UTF-8/],
])('refuses %j, and repeats no value', async (content, why) => {
  const { message } = await read(content).catch((error) => error);
  expect(message).toMatch(why);
  expect(message).not.toContain('hunter2');
});
