import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseConfig } from '@dod/config';
import { afterAll, expect, it } from '@jest/globals';
import { clock, redact, toolboxWith } from '../testing/toolbox.ts';
import { readShelf } from './folder.ts';
import { matchRunbook, searchRunbooks } from './library.ts';

const path = mkdtempSync(join(tmpdir(), 'dod-runbooks-'));
afterAll(() => rmSync(path, { recursive: true }));
for (const [file, text] of Object.entries({
  'k8s/kube-pod-crash-looping.MD': '# Crashes\nLog in with password=planted-in-runbook',
  'memory.md':
    '\uFEFF---\r\ncauses: oom-killed\r\nurl: https://wiki.example.com/x?id=7\r\n---\r\n# Memory\r\nRaise the limit.',
  '磁盘.md': '# 磁盘已满\n先清理日志文件。',
  '.git/memory.md': '# Hidden',
  'broken.md': '---\nalerts: [\n---\n',
})) {
  mkdirSync(dirname(join(path, file)), { recursive: true });
  writeFileSync(join(path, file), text);
}
const reader = { config: parseConfig(JSON.stringify({ runbooks: [{ path }] })), redact, clock };

it.each([
  ['https://wiki.example.com/x?id=7', 'KubePodCrashLooping', 'Memory'],
  ['https://example.com/runbooks/kubepodcrashlooping/', 'Other', 'Crashes'],
  ['https://example.com/%E7%A3%81%E7%9B%98.md?plain=1', 'Other', '磁盘已满'],
  ['%', 'KubePodCrashLooping', 'Crashes'],
  ['', 'Other', 'Memory'],
])('matches %s and %s, before the cause, to %s', async (runbook_url, alertname, title) => {
  const alerts = [{ labels: { alertname }, annotations: { runbook_url } }];
  expect((await matchRunbook(reader, { alerts, causes: ['oom-killed'] }))?.title).toBe(title);
});

it('matches nothing by chance', async () => {
  expect(await matchRunbook(reader, { causes: ['unknown', 'hidden', ''] })).toBeUndefined();
});

it('searches Chinese, and redacts', async () => {
  expect((await searchRunbooks(reader, '怎么清理日志')).map(({ title }) => title)).toEqual(['磁盘已满']);
  const { summary } = await (await toolboxWith(reader)).call('runbook_search', { query: 'crashes' });
  expect(summary).toContain('password=[redacted:');
});

it('names a file that it cannot read, and keeps the others', async () => {
  const { runbooks, problems } = await readShelf({ path, space: 'default' }, redact);
  expect(runbooks).toHaveLength(3);
  expect(problems).toEqual([expect.stringContaining('broken.md')]);
});
