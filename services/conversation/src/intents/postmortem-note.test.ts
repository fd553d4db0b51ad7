import { expect, it } from '@jest/globals';
import { parseFreeformPostmortemNote, parseLabelledPostmortemNote } from './postmortem-note.ts';

it.each([
  ['cause: disk full\r\nfix: deleted old logs', 'disk full', 'deleted old logs'],
  ['Root Cause: disk full, Fix: deleted old logs', 'disk full', 'deleted old logs'],
  ['*cause:* disk full fix: ran cleanup.sh', 'disk full', 'ran cleanup.sh'],
  ['The cause was a bad index. Fixed by dropping it', 'a bad index.', 'dropping it'],
  ['fix: kubectl rollout restart deploy/cart', undefined, 'kubectl rollout restart deploy/cart'],
  ['原因：证书过期；修复：更新证书', '证书过期', '更新证书'],
  ['根因是连接池耗尽，解决方法是重启', '连接池耗尽', '重启'],
])('reads %j', (text, actualRootCause, actualResolution) => {
  expect(parseLabelledPostmortemNote(text)).toEqual({ actualRootCause, actualResolution });
});

it.each(['what is the cause?', 'the cause is what?', '原因是什么', 'cause:', 'I think the fix is near', 'prefix: a'])(
  'finds no account in %j',
  (text) => expect(parseLabelledPostmortemNote(text)).toBeUndefined(),
);

it('takes a plain answer, and leaves small talk', () => {
  expect(parseFreeformPostmortemNote('restarted the broker')).toEqual({ actualResolution: 'restarted the broker' });
  expect(parseFreeformPostmortemNote('the broker had lost its leader')).toHaveProperty('actualRootCause');
  for (const text of ['ok', 'thanks a lot, everyone', 'who restarted it?'])
    expect(parseFreeformPostmortemNote(text)).toBeUndefined();
});
