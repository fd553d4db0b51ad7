import { expect, it } from '@jest/globals';
import { resolveTitleMatchesAlert } from './match-resolve-title.ts';

it.each([
  ['Disk space OK', 'Disk full', true],
  ['[RESOLVED] backup', 'BackupFailed', true],
  ['Back to normal', 'queue_stuck', true],
  ['磁盘已恢复', '磁盘空间不足', true],
  ['Printer jam cleared', 'Backup failed', false],
  ['Import failed', 'Backup failed', false],
  ['Queue is full at 91%', 'Disk is full at 91%', false],
  ['支付告警已恢复', '磁盘告警', false],
])('the resolve "%s" may end "%s": %s', (resolve, alert, expected) => {
  expect(resolveTitleMatchesAlert(resolve, alert)).toBe(expected);
});
