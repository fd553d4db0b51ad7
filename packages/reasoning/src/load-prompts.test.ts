import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from '@jest/globals';
import { loadPrompts } from './load-prompts.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-prompts-'));
afterAll(() => rmSync(folder, { recursive: true }));

it('replaces the prompts that a folder has, however they were saved, and keeps the rest', () => {
  mkdirSync(join(folder, 'Hints'));
  writeFileSync(join(folder, 'Plan.MD'), '\uFEFFLook at\r\nthe queue.\r\n');
  writeFileSync(join(folder, 'Hints', 'DBA.md'), '\uFEFFCheck replication.', 'utf16le');
  const prompts = loadPrompts(folder);
  expect(prompts.system('plan', 'zh-CN')).toMatch(/<data>.*\n\nLook at\nthe queue\.\n\nWrite in Simplified Chinese/s);
  expect(prompts.system('step', 'en')).toBe(loadPrompts(undefined).system('step', 'en'));
  expect(prompts.hints(['dba'])).toBe(`Check replication.\n\n${prompts.hints([])}`);
});

it('refuses a folder that is not there, and a file that would replace nothing', () => {
  expect(() => loadPrompts(join(folder, 'absent'))).toThrow(/investigation.prompts.*cannot be read/);
  writeFileSync(join(folder, 'plans.md'), '');
  expect(() => loadPrompts(folder)).toThrow(/plans.md replaces no prompt/);
});
