import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from '@jest/globals';
import { runDod } from '../harness/index.ts';

const folder = mkdtempSync(join(tmpdir(), 'dod-operate-'));
afterAll(() => rmSync(folder, { recursive: true }));

function configFile(text: string) {
  const file = join(folder, 'dod.yaml');
  writeFileSync(file, text);
  return file;
}

describe('dod config check', () => {
  it('accepts a valid file, and warns on stderr', async () => {
    const file = configFile('autonomy: ${LEVEL}\n');
    expect(await runDod(['config', 'check'], { env: { DOD_CONFIG: file, LEVEL: 'low' } })).toEqual({
      code: 0,
      stdout: `${file} is valid.\n`,
      stderr: expect.stringContaining('No notification channel'),
    });
  });

  it('names each query of a check that is not PromQL', async () => {
    const questions = [
      { query: 'queue_workers == 0', says: 'No workers.' },
      { query: 'sum(queue_depth', says: 'Deep.', values: { good: 'queue_depth', bad: 'queue_depth >' } },
    ];
    const file = configFile(JSON.stringify({ metric_checks: [{ metrics: 'queue_.*', questions }] }));
    const { code, stderr } = await runDod(['config', 'check', file]);
    expect(stderr.match(/metric_checks\S+(?=:)/g)).toEqual([
      'metric_checks[0].questions[1].query',
      'metric_checks[0].questions[1].values.bad',
    ]);
    expect(code).toBe(1);
  });

  it('gives the line of a problem, also as JSON', async () => {
    const file = configFile('language: en\nautonmy: low\n');
    const { code, stdout, stderr } = await runDod(['config', 'check', file, '--json']);
    expect(stderr).toBe(`Error: ${file}, line 2: unknown key "autonmy". The nearest known key is "autonomy"\n`);
    expect(JSON.parse(stdout)).toMatchObject({ valid: false, problems: [{ line: 2 }] });
    expect(code).toBe(1);
  });
});
