import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseConfig } from '@dod/config';
import { createRedactor } from '@dod/observations';
import { afterAll, expect, it } from '@jest/globals';
import { formatPassageTitle } from './document.ts';
import { openLocalKnowledgeBase } from './in-memory-index.ts';
import { readRunbookFolder } from './sources/runbook-folder.ts';

const parent = mkdtempSync(join(tmpdir(), 'dod-runbooks-'));
const path = join(parent, 'runbooks');
afterAll(() => rmSync(parent, { recursive: true }));
for (const [file, text] of Object.entries({
  'k8s/kube-pod-crash-looping.MD': '# Crashes\nIt loops.\n## Mitigation\nRoll back.\n## Who to call\nThe owner.',
  'memory.md':
    '\uFEFF---\r\nCauses: oom-killed\r\nurl: https://wiki.example.com/x?id=7\r\n---\r\n# Memory\r\nRaise the limit.',
  'ledger.md': '---\nservice: ledger\nalerts: LedgerLag, JournalStuck\n---\n# Ledger\nReplay the journal.',
  'all.md': '# All alerts\n## Queue too long\nAdd workers.\n## Mail\nMailBounceRate fires when the list is stale.',
  'cart-1.md': '# Cart cannot start\n## Symptoms\nCartDown fires.\n## Fix\nRestore the file.',
  'cart-2.md': '# Cart disk\n## Symptoms\nCartDown fires, with DiskPressure.\n## Fix\nFree some space.',
  'pool.md': '# Checkout connection pool\nIt gets exhausted on Mondays.',
  '磁盘.md': Buffer.from('\uFEFF# 磁盘已满\r\n先清理日志文件。', 'utf16le'),
  '.git/memory.md': '# Hidden',
  '../outside.md': '# Outside',
  'broken.md': '---\nalerts: [\n---\n',
})) {
  mkdirSync(dirname(join(path, file)), { recursive: true });
  writeFileSync(join(path, file), text);
}
symlinkSync(join(parent, 'outside.md'), join(path, 'link.md'));
symlinkSync(path, join(path, 'k8s/loop'));
const redact = createRedactor('key');
const config = { runbooks: [{ path }], teams: [{ name: 'dba', knowledge_spaces: ['dba'] }] };
const { runbookFor } = openLocalKnowledgeBase(parseConfig(JSON.stringify(config)), redact);

async function match(alertname: string, runbook_url = '', rest = {}) {
  const found = await runbookFor({ alerts: [{ labels: { alertname }, annotations: { runbook_url } }], ...rest });
  return found && formatPassageTitle(found);
}

it.each([
  ['http://wiki.example.com/x/?id=7&utm_source=pager', 'KubePodCrashLooping', 'Memory'],
  ['https://example.com/runbooks/kubepodcrashlooping/', 'Other', 'Crashes › Mitigation'],
  ['https://example.com/kube-pod-crash-looping.md#who-to-call', 'Other', 'Crashes › Who to call'],
  ['https://example.com/%E7%A3%81%E7%9B%98.md?plain=1', 'Other', '磁盘已满'],
  ['%', 'KubePodCrashLooping', 'Crashes › Mitigation'],
  ['', 'QueueTooLong', 'All alerts › Queue too long'],
  ['', 'MailBounceRate', 'All alerts › Mail'],
  ['https://wiki.example.com/x?id=8', 'Other', 'Memory'],
])('matches %s and %s, before the cause, to %s', async (url, alertname, label) => {
  expect(await match(alertname, url, { causes: ['oom-killed'] })).toBe(label);
});

it('cites the remedy of a page that mentions the alert or the cause, and of several the one for the cause', async () => {
  expect(await match('CartDown')).toBe('Cart cannot start › Fix');
  expect(await match('CartDown', '', { causes: ['disk-pressure'] })).toBe('Cart disk › Fix');
  expect(await match('Other', '', { causes: ['disk-pressure'] })).toBe('Cart disk › Fix');
});

it('matches by words only when most of them are there', async () => {
  expect(await match('CheckoutPoolExhausted')).toBe('Checkout connection pool');
  expect(await match('CheckoutBannerMissing', '', { causes: ['unknown', 'hidden', ''] })).toBeUndefined();
});

it("passes over another service's page, and another team's space", async () => {
  expect(await match('JournalStuck', '', { service: 'ledger' })).toBe('Ledger');
  expect(await match('JournalStuck', '', { service: 'cart' })).toBeUndefined();
  expect(await match('Other', 'https://wiki.example.com/x?id=7', { team: 'dba', causes: ['oom-killed'] })).toBe(
    'A pod crashes or restarts › Out of memory',
  );
});

it('names a file that it cannot read, keeps the others, and follows no link out of the folder', async () => {
  const { documents, unread } = await readRunbookFolder({ path, space: 'default' }, redact);
  expect(documents).toHaveLength(8);
  expect(unread).toEqual([{ path: join(path, 'broken.md'), problem: expect.stringContaining('not YAML') }]);
});
